/* A scene's two-level BVH, before a device lays it out: a bottom-level tree (BLAS) for each mesh, and a top-level tree
 * (TLAS) over the instances. */
#ifndef DEVICE_BVH_SCENE_TREES_H
#define DEVICE_BVH_SCENE_TREES_H

#include "device/bvh/collapse.h"
#include "device/bvh/leaf_triangle.h"
#include "device/bvh/tree_reuse.h"

/* `deforming` has a root for every mesh, which is empty for a rigid one. WORLD is not in the top-level tree, since it
 * would overlap every instance: item i there is instance i + 1. */
typedef struct scene_trees {
    wide_forest rigid, deforming, instances;
    uint64_t rigid_digest;
    tree_contents rigid_contents; /* only of a scene that is edited */
    uint64_t built_triangles;     /* by the last scene_trees_build: those of the trees that it could not reuse */
} scene_trees;

/* `trees` is zeroed or from an earlier scene, whose rigid trees are reused if their digest matches, or in a scene that
 * is edited if they hold the same triangles. `splits_triangles` allows spatial splits, but not in such a scene: a split
 * triangle must stay opaque. Returns false if memory runs out. Free the trees either way. */
bool scene_trees_build(const staged_scene *staged, sah_params leaves, bool splits_triangles, uint32_t threads,
                       scene_trees *trees);

/* Frees the trees that a later scene cannot reuse. */
void scene_trees_trim(scene_trees *trees);
void scene_trees_free(scene_trees *trees);

#endif
