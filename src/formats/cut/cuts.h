/* Opens a gemstone cut: a built-in one by name, or a faceting design by its file's path. */
#ifndef FORMATS_CUT_CUTS_H
#define FORMATS_CUT_CUTS_H

#include "scene/cut/cut.h"

#define DESIGN_ENDINGS ".asc, .gcs or .gem"
#define MAX_DESIGN_BYTES (16u << 20)

bool formats_is_design(const char *path);

/* Returns NULL if no built-in cut has this name. */
const rutile_builtin_cut *formats_builtin_cut(const char *name);

static inline bool formats_is_cut(const char *name_or_path) {
    return formats_is_design(name_or_path) || formats_builtin_cut(name_or_path);
}

/* Implements rutile_cut_open. */
rutile_status formats_open_cut(const char *name_or_path, const rutile_proportion *proportions, uint32_t count,
                               rutile_cut **cut, rutile_error *error);

#endif
