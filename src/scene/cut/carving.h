/* A carved stone: a convex cut minus the volumes of its tools (CSG). Lengths are fractions of its width. */
#ifndef SCENE_CUT_CARVING_H
#define SCENE_CUT_CARVING_H

#include "scene/cut/tool.h"

typedef struct stone_carving {
    double width;
    dbox bounds;
    ARRAY(rutile_facet) facets; /* without their names */
    ARRAY(placed_tool) tools;
} stone_carving;

/* For a stone with tools, whose other values have been checked. */
rutile_status scene_add_carved_stone(rutile_scene *scene, const rutile_stone_desc *desc, rutile_id *id,
                                     rutile_error *error);
void carving_destroy(stone_carving *carving);

#endif
