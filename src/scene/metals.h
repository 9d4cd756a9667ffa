/* The metals that a user can name. */
#ifndef SCENE_METALS_H
#define SCENE_METALS_H

#include <rutile/rutile.h>

/* Each gives NULL past the last. */
const rutile_metal *metal_at(size_t index);
const rutile_metal_finish *metal_finish_at(size_t index);

/* Makes `material` the metal `NAME` or `NAME:FINISH`, and leaves the fields that a metal does not set. An unknown name
 * is RUTILE_BAD_ARGUMENT, and changes nothing. `error` may be NULL. */
rutile_status material_set_metal(rutile_material_desc *material, const char *name, rutile_error *error);

#endif
