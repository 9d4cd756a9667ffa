/* A cut as a mesh of a scene. */
#ifndef SCENE_CUT_STONE_H
#define SCENE_CUT_STONE_H

#include "scene/cut/cut.h"

/* From the cut's axes and units to the stone's frame, where it is 1 wide. */
affine stone_frame(const rutile_cut *cut);

/* All of the cut's facets in that frame, with their final frosting. `*facets` is from malloc; the names stay the cut's.
 */
rutile_status stone_facets(const rutile_stone_desc *desc, rutile_facet **facets, rutile_error *error);

/* Fails, with the nearest name, unless a facet has this one. */
rutile_status stone_check_facet_name(const rutile_cut *cut, const char *name, rutile_error *error);

rutile_status scene_add_stone(rutile_scene *scene, const rutile_stone_desc *desc, rutile_id *id, rutile_error *error);

#endif
