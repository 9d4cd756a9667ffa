/* Reuses trees for meshes that have the same triangles under other numbers, as they do once parts have been given other
 * materials. Triangles are recognised by their boxes. WORLD may also lose any triangles, and gain the automatic floor.
 */
#ifndef DEVICE_BVH_TREE_REUSE_H
#define DEVICE_BVH_TREE_REUSE_H

#include "device/bvh/binary.h"

/* What the trees of a scene's rigid meshes hold. A zeroed one holds nothing. */
typedef struct tree_contents {
    ARRAY(triangle_range) meshes;
    uint64_t *triangles; /* a hash of each one's box */
} tree_contents;

/* False when memory runs out. Free the contents either way. */
bool tree_contents_list(const staged_scene *staged, uint32_t threads, tree_contents *contents);
bool tree_contents_are_equal(const tree_contents *a, const tree_contents *b);
void tree_contents_free(tree_contents *contents);

/* Makes a forest for `staged`, which holds `wanted`, out of the trees of `old`, which holds `held` and has no spatial
 * splits. False if some mesh has no tree there, or if memory runs out; `forest` is then empty. */
bool binary_forest_reuse(const binary_forest *old, const tree_contents *held, const staged_scene *staged,
                         const tree_contents *wanted, binary_forest *forest);

#endif
