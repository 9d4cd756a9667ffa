/* Reads binary and ASCII STL. Facet normals are ignored: the winding gives the same information, and is more often
 * right. */
#include "formats/mesh/readers.h"
#include "formats/text.h"

#include <math.h>
#include <string.h>

enum { HEADER_TEXT_SIZE = 80, HEADER_SIZE = 84, FACET_SIZE = 50, NORMAL_SIZE = 12 };

/* A facet's attribute bytes may hold a 15-bit colour. Materialise files have a default "COLOR=" in the header, red in
 * the low bits, and the top bit clear for a facet's own colour. VisCAM and SolidView files have blue in the low bits,
 * and the top bit set. */
static bool facet_color(const uint8_t *header_color, uint16_t bits, double rgb[3]) {
    bool is_own = (bits >> 15 != 0) != (header_color != NULL);
    for (int i = 0; i < 3; i++) {
        if (is_own) rgb[i] = (bits >> 5 * (header_color ? i : 2 - i) & 31) / 31.0;
        if (!is_own && header_color) rgb[i] = header_color[i] / 255.0;
    }
    return is_own || header_color;
}

static rutile_status add_corner(soup *s, const double xyz[3], uint32_t color, rutile_error *error) {
    soup_corner corner = {{(uint32_t)soup_count(s, SOUP_POSITION), RUTILE_NONE, RUTILE_NONE, color}};
    TRY(soup_add_value(s, SOUP_POSITION, xyz, error));
    return ARRAY_PUSH(s->polygon, corner) ? RUTILE_OK : FAIL_MEMORY(error);
}

static rutile_status read_binary_facet(soup *s, const uint8_t *facet, const uint8_t *header_color,
                                       rutile_error *error) {
    float corners[3][3];
    uint16_t bits;
    memcpy(corners, facet + NORMAL_SIZE, sizeof corners);
    memcpy(&bits, facet + NORMAL_SIZE + sizeof corners, sizeof bits);
    double rgb[3];
    uint32_t color = RUTILE_NONE;
    if (facet_color(header_color, bits, rgb)) TRY(soup_add_face_color(s, rgb, &color, error));
    for (int i = 0; i < 3; i++)
        TRY(add_corner(s, (double[]){corners[i][0], corners[i][1], corners[i][2]}, color, error));
    return soup_close_polygon(s, RUTILE_NONE, RUTILE_NONE, error);
}

static uint32_t declared_facets(byte_span data) {
    uint32_t count;
    memcpy(&count, data.bytes + HEADER_TEXT_SIZE, sizeof count);
    return count;
}

/* The header's count may be too low. Extends it to the last record that is a real triangle, not padding or a
 * trailer. */
static size_t count_facets(byte_span data, size_t declared, size_t held) {
    bool fills_file = HEADER_SIZE + held * FACET_SIZE == data.size;
    size_t count = declared;
    for (size_t i = declared; i < held; i++) {
        float normal[3], corners[9];
        memcpy(normal, data.bytes + HEADER_SIZE + i * FACET_SIZE, sizeof normal);
        memcpy(corners, data.bytes + HEADER_SIZE + i * FACET_SIZE + NORMAL_SIZE, sizeof corners);
        double length = dvec3_length(dvec3_from(normal));
        if (!fills_file && length > 0 && fabs(length - 1) > 0.01) break;
        bool is_point = true;
        for (int j = 0; j < 9; j++) {
            if (!(fabsf(corners[j]) <= MAX_COORDINATE)) return count;
            is_point &= corners[j] == corners[j % 3];
        }
        if (!is_point) count = i + 1;
    }
    return count;
}

/* Returns the header's "COLOR=" bytes, or NULL. Sets `*is_for_all` if every facet's attribute is 0, which means the
 * header's colour and not black. */
static const uint8_t *find_header_color(byte_span data, size_t facets, bool *is_for_all) {
    static const char key[] = "COLOR=";
    const uint8_t *found = memmem(data.bytes, HEADER_TEXT_SIZE - 3, key, strlen(key));
    *is_for_all = found;
    for (size_t i = 1; *is_for_all && i <= facets; i++)
        *is_for_all = memcmp(data.bytes + HEADER_SIZE + i * FACET_SIZE - 2, "\0", 2) == 0;
    return found ? found + strlen(key) : NULL;
}

