/* Warps from uniform random numbers to points, directions and discrete choices. */
#ifndef KERNEL_SAMPLE_WARP_H
#define KERNEL_SAMPLE_WARP_H

#include "kernel/math/elementary.h"

KERNEL vec2 sample_disc(vec2 u) { return circle_point(u.y) * k_sqrt(u.x); }

/* A cosine-weighted direction around +Z. Its pdf is cosine / pi. */
KERNEL vec3 sample_cosine(vec2 u) {
    vec2 point = sample_disc(u);
    return v3(point.x, point.y, k_sqrt(1.0f - u.x));
}

/* A uniform direction on the spherical cap from z = `lowest` to z = 1. */
KERNEL vec3 sample_cap(vec2 u, float lowest) {
    float height = lerp(1.0f, lowest, u.x);
    vec2 point = circle_point(u.y) * safe_sqrt(1.0f - height * height);
    return v3(point.x, point.y, height);
}

/* The direction at 1 - cos(angle) from +Z and an azimuth in turns. That form stays accurate for narrow cones. */
KERNEL vec3 cone_direction(float one_minus_cos, float turns) {
    vec2 point = circle_point(turns) * safe_sqrt(one_minus_cos * (2.0f - one_minus_cos));
    return v3(point.x, point.y, 1.0f - one_minus_cos);
}

/* 1 - cos(half angle) of the cone that a sphere subtends, from (radius / distance)^2. It is 2 from inside the
 * sphere. */
KERNEL float sphere_one_minus_cos(float squared_sine) {
    return squared_sine < 1.0f ? k_max(squared_sine / (1.0f + k_sqrt(1.0f - squared_sine)), 1e-25f) : 2.0f;
}

KERNEL float cone_pdf(float one_minus_cos) { return 0.5f * INVERSE_PI / one_minus_cos; }

/* Uniform barycentric coordinates (Heitz, "A Low-Distortion Map Between Triangle and Square", 2019). */
KERNEL vec3 sample_triangle(vec2 u) {
    vec2 point = u.y > u.x ? v2(0.5f * u.x, u.y - 0.5f * u.x) : v2(u.x - 0.5f * u.y, 0.5f * u.y);
    return v3(1.0f - point.x - point.y, point.x, point.y);
}

/* Rescales a number that fell in [start, start + size) to [0, 1), so that it can be used again. */
KERNEL float rescale_uniform(float u, float start, float size) { return k_clamp((u - start) / size, 0.0f, BELOW_ONE); }

/* The result of choose_lane, which picks a lane in proportion to its weight, and rescales `u` for reuse. At least one
 * weight must be positive. */
STRUCT(choice) {
    uint lane;
    float u;
};

KERNEL choice choose_lane(vec4 weights, float u) {
    vec4 starts = v4(0.0f, weights.x, weights.x + weights.y, weights.x + weights.y + weights.z);
    float target = u * (starts.w + weights.w);
    choice chosen;
    chosen.lane = to_uint(target >= starts.y) + to_uint(target >= starts.z) + to_uint(target >= starts.w);
    chosen.u = rescale_uniform(target, LANE(starts, chosen.lane), LANE(weights, chosen.lane));
    return chosen;
}

/* The MIS weight of a sample taken with `pdf`: Veach's power heuristic, with exponent 2. */
KERNEL float power_heuristic(float pdf, float other_pdf) { return 1.0f / (1.0f + square(other_pdf / pdf)); }

#endif
