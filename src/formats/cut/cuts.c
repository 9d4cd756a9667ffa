/* Opens a built-in cut, or chooses a design file's reader by its extension. */
#include "formats/cut/cuts.h"

#include "formats/cut/design.h"
#include "scene/cut/builtin.h"
#include "scene/cut/recut.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define TIER_PREFIX "tiers."

static design_reader *reader_of(const char *path) {
    if (path_has_ending(path, ".asc")) return asc_read;
    if (path_has_ending(path, ".gcs")) return gcs_read;
    return path_has_ending(path, ".gem") ? gem_read : NULL;
}

bool formats_is_design(const char *path) { return reader_of(path); }

static rutile_status read_design(design *d, byte_span file, rutile_cut **cut) {
    if (file.size > MAX_DESIGN_BYTES)
        return FAIL(d->error, RUTILE_BAD_FILE, "%s: a design may be at most %u MiB", d->path, MAX_DESIGN_BYTES >> 20);
    TRY(reader_of(d->path)(d, file));
    if (d->facets.count == 0) return FAIL(d->error, RUTILE_BAD_FILE, "%s: the design has no tiers", d->path);
    rutile_cut_info listed = d->info;
    if (!(isfinite(listed.index) && listed.index > 0)) listed.index = 0;
    listed.facets = d->facets.items;
    listed.facet_count = (uint32_t)d->facets.count;
    listed.tiers = d->tiers.items;
    listed.headings = d->headings.items;
    listed.heading_count = (uint32_t)d->headings.count;
    listed.footnotes = d->footnotes.items;
    listed.footnote_count = (uint32_t)d->footnotes.count;
    return error_in_file(d->error, cut_create_listed(&listed, d->tier_of_facet.items, cut, d->error), "%s", d->path);
}

static rutile_status open_design(const char *path, rutile_cut **cut, rutile_error *error) {
    design d = {.path = path, .error = error};
    byte_span file;
    TRY(file_read(path, &file, error));
    rutile_status status = read_design(&d, file, cut);
    file_free(&file);
    design_free(&d);
    return status;
}

static rutile_status open_unchanged(const char *name_or_path, const rutile_proportion *proportions, uint32_t count,
                                    rutile_cut **cut, rutile_error *error) {
    if (!strpbrk(name_or_path, "./")) return builtin_cut_create(name_or_path, proportions, count, cut, error);
    if (!formats_is_design(name_or_path))
        return FAIL(error, RUTILE_BAD_FILE, "%s: a design's file must end in " DESIGN_ENDINGS, name_or_path);
    if (count > 0) return FAIL(error, RUTILE_BAD_ARGUMENT, "%s: only a built-in cut takes proportions", name_or_path);
    return open_design(name_or_path, cut, error);
}

/* The keys of a cut, sorted by their kind. */
typedef struct cut_keys {
    ARRAY(rutile_proportion) proportions;
    ARRAY(rutile_tier_change) changes;
} cut_keys;

static bool sort_keys(const rutile_proportion *given, uint32_t count, cut_keys *keys) {
    for (const rutile_proportion *key = given; key < given + count; key++) {
        bool is_tier = key->name && strncmp(key->name, TIER_PREFIX, strlen(TIER_PREFIX)) == 0;
        rutile_tier_change change = {.tier = is_tier ? key->name + strlen(TIER_PREFIX) : NULL, .angle = key->value};
        if (!(is_tier ? ARRAY_PUSH(keys->changes, change) : ARRAY_PUSH(keys->proportions, *key))) return false;
    }
    return true;
}

static rutile_status open_with_keys(const char *name_or_path, const cut_keys *keys, rutile_cut **cut,
                                    rutile_error *error) {
    TRY(open_unchanged(name_or_path, keys->proportions.items, (uint32_t)keys->proportions.count, cut, error));
    if (keys->changes.count == 0) return RUTILE_OK;
    rutile_cut *design = *cut;
    rutile_status status = cut_recut(design, keys->changes.items, (uint32_t)keys->changes.count, cut, error);
    cut_destroy(design);
    return error_at(error, status, "%s", name_or_path);
}

rutile_status formats_open_cut(const char *name_or_path, const rutile_proportion *proportions, uint32_t count,
                               rutile_cut **cut, rutile_error *error) {
    *cut = NULL;
    if (!name_or_path) return FAIL(error, RUTILE_BAD_ARGUMENT, "a cut needs a name or a path");
    if (count > 0 && !proportions) return FAIL(error, RUTILE_BAD_ARGUMENT, "a cut with a count needs proportions");
    cut_keys keys = {0};
    rutile_status status = count == 0 || sort_keys(proportions, count, &keys)
                               ? open_with_keys(name_or_path, &keys, cut, error)
                               : FAIL_MEMORY(error);
    free(keys.proportions.items);
    free(keys.changes.items);
    return status;
}
