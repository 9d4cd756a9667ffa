/* Orthonormal frames. In a surface's frame the normal is +Z. */
#ifndef KERNEL_MATH_FRAME_H
#define KERNEL_MATH_FRAME_H

#include "kernel/math/vector.h"

STRUCT(frame) { vec3 x, y, z; };

/* Duff et al., "Building an Orthonormal Basis, Revisited", 2017. */
KERNEL frame frame_around(vec3 normal) {
    float side = normal.z < 0.0f ? -1.0f : 1.0f;
    float a = -1.0f / (side + normal.z);
    float b = normal.x * normal.y * a;
    frame f;
    f.x = v3(1.0f + side * normal.x * normal.x * a, side * b, -side * normal.x);
    f.y = v3(b, side + normal.y * normal.y * a, -normal.y);
    f.z = normal;
    return f;
}

/* The frame around `normal` whose x is closest to `toward`. */
KERNEL frame frame_along(vec3 normal, vec3 toward) {
    frame f = frame_around(normal);
    vec3 flat_toward = unit_or(v3(dot3(f.x, toward), dot3(f.y, toward), 0.0f), v3(1.0f, 0.0f, 0.0f));
    f.x = f.x * flat_toward.x + f.y * flat_toward.y;
    f.y = cross3(normal, f.x);
    return f;
}

KERNEL vec3 into_frame(frame f, vec3 w) { return v3(dot3(f.x, w), dot3(f.y, w), dot3(f.z, w)); }
KERNEL vec3 out_of_frame(frame f, vec3 w) { return combine(f.x, f.y, f.z, w); }

#endif
