/* Scalar and vector helpers. The order of every sum is written out, since it decides the last bit. */
#ifndef KERNEL_MATH_VECTOR_H
#define KERNEL_MATH_VECTOR_H

#include "kernel/dialect.h"

#define PI 3.14159265f
#define INVERSE_PI 0.318309886f
#define BELOW_ONE 0.99999994f
#define FAR 1e30f

/* Comparisons, because the devices' own minimum and maximum disagree about NaN and -0. A NaN in `a` gives `b`. */
KERNEL float k_min(float a, float b) { return a < b ? a : b; }
KERNEL float k_max(float a, float b) { return a > b ? a : b; }
KERNEL float k_clamp(float x, float low, float high) { return k_min(k_max(x, low), high); }
KERNEL float saturate(float x) { return k_clamp(x, 0.0f, 1.0f); }
KERNEL uint min_uint(uint a, uint b) { return a < b ? a : b; }
KERNEL uint max_uint(uint a, uint b) { return a > b ? a : b; }
KERNEL float square(float x) { return x * x; }
KERNEL float safe_sqrt(float x) { return k_sqrt(k_max(x, 0.0f)); }
KERNEL float lerp(float a, float b, float t) { return (b - a) * t + a; }
KERNEL float ease(float t) { return square(saturate(t)) * (3.0f - 2.0f * saturate(t)); }
KERNEL float smooth_step(float from, float to, float x) { return ease((x - from) / (to - from)); }
KERNEL vec2 lerp2(vec2 a, vec2 b, float t) { return (b - a) * t + a; }

KERNEL vec3 splat3(float x) { return v3(x, x, x); }
KERNEL vec3 abs3(vec3 a) { return lanes_abs(a); }
KERNEL vec3 min3(vec3 a, vec3 b) { return where_less(a, b, a, b); }
KERNEL vec3 max3(vec3 a, vec3 b) { return where_less(b, a, a, b); }
KERNEL vec3 sqrt3(vec3 a) { return v3(k_sqrt(a.x), k_sqrt(a.y), k_sqrt(a.z)); }
KERNEL vec3 lerp3(vec3 a, vec3 b, float t) { return (b - a) * t + a; }
KERNEL float smallest(vec3 a) { return k_min(k_min(a.x, a.y), a.z); }
KERNEL float largest(vec3 a) { return k_max(k_max(a.x, a.y), a.z); }
KERNEL float average(vec3 a) { return (a.x + a.y + a.z) * (1.0f / 3.0f); }

KERNEL float luminance(vec3 color) { return 0.0722f * color.z + (0.7152f * color.y + 0.2126f * color.x); }
KERNEL float sign_of(float x) { return x < 0.0f ? -1.0f : 1.0f; }
KERNEL vec4 with_w(vec3 a, float w) { return v4(a.x, a.y, a.z, w); }

KERNEL float dot2(vec2 a, vec2 b) { return a.y * b.y + a.x * b.x; }
KERNEL float dot3(vec3 a, vec3 b) { return a.z * b.z + (a.y * b.y + a.x * b.x); }
KERNEL vec3 cross3(vec3 a, vec3 b) { return a.yzx * b.zxy - a.zxy * b.yzx; }
KERNEL float length3(vec3 a) { return k_sqrt(dot3(a, a)); }
KERNEL vec3 unit(vec3 a) { return a * (1.0f / length3(a)); }
KERNEL vec3 combine(vec3 a, vec3 b, vec3 c, vec3 weights) { return c * weights.z + (b * weights.y + a * weights.x); }

/* Normalises a vector of any finite length, or returns `fallback` if it is about zero. */
KERNEL vec3 unit_or(vec3 a, vec3 fallback) {
    float squared = dot3(a, a);
    if (squared > 1e-30f && squared < FAR) return a * (1.0f / k_sqrt(squared));
    float size = largest(abs3(a));
    return size > 1e-37f ? unit(a * (1.0f / size)) : fallback;
}

/* The cross product by Kahan's difference of products: within 2 ulp despite cancellation, so each sign is exact. */
KERNEL vec3 exact_cross(vec3 a, vec3 b) {
    PRECISE vec3 rounded = a.zxy * b.yzx;
    PRECISE vec3 difference = fma3(a.yzx, b.zxy, -rounded) + fma3(-a.zxy, b.yzx, rounded);
    return difference;
}

/* The mirror image of `w` about `normal`; both point away from the surface. */
KERNEL vec3 mirrored(vec3 w, vec3 normal) { return normal * (2.0f * dot3(w, normal)) - w; }

KERNEL vec4 splat4(float x) { return v4(x, x, x, x); }
KERNEL vec4 abs4(vec4 a) { return lanes_abs(a); }
KERNEL vec4 min4(vec4 a, vec4 b) { return where_less(a, b, a, b); }
KERNEL vec4 max4(vec4 a, vec4 b) { return where_less(b, a, a, b); }
KERNEL vec4 lerp4(vec4 a, vec4 b, float t) { return (b - a) * t + a; }
KERNEL float sum4(vec4 a) { return a.x + a.y + a.z + a.w; }

#endif
