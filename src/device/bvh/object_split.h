/* Object splits: the best plane at which to partition a node's items by their centroids, under the surface area
 * heuristic (SAH). */
#ifndef DEVICE_BVH_OBJECT_SPLIT_H
#define DEVICE_BVH_OBJECT_SPLIT_H

#include "device/bvh/span.h"

typedef struct sah_params {
    uint32_t largest;
    uint32_t batch;   /* items tested at once, for the cost of one; a power of two */
    float split_cost; /* the cost of a node, in batches */
} sah_params;

float leaf_cost(const sah_params *leaves, const span *whole);

typedef struct split_plane {
    float cost; /* SAH cost of both halves as leaves; infinite if no plane separates them */
    int axis;
    float boundary; /* twice the plane's coordinate, as span_partition takes it */
} split_plane;

/* Whether any item is larger than a bin. If none is, a large span's split is estimated from a sample. */
bool has_large_items(const span *whole);

split_plane best_object_split(const span *whole, const sah_params *leaves, uint32_t threads);

#endif
