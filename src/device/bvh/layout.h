/* Flattens wide trees into a device's arrays of nodes and items, depth first. Every subtree's size, and so its
 * position, is known in advance, so subtrees are written in parallel. */
#ifndef DEVICE_BVH_LAYOUT_H
#define DEVICE_BVH_LAYOUT_H

#include "device/bvh/collapse.h"

typedef struct wide_place {
    uint32_t source;                 /* the binary node */
    uint32_t node;                   /* its index in the output */
    uint32_t first_node, first_item; /* where its descendants and their items start */
} wide_place;

/* Writes one wide node and its leaves' items. Returns the number of its inner children, and their positions in
 * `below`. */
typedef int layout_function(const void *context, wide_place place, wide_place below[BVH_WIDTH]);

typedef struct layout_desc {
    const wide_forest *forest;
    layout_function *lay_out;
    const void *context;
    wide_size before; /* the nodes and items already in the arrays */
    uint32_t threads;
} layout_desc;

/* Writes the root index of each non-empty tree to `roots`. Returns false if memory runs out. */
bool wide_forest_lay_out(const layout_desc *desc, uint32_t *roots);

#endif
