/* Axis-aligned bounding boxes. */
#ifndef DEVICE_BVH_BOX_H
#define DEVICE_BVH_BOX_H

#include "kernel/geometry/ray.h"

/* The w lanes are not part of the box. */
typedef struct box {
    vec4 low, high;
} box;

#define EMPTY_BOX ((box){splat4(__builtin_inff()), splat4(-__builtin_inff())})

static inline box box_union(box a, box b) { return (box){min4(a.low, b.low), max4(a.high, b.high)}; }

static inline float box_half_area(box b) {
    vec3 size = b.high.xyz - b.low.xyz;
    return dot3(size, size.yzx);
}

/* A box padded by the triangle test's rounding error, for geometry whose largest coordinate is `extent`. */
static inline box padded_box(vec3 low, vec3 high, float extent) {
    return (box){low.xyzz - extent * BOX_MARGIN, high.xyzz + extent * BOX_MARGIN};
}

#endif
