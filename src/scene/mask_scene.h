/* A copy of a scene that looks the same, but whose materials tell which masks a surface belongs to. Each mesh_part that
 * a pattern matches, whole or in part, has a duplicate of its material. The geometry is shared with the scene. */
#ifndef SCENE_MASK_SCENE_H
#define SCENE_MASK_SCENE_H

#include "scene/parts.h"

/* Bit i stands for mask i. */
typedef uint64_t mask_set;
_Static_assert(RUTILE_MAX_MASKS <= 64, "a mask_set has a bit for each mask");

/* The masks of the triangles that have one of the duplicate materials. */
typedef struct material_masks {
    mask_set of_all;             /* if `of_triangle` is NULL */
    const mask_set *of_triangle; /* for each triangle of `part`, if they differ */
    const mesh_part *part;
    rutile_id original; /* the material that it is a duplicate of */
} material_masks;

/* A zeroed one is empty. */
typedef struct mask_scene {
    rutile_scene scene;               /* owns only its arrays of nodes, meshes and materials */
    size_t first_duplicate;           /* the scene's own materials come first, and belong to no mask */
    ARRAY(material_masks) duplicates; /* for each material from there on */
    uint32_t mask_count;
    arena memory;
} mask_scene;

/* `patterns` ends with NULL. One that matches no part is an error, unless `allows_unmatched`. The result must not
 * outlive the scene. Free it also after a failure. */
rutile_status mask_scene_create(const rutile_scene *scene, const char *const *patterns, bool allows_unmatched,
                                mask_scene *created, rutile_error *error);

/* Likewise, but a part's mask_set is no set: it is its number, from 1, among the parts of its node. So nodes that share
 * a mesh still do. `parts` are those of parts_as_in_file. */
rutile_status mask_scene_create_numbered(const rutile_scene *scene, const part_list *parts, mask_scene *created,
                                         rutile_error *error);

void mask_scene_free(mask_scene *masked);

#endif
