/* Texture coordinates on shapes. A box shows a whole image on each face, and a frustum on each cap. Elsewhere u runs
 * around Y, with the middle of the image towards +Z, and v runs down. */
#ifndef KERNEL_GEOMETRY_SHAPE_MAP_H
#define KERNEL_GEOMETRY_SHAPE_MAP_H

#include "kernel/geometry/shape_sdf.h"

STRUCT(shape_map) {
    vec2 uv;
    vec3 along_u;
};

/* The mapping of a flat face with half extents `size`. `right` and `down` are the image's axes, seen from outside. */
KERNEL shape_map flat_map(vec3 p, vec3 size, vec3 right, vec3 down) {
    shape_map map;
    map.uv = v2(dot3(p / size, right), dot3(p / size, down)) * 0.5f + 0.5f;
    map.along_u = right;
    return map;
}

KERNEL shape_map cap_map(vec3 p, vec3 size) {
    return flat_map(p, size, v3(1.0f, 0.0f, 0.0f), v3(0.0f, 0.0f, sign_of(p.y)));
}

KERNEL shape_map box_map(vec3 p, vec3 size) {
    vec3 beyond = abs3(p) - size;
    if (beyond.y == largest(beyond)) return cap_map(p, size);
    vec3 right = beyond.z > beyond.x ? v3(sign_of(p.z), 0.0f, 0.0f) : v3(0.0f, 0.0f, -sign_of(p.x));
    return flat_map(p, size, right, v3(0.0f, -1.0f, 0.0f));
}

KERNEL shape_map shape_map_at(SCENE_PARAM uint shape, vec3 p) {
    uint kind = SHAPE(shape).kind;
    vec3 half_size = SHAPE(shape).half_size.xyz;
    vec4 size = SHAPE(shape).size;
    if (kind == SHAPE_BOX) return box_map(p, half_size);

    float off_axis = k_sqrt(p.x * p.x + p.z * p.z);
    if (kind == SHAPE_FRUSTUM &&
        k_max(p.y - size.w, size.y - p.y) > dot2(v2(off_axis, p.y) - size.xy, SHAPE(shape).side))
        return cap_map(p, half_size);
    shape_map map;
    map.along_u = v3(p.z, 0.0f, -p.x);
    map.uv.x = 0.5f + atan2_turns(p.x, p.z);
    if (kind == SHAPE_FRUSTUM || kind == SHAPE_ROUND_CONE)
        map.uv.y = 0.5f - 0.5f * p.y / half_size.y;
    else if (kind == SHAPE_TORUS)
        map.uv.y = 0.5f - atan2_turns(p.y, off_axis - size.x);
    else
        map.uv.y = 2.0f * atan2_turns(off_axis, p.y);
    return map;
}

#endif
