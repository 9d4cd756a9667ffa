/* The gems that Rutile knows, by name. */
#ifndef SCENE_GEM_LIBRARY_H
#define SCENE_GEM_LIBRARY_H

#include "base/nearest.h"

#include <rutile/rutile.h>

extern const rutile_gem_desc gem_library[];
extern const uint32_t gem_library_count;

/* Finds a gem by name. If there is none, returns NULL and leaves the most similar name in `nearest`. */
const rutile_gem_desc *gem_library_find(const char *name, nearest_name *nearest);
rutile_status gem_fail_unknown(const nearest_name *nearest, rutile_error *error);

#endif
