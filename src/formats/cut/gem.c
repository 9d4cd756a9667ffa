/* Reads GemCad's binary format (.gem). It is little-endian, like every processor that Rutile runs on. */
#include "formats/cut/design.h"

#include <math.h>
#include <string.h>

#define END_OF_FACETS (-99999.0)

typedef struct gem_reader {
    design *design;
    byte_span file;
    size_t at;
    int32_t tier;
} gem_reader;

/* Reads `size` bytes into `value`, or skips them if `value` is NULL. */
static rutile_status read_bytes(gem_reader *r, void *value, size_t size) {
    if (size > r->file.size - r->at) return FAIL(r->design->error, RUTILE_BAD_FILE, "the file is cut short");
    if (value) memcpy(value, r->file.bytes + r->at, size);
    r->at += size;
    return RUTILE_OK;
}

/* Reads a length-prefixed string, and returns the part before its first tab. */
static rutile_status read_string(gem_reader *r, text_word *word) {
    uint8_t length;
    byte_span text;
    TRY(read_bytes(r, &length, sizeof length));
    TRY(read_bytes(r, NULL, length));
    TRY(design_decode(r->design, (byte_span){r->file.bytes + r->at - length, length}, &text));
    const uint8_t *tab = memchr(text.bytes, '\t', text.size);
    *word = (text_word){(const char *)text.bytes, tab ? (size_t)(tab - text.bytes) : text.size};
    return RUTILE_OK;
}

static rutile_status skip_vertices(gem_reader *r) {
    for (int32_t has_vertex;;) {
        TRY(read_bytes(r, &has_vertex, sizeof has_vertex));
        if (has_vertex == 0) return RUTILE_OK;
        if (has_vertex != 1)
            return FAIL(r->design->error, RUTILE_BAD_FILE, "%d stands where a design has 1 for a vertex, or 0",
                        has_vertex);
        TRY(read_bytes(r, NULL, 3 * sizeof(double)));
    }
}

/* The file stores a facet as a vector `pole`: its plane is dot(pole, x) = 1. */
static rutile_status read_facet(gem_reader *r, double pole_x) {
    double rest[2];
    int32_t tier;
    text_word name;
    TRY(read_bytes(r, rest, sizeof rest));
    dvec3 pole = {pole_x, rest[0], rest[1]};
    if (!isnormal(dvec3_length(pole))) return FAIL(r->design->error, RUTILE_BAD_FILE, "a facet has no plane");
    TRY(read_bytes(r, &tier, sizeof tier));
    if (tier != r->tier) design_start_tier(r->design);
    r->tier = tier;
    TRY(design_add_facet(r->design, pole, 1));
    TRY(read_string(r, &name));
    TRY(design_name_facet(r->design, name));
    return skip_vertices(r);
}

static rutile_status read_trailer(gem_reader *r) {
    enum { SYMMETRY_AND_GEAR = 3 * sizeof(int32_t), MARK_AND_OFFSET = sizeof(int32_t) + sizeof(double), HEADINGS = 4 };
    TRY(read_bytes(r, NULL, SYMMETRY_AND_GEAR));
    TRY(read_bytes(r, &r->design->index, sizeof r->design->index));
    TRY(read_bytes(r, NULL, MARK_AND_OFFSET));
    for (int i = 0; i < HEADINGS && !r->design->title && r->at < r->file.size; i++) {
        text_word heading;
        TRY(read_string(r, &heading));
        TRY(design_copy_text(r->design, heading, &r->design->title));
    }
    return RUTILE_OK;
}

static rutile_status read_all(gem_reader *r) {
    for (double first;;) {
        TRY(read_bytes(r, &first, sizeof first));
        if (first == END_OF_FACETS) return read_trailer(r);
        TRY(read_facet(r, first));
    }
}

rutile_status gem_read(design *d, byte_span file) {
    gem_reader r = {.design = d, .file = file};
    rutile_status status = read_all(&r);
    return error_in_file(d->error, status, "%s: byte %zu", d->path, r.at);
}
