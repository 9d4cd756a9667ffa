/* Collapses a binary BVH into an eight-wide one with the least total node area. It is the dynamic programme of Ylitie,
 * Karras and Laine ("Efficient Incoherent Ray Traversal on GPUs Through Compressed Wide BVHs", 2017), with the binary
 * leaves kept as they are. */
#ifndef DEVICE_BVH_COLLAPSE_H
#define DEVICE_BVH_COLLAPSE_H

#include "device/bvh/binary.h"

enum { BVH_WIDTH = 8 };

typedef struct wide_size {
    uint32_t nodes, items, depth;
} wide_size;

typedef struct wide_forest {
    binary_forest binary;
    struct wide_plan *plans; /* one for each inner node */
} wide_forest;

/* False when memory runs out. Free the forest either way. */
bool wide_forest_build(const binary_build_desc *desc, wide_forest *forest);

/* The same for a forest that has only its binary trees. */
bool wide_forest_collapse(wide_forest *forest, uint32_t threads);
void wide_forest_free(wide_forest *forest);

/* Lists the binary nodes that are a wide node's children, from left to right, and returns their count. A root that is a
 * leaf is its own single child. */
int wide_children(const wide_forest *forest, uint32_t node, uint32_t children[BVH_WIDTH]);

/* The size of the wide subtree rooted at a binary node. */
wide_size wide_tree_size(const wide_forest *forest, uint32_t node);
wide_size wide_forest_size(const wide_forest *forest);

static inline wide_size wide_size_of_both(wide_size a, wide_size b) {
    return (wide_size){a.nodes + b.nodes, a.items + b.items, MAX(a.depth, b.depth)};
}

#endif
