/* Opens a gemstone cut: a built-in one by name, or a faceting design by its file's path. */
#ifndef FORMATS_CUT_CUTS_H
#define FORMATS_CUT_CUTS_H

#include "scene/cut/builtin.h"
#include "scene/cut/cut.h"

#define DESIGN_ENDINGS ".asc, .gcs or .gem"
#define MAX_DESIGN_BYTES (16u << 20)

bool formats_is_design(const char *path);

static inline bool formats_is_cut(const char *name_or_path) {
    return formats_is_design(name_or_path) || builtin_cut_find(name_or_path, NULL);
}

/* Implements rutile_cut_open. */
rutile_status formats_open_cut(const char *name_or_path, const rutile_proportion *proportions, uint32_t count,
                               rutile_cut **cut, rutile_error *error);

#endif
