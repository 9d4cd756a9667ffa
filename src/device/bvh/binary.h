/* A parallel top-down builder of binary BVHs, with binned SAH and optional spatial splits. Several trees (a forest) are
 * built at once into one array. The trees are the same on any number of threads, except for the nodes' positions in the
 * array.
 *
 * The top is built level by level, with the threads shared among a level's nodes by size. Each smaller subtree is a
 * task, which one thread builds depth first while its items are in that thread's cache. */
#ifndef DEVICE_BVH_BINARY_H
#define DEVICE_BVH_BINARY_H

#include "device/bvh/object_split.h"
#include "stage/stage.h"

typedef struct binary_node {
    float low[3];
    uint32_t first; /* index of the first of two children; in a leaf, an index into `order` */
    float high[3];
    uint32_t count : 31; /* items in its subtree, before spatial splits below it */
    uint32_t is_leaf : 1;
} binary_node;

static inline box node_box(const binary_node *node) {
    return (box){{node->low[0], node->low[1], node->low[2], 0}, {node->high[0], node->high[1], node->high[2], 0}};
}

typedef struct binary_forest {
    binary_node *nodes; /* the roots come first; some of the places after them are unused */
    uint32_t root_count, node_count;
    uint32_t *order;        /* item numbers, in the order of the leaves */
    size_t task_item_limit; /* a subtree with at most this many items is one thread's task */
} binary_forest;

typedef box item_box_function(const void *context, uint32_t item);

typedef struct binary_build_desc {
    const triangle_range *trees; /* each tree's range of items; an empty one becomes an empty leaf */
    uint32_t tree_count;
    item_box_function *item_box;
    const void *context;
    sah_params leaves;
    uint32_t threads;
    const uint8_t *budgets; /* split budgets, or NULL; with them, the items are `staged`'s triangles */
    const staged_scene *staged;
} binary_build_desc;

/* False when memory runs out. Free the forest either way. */
bool binary_forest_build(const binary_build_desc *desc, binary_forest *forest);
void binary_forest_free(binary_forest *forest);

#endif
