/* Model files as parts of a larger scene: each is read once, and placed any number of times. */
#ifndef INCLUDE_RUTILE_MODEL_H
#define INCLUDE_RUTILE_MODEL_H

#include "scene.h"

RUTILE_BEGIN_C

/* Adds the file's images, materials, meshes, lights and animations, but no nodes and no cameras. Use
 * rutile_scene_place_model to show it. `desc` may be NULL. */
RUTILE_API rutile_status rutile_scene_add_model(rutile_scene *scene, const char *path, const rutile_load_desc *desc,
                                                rutile_id *id, rutile_error *error);

typedef struct rutile_placement_desc {
    size_t struct_size;
    rutile_id model;
    rutile_id parent;      /* of the model's roots, or RUTILE_NONE */
    const char *node;      /* place only the subtree of this node, at its position in the file; NULL: all nodes */
    const char *animation; /* the one that plays when a pose names none; NULL: the model's first */
    bool lights;           /* also place the model's lights; default true */
} rutile_placement_desc;
RUTILE_DECLARE_DEFAULTS(placement)

/* Adds a copy of the model's nodes, with their own skins and morph weights. The new nodes have `count` consecutive ids
 * from `first`; either pointer may be NULL. If memory runs out, some of the nodes may remain. */
RUTILE_API rutile_status rutile_scene_place_model(rutile_scene *scene, const rutile_placement_desc *desc,
                                                  rutile_id *first, uint32_t *count, rutile_error *error);

RUTILE_END_C

#endif