static rutile_status read_binary(mesh_file *file, rutile_error *error) {
    byte_span data = file->data;
    if (data.size < HEADER_SIZE)
        return FAIL(error, RUTILE_BAD_FILE, "%s: the file is cut short in its header", file->path);
    size_t count = declared_facets(data), held = (data.size - HEADER_SIZE) / FACET_SIZE;
    /* An exporter that streams cannot go back to fill in the count. */
    if (count == 0 || (count == UINT32_MAX && HEADER_SIZE + held * FACET_SIZE == data.size)) count = held;
    if (count > held)
        return FAIL(error, RUTILE_BAD_FILE, "%s: the file is cut short: it holds %zu of its %zu facets", file->path,
                    held, count);
    count = count_facets(data, count, held);
    if (count > RUTILE_MAX_TRIANGLES)
        return FAIL(error, RUTILE_BAD_FILE, "%s: a scene stores at most %u triangles", file->path,
                    RUTILE_MAX_TRIANGLES);

    bool is_for_all;
    const uint8_t *header_color = find_header_color(data, count, &is_for_all);
    for (size_t i = 0; i < count; i++) {
        uint8_t facet[FACET_SIZE];
        memcpy(facet, data.bytes + HEADER_SIZE + i * FACET_SIZE, FACET_SIZE);
        if (is_for_all) facet[FACET_SIZE - 1] = 0x80;
        rutile_status status = read_binary_facet(&file->soup, facet, header_color, error);
        if (status != RUTILE_OK) return error_in_file(error, status, "%s: facet %zu", file->path, i + 1);
    }
    return RUTILE_OK;
}

static rutile_status read_text_corner(text_reader *text, soup *s) {
    double xyz[3];
    for (int i = 0; i < 3; i++) {
        TRY(text_locate_error(text, text_coordinate(text, text_next_word(text), &xyz[i])));
        xyz[i] = (float)xyz[i];
    }
    return text_locate_error(text, add_corner(s, xyz, RUTILE_NONE, text->error));
}

static bool ends_facet(text_word last, text_word word) {
    return word_is(word, "endfacet") || (word_is(last, "end") && word_is(word, "facet"));
}

static rutile_status read_text_facet(text_reader *text, soup *s) {
    text_word last = {0};
    for (text_word word = text_next_word(text); !ends_facet(last, word); last = word, word = text_next_word(text)) {
        if (word.length == 0) return TEXT_FAIL(text, "the file is cut short");
        if (word_is(word, "facet")) return TEXT_FAIL(text, "\"endfacet\" is missing");
        if (word_is(word, "vertex")) TRY(read_text_corner(text, s));
    }
    if (s->polygon.count < 3) return TEXT_FAIL(text, "a facet needs 3 vertices, and has %zu", s->polygon.count);
    return text_locate_error(text, soup_close_polygon(s, RUTILE_NONE, RUTILE_NONE, text->error));
}

/* A solid's name may be anything, so `facet` counts only before `normal`. One file may hold several solids. */
static rutile_status read_text(text_reader *text, soup *s) {
    bool is_ended = false;
    text_word last = {0};
    for (text_word word = text_next_word(text); word.length > 0; last = word, word = text_next_word(text)) {
        if (word_is(word, "endsolid") || (word_is(last, "end") && word_is(word, "solid"))) is_ended = true;
        if (!word_is(last, "facet") || !(word_is(word, "normal") || word_is(word, "outer"))) continue;
        is_ended = false;
        TRY(read_text_facet(text, s));
    }
    return is_ended ? RUTILE_OK : TEXT_FAIL(text, "the file is cut short: \"endsolid\" is missing");
}

/* A binary file's header may be any text, even "solid", but its count or its first facet has bytes that text never
 * has. */
static bool is_text(const text_reader *text) {
    size_t size = (size_t)(text->end - text->at);
    if (size >= HEADER_SIZE && (unsigned char)text->at[HEADER_SIZE - 1] < '\t') return false;
    return size > 0 && !memchr(text->at, '\0', MIN(size, HEADER_SIZE + FACET_SIZE));
}

rutile_status stl_read(mesh_file *file, rutile_error *error) {
    byte_span data = file->data;
    if (data.size >= HEADER_SIZE && data.size == HEADER_SIZE + (size_t)declared_facets(data) * FACET_SIZE)
        return read_binary(file, error);
    arena memory = {0};
    text_reader text;
    rutile_status status = text_open(file->path, data, &memory, &text, error);
    if (status == RUTILE_OK) status = is_text(&text) ? read_text(&text, &file->soup) : read_binary(file, error);
    arena_free(&memory);
    return status;
}
