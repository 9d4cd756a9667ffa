/* Elementary functions built from + - * / alone, because the devices' own differ in their last bits. Each reduces its
 * argument and sums a Taylor series to within a few ulp. Angles are in turns, whose range reduction is exact. */
#ifndef KERNEL_MATH_ELEMENTARY_H
#define KERNEL_MATH_ELEMENTARY_H

#include "kernel/math/vector.h"

#define LN_2 0.693147181f

/* The cosine and the sine of an angle in turns, for |turns| below 2^28. */
KERNEL vec2 circle_point(float turns) {
    float quarters = k_floor(4.0f * turns + 0.5f);
    float x = (turns - 0.25f * quarters) * (2.0f * PI);
    float s = x * x;
    float cosine = 1.0f + s * (-0.5f + s * (1.0f / 24.0f + s * (-1.0f / 720.0f + s * (1.0f / 40320.0f))));
    float sine = x + x * s * (-1.0f / 6.0f + s * (1.0f / 120.0f + s * (-1.0f / 5040.0f + s * (1.0f / 362880.0f))));
    uint quadrant = to_uint(to_int(k_clamp(quarters, -2e9f, 2e9f)));
    vec2 point = (quadrant & 1u) == 0u ? v2(cosine, sine) : v2(-sine, cosine);
    return (quadrant & 2u) == 0u ? point : -point;
}

/* The angle of (x, y) in turns, from -0.5 to 0.5. */
KERNEL float atan2_turns(float y, float x) {
    float low = k_min(k_abs(x), k_abs(y)), high = k_max(k_max(k_abs(x), k_abs(y)), 1e-37f);
    bool near_diagonal = low > 0.41421356f * high;
    float t = (near_diagonal ? low - high : low) / (near_diagonal ? low + high : high);
    float s = t * t;
    float tail = 1.0f / 9.0f + s * (-1.0f / 11.0f + s * (1.0f / 13.0f + s * (-1.0f / 15.0f)));
    float series = 1.0f + s * (-1.0f / 3.0f + s * (0.2f + s * (-1.0f / 7.0f + s * tail)));
    float angle = t * series * (0.5f * INVERSE_PI) + (near_diagonal ? 0.125f : 0.0f);
    angle = k_abs(y) > k_abs(x) ? 0.25f - angle : angle;
    angle = x < 0.0f ? 0.5f - angle : angle;
    return y < 0.0f ? -angle : angle;
}

/* 2^x. It is 0 for x below about -126, and at most 2^127. */
KERNEL float k_exp2(float x) {
    float clamped = k_clamp(x, -127.0f, 127.0f);
    float whole = k_floor(clamped + 0.5f);
    float t = (clamped - whole) * LN_2;
    float tail = 1.0f / 24.0f + t * (1.0f / 120.0f + t * (1.0f / 720.0f + t * (1.0f / 5040.0f)));
    float series = 1.0f + t * (1.0f + t * (0.5f + t * (1.0f / 6.0f + t * tail)));
    return series * bits_float(to_uint(to_int(whole) + 127) << 23u);
}

/* 2^-tau. The kernel keeps optical depths, tau, in base 2. */
KERNEL vec3 transmittance_from_tau(vec3 complex_mul) {
    return v3(k_exp2(-complex_mul.x), k_exp2(-complex_mul.y), k_exp2(-complex_mul.z));
}

KERNEL float k_exp(float x) { return k_exp2(x * 1.44269504f); }

/* log2(x), for a positive x that is not denormal. */
KERNEL float k_log2(float x) {
    int exponent = to_int(float_bits(x) - 0x3f3504f3u) >> 23; /* leaves a mantissa between 1/sqrt(2) and sqrt(2) */
    float mantissa = bits_float(float_bits(x) - (to_uint(exponent) << 23u));
    float t = (mantissa - 1.0f) / (mantissa + 1.0f);
    float s = t * t;
    float series = 1.0f + s * (1.0f / 3.0f + s * (0.2f + s * (1.0f / 7.0f + s * (1.0f / 9.0f))));
    return t * series * 2.88539008f + to_float(exponent);
}

/* The inverse of transmittance_from_tau, limited to about 100. */
KERNEL vec3 tau_from_transmittance(vec3 share) {
    share = max3(share, splat3(1e-30f));
    return -v3(k_log2(share.x), k_log2(share.y), k_log2(share.z));
}

KERNEL float k_pow(float x, float y) { return x > 1e-37f ? k_exp2(y * k_log2(x)) : 0.0f; }

/* 1 / sqrt(x) within 0.2%, the same on every device: a guess from the exponent, and one Newton step. */
KERNEL vec4 approx_inverse_sqrt4(vec4 x) {
    vec4 guess = bits_float4(0x5f375a86u - (float_bits4(x) >> 1u));
    return guess * (1.5f - 0.5f * x * guess * guess);
}

#endif
