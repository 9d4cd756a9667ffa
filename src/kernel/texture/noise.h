/* 3D lattice noise. Each noise function returns the gradient in xyz, and the value in w. */
#ifndef KERNEL_TEXTURE_NOISE_H
#define KERNEL_TEXTURE_NOISE_H

#include "kernel/math/vector.h"
#include "kernel/sample/hash.h"

/* Hash multipliers for the three axes, chosen so that nearby lattice points never share a key. */
#define LATTICE_X 0x8da6b343u
#define LATTICE_Y 0xd8163841u
#define LATTICE_Z 0xcb1ab31fu

#define FRACTAL_MEAN 0.515625f

KERNEL vec3 floor3(vec3 a) { return v3(k_floor(a.x), k_floor(a.y), k_floor(a.z)); }
KERNEL uint cell_number(float whole) { return to_uint(to_int(k_clamp(whole, -1e9f, 1e9f))); }

KERNEL uint cell_key(vec3 corner, uint seed) {
    return cell_number(corner.x) * LATTICE_X + cell_number(corner.y) * LATTICE_Y + cell_number(corner.z) * LATTICE_Z +
           hash(seed);
}

/* Four uniform values in [0, 1). */
KERNEL vec4 lattice_values(uvec4 keys) { return unit_float4(hash4(keys)); }

/* Value noise from 0 to 1: random values at integer points, interpolated with smoothstep weights. */
KERNEL vec4 value_noise(vec3 point, uint seed) {
    vec3 corner = floor3(point), t = point - corner;
    vec3 weight = t * t * (3.0f - 2.0f * t), slope = 6.0f * t * (1.0f - t);
    uvec4 keys = u4(0u, LATTICE_X, LATTICE_Y, LATTICE_X + LATTICE_Y) + cell_key(corner, seed);
    vec4 near = lattice_values(keys), along_z = lattice_values(keys + LATTICE_Z) - near;
    vec4 face = along_z * weight.z + near;
    vec2 along_y = face.zw - face.xy, edge = along_y * weight.y + face.xy;
    vec2 edge_along_z = lerp2(along_z.xy, along_z.zw, weight.y);
    return v4((edge.y - edge.x) * slope.x, lerp(along_y.x, along_y.y, weight.x) * slope.y,
              lerp(edge_along_z.x, edge_along_z.y, weight.x) * slope.z, lerp(edge.x, edge.y, weight.x));
}

/* Fractional Brownian motion (fBm): four octaves of value noise, from 0 to twice FRACTAL_MEAN. */
KERNEL vec4 fractal_noise(vec3 point, uint seed) {
    vec4 sum = splat4(0.0f), scale = splat4(0.55f);
    NO_UNROLL for (uint octave = 0u; octave < 4u; octave++) {
        sum += value_noise(point, seed) * scale;
        point = point * 2.07f + v3(1.7f, 9.2f, 3.1f);
        scale *= v4(1.035f, 1.035f, 1.035f, 0.5f);
    }
    return sum;
}

/* Noise from 0 to 1 that is linear in each of a cell's six tetrahedra, which gives flat facets and creases. */
KERNEL vec4 facet_noise(vec3 point, uint seed) {
    vec3 corner = floor3(point), t = point - corner;
    /* The tetrahedron's corners are reached by stepping along the axes in this order. */
    uint x = to_uint(t.y > t.x) + to_uint(t.z > t.x), y = to_uint(t.x >= t.y) + to_uint(t.z > t.y), z = 3u - x - y;
    uvec4 keys = u4(0u, to_uint(x == 0u), to_uint(x < 2u), 1u) * LATTICE_X +
                 u4(0u, to_uint(y == 0u), to_uint(y < 2u), 1u) * LATTICE_Y +
                 u4(0u, to_uint(z == 0u), to_uint(z < 2u), 1u) * LATTICE_Z;
    vec4 values = lattice_values(keys + cell_key(corner, seed)), rises = values.yzww - values;
    vec3 gradient = v3(LANE(rises, x), LANE(rises, y), LANE(rises, z));
    return v4(gradient.x, gradient.y, gradient.z, dot3(gradient, t) + values.x);
}

#endif
