/* Colours as vectors, and the sRGB transfer function. */
#ifndef SCENE_COLOR_H
#define SCENE_COLOR_H

#include "kernel/math/elementary.h"

static inline vec3 vec3_from(const float xyz[3]) { return v3(xyz[0], xyz[1], xyz[2]); }

/* As in IEC 61966-2-1. The argument is clamped to 0..1. */
static inline float linear_from_srgb(float encoded) {
    float value = saturate(encoded);
    return value <= 0.04045f ? value / 12.92f : saturate(k_pow((value + 0.055f) / 1.055f, 2.4f));
}

static inline float srgb_from_linear(float linear) {
    float value = saturate(linear);
    return value <= 0.0031308f ? 12.92f * value : 1.055f * k_pow(value, 1 / 2.4f) - 0.055f;
}

#endif
