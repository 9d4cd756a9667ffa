/* The two levels of a scene's BVH, before a device lays them out: a tree for each mesh, and one over the instances. */
#ifndef DEVICE_BVH_SCENE_TREES_H
#define DEVICE_BVH_SCENE_TREES_H

#include "device/bvh/collapse.h"
#include "device/bvh/leaf_triangle.h"

/* The bent forest has a root for every mesh, which is empty for a rigid one. WORLD is not in the tree
 * of instances, since it would overlap them all: item i there is instance i + 1. */
typedef struct scene_trees {
    wide_forest rigid, deforming, instances;
    uint64_t rigid_digest;
} scene_trees;

/* Starts from zeroed trees or from an earlier scene's, whose rigid ones it keeps if they still hold. `splits_triangles`
 * allows spatial splits. False when memory runs out. Free the trees either way. */
bool scene_trees_build(const staged_scene *staged, sah_params leaves, bool splits_triangles, uint32_t threads,
                       scene_trees *trees);

/* Frees all that no later scene could use. */
void scene_trees_trim(scene_trees *trees);
void scene_trees_free(scene_trees *trees);

#endif
