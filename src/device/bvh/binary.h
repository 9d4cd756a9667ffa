/* Binary BVHs over boxes. Several trees are built at once into one array, and are the same on any number of threads
 * but for their nodes' places in it.
 *
 * The top is built a level at a time, with the threads shared among the level's nodes by size. Below it come branches,
 * each finished by one thread, depth first, while its items are in that thread's cache. */
#ifndef DEVICE_BVH_BINARY_H
#define DEVICE_BVH_BINARY_H

#include "device/bvh/object_split.h"
#include "stage/stage.h"

typedef struct binary_node {
    float low[3];
    uint32_t first; /* of two children; or in a leaf, of `order` */
    float high[3];
    uint32_t count : 31; /* of the items that it was given */
    uint32_t is_leaf : 1;
} binary_node;

static inline box node_box(const binary_node *node) {
    return (box){{node->low[0], node->low[1], node->low[2], 0}, {node->high[0], node->high[1], node->high[2], 0}};
}

typedef struct binary_forest {
    binary_node *nodes; /* the roots come first; some of the places after them are unused */
    uint32_t root_count, node_count;
    uint32_t *order;        /* item numbers */
    size_t task_item_limit; /* the most items of a subtree that is left to one thread */
} binary_forest;

typedef box item_box_function(const void *context, uint32_t item);

typedef struct binary_build_desc {
    const triangle_range *trees; /* of items. An empty one becomes an empty leaf */
    uint32_t tree_count;
    item_box_function *item_box;
    const void *context;
    sah_params leaves;
    uint32_t threads;
    const uint8_t *budgets; /* of spatial splits, or NULL. With them, the items are the triangles of `staged` */
    const staged_scene *staged;
} binary_build_desc;

/* False when memory runs out. Free the forest either way. */
bool binary_forest_build(const binary_build_desc *desc, binary_forest *forest);
void binary_forest_free(binary_forest *forest);

#endif
