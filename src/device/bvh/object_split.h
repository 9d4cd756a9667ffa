/* Where to part a node's items. */
#ifndef DEVICE_BVH_OBJECT_SPLIT_H
#define DEVICE_BVH_OBJECT_SPLIT_H

#include "device/bvh/span.h"

typedef struct sah_params {
    uint32_t largest;
    uint32_t batch;   /* items that are tested for the price of one; a power of two */
    float split_cost; /* in those prices */
} sah_params;

float leaf_cost(const sah_params *leaves, const span *whole);

typedef struct split_plane {
    float cost; /* of both halves as leaves; infinite if nothing parts the items */
    int axis;
    float boundary; /* for span_partition */
} split_plane;

/* Whether any is larger than a bin. Without such, a long span's cut and its cost are those of a sample. */
bool has_large_items(const span *whole);

split_plane best_object_split(const span *whole, const sah_params *leaves, uint32_t threads);

#endif
