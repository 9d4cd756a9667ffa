/* Converts a finished path into what it adds to its pixel: a 64-bit integer for each channel, as two 32-bit halves. A
 * sample is rounded once, here, so sums are the same in any order. */
#ifndef KERNEL_INTEGRATOR_FILM_H
#define KERNEL_INTEGRATOR_FILM_H

#include "kernel/integrator/page.h"

KERNEL bool path_is_finite(IN(path_state) path) { return average(abs3(path->radiance)) <= 3.4e38f; }

/* Rounds to a whole number: the low half in x, and the high half in y. */
KERNEL uvec2 fixed_point(float value, float scale) {
    float units = k_floor(k_clamp(value * scale + 0.5f, 0.0f, 0.99999994f * FILM_SAMPLE_LIMIT));
    float high = k_floor(units * (1.0f / 4294967296.0f));
    return u2(to_uint(units - high * 4294967296.0f), to_uint(high));
}

/* Like fixed_point, in two's complement. */
KERNEL uvec2 signed_fixed_point(float value, float scale) {
    uvec2 units = fixed_point(k_abs(value), scale);
    return value < 0.0f ? u2(0u - units.x, ~units.y + to_uint(units.x == 0u)) : units;
}

KERNEL uvec2 film_units(SCENE_PARAM float radiance) { return fixed_point(radiance, JOB.film_scale); }

/* A spectral sample may be out of gamut, and so negative. */
KERNEL uvec2 signed_film_units(SCENE_PARAM float radiance) {
    return HAS(FEATURE_SPECTRAL) ? signed_fixed_point(radiance, JOB.film_scale) : film_units(SCENE_ARG radiance);
}

/* A probe's channels. Its path holds the normal in `radiance`, and the distance and the id in `denoise_features`. */
KERNEL uvec2 probe_word(SCENE_PARAM IN(path_state) path, uint channel) {
    uvec4 normal = float_bits4(
        with_w(path->radiance, bits_float(path->denoise_features.x) / camera_slant(SCENE_ARG path->direction)));
    if (channel == CHANNEL_PROBE) return path->denoise_features;
    return channel == CHANNEL_PROBE + 1u ? normal.xy : (channel == CHANNEL_PROBE + 2u ? normal.zw : u2(0u, 0u));
}

/* The unshadowed or the shadowed light of one colour, in a job with a tinted page. */
KERNEL uvec2 tinted_shadow_word(SCENE_PARAM IN(path_state) path, uint color, bool is_shadowed) {
    if ((path->primary_hit & PRIMARY_CATCHER) == 0u) return u2(0u, 0u);
    vec4 light = (is_shadowed ? path->page.unshadowed - path->radiance : path->page.unshadowed).xyzz;
    return signed_fixed_point(LANE(light, color), JOB.film_scale);
}

KERNEL uvec2 tint_word(SCENE_PARAM IN(path_state) path, uint tint) {
    if (tint < TINT_GLASS) return tinted_shadow_word(SCENE_ARG path, tint & 2u, (tint & 1u) != 0u);
    vec4 transmittance = path->page.transmittance.xyzz;
    return tint < TINT_CHANNELS ? signed_fixed_point(LANE(transmittance, tint - TINT_GLASS), TINT_GLASS_STEPS)
                                : u2(0u, 0u);
}

KERNEL uvec2 shadow_word(SCENE_PARAM IN(path_state) path, uint channel) {
    if (HAS(FEATURE_TINTED_PAGE)) return tinted_shadow_word(SCENE_ARG path, 1u, channel == CHANNEL_SHADOWED);
    if (path->primary_hit != PRIMARY_CATCHER) return u2(0u, 0u);
    return film_units(SCENE_ARG path->throughput.x - (channel == CHANNEL_SHADOWED ? luminance(path->radiance) : 0.0f));
}

KERNEL uvec2 backdrop_word(SCENE_PARAM IN(path_state) path, uint color) {
    if (path->primary_hit != PRIMARY_CATCHER || JOB.is_transparent != 0u || JOB.sky.width == 0u) return u2(0u, 0u);
    vec4 backdrop = (HAS(FEATURE_TINTED_PAGE) ? path->page.reflections : sky_behind_catcher(SCENE_ARG path)).xyzz;
    return film_units(SCENE_ARG LANE(backdrop, color));
}

KERNEL uvec2 denoise_feature_word(uvec2 features, uint component) { return features >> 10u * component & 1023u; }

/* `channel` counts from the first of the reflection's channels. */
KERNEL uvec2 reflection_word(SCENE_PARAM IN(path_state) path, uint channel) {
    if (channel == REFLECTION_COUNTS)
        return u2(to_uint(path->reflection != REFLECTION_NONE), to_uint(path->reflection >= 0.0f));
    if (path->reflection <= 0.0f || path->primary_hit == PRIMARY_CATCHER) return u2(0u, 0u);
    if (channel == REFLECTION_COVERAGE) return u2(1u, to_uint(path->reflection));
    if (channel >= REFLECTION_DENOISE_FEATURES)
        return denoise_feature_word(path->denoise_features, channel - REFLECTION_DENOISE_FEATURES);
    float weight = path->reflection * (1.0f / REFLECTION_WEIGHT_STEPS);
    if (channel < REFLECTION_GLASS) {
        vec4 color = object_radiance(SCENE_ARG path).xyzz * weight;
        return signed_film_units(SCENE_ARG LANE(color, channel));
    }
    if (!HAS(FEATURE_TINTED_PAGE)) return u2(0u, 0u);
    vec4 transmittance = path->page.transmittance.xyzz * weight;
    return signed_fixed_point(LANE(transmittance, channel - REFLECTION_GLASS), TINT_GLASS_STEPS);
}

/* What a reflection adds to the other channels: one sample on the catcher, which has no albedo and no normal. */
KERNEL uvec2 catcher_count_word(SCENE_PARAM uint channel) {
    bool is_feature = HAS(FEATURE_DENOISING) && channel >= CHANNEL_DENOISE_FEATURES && channel < CHANNEL_PROBE;
    return u2(0u, is_feature ? to_uint(0.5f * DENOISE_FEATURE_STEPS) : to_uint(channel == CHANNEL_MATTE));
}

/* What a finished path adds to one channel of its pixel. */
KERNEL uvec2 path_film_word(SCENE_PARAM IN(path_state) path, uint channel) {
    if (HAS(FEATURE_GAUGE)) return gauge_word(SCENE_ARG path, channel);
    if (HAS(FEATURE_REFLECTION) && channel + REFLECTION_CHANNELS >= JOB.film_channels)
        return reflection_word(SCENE_ARG path, channel + REFLECTION_CHANNELS - JOB.film_channels);
    if (path_is_reflection(SCENE_ARG path)) return catcher_count_word(SCENE_ARG channel);
    if (HAS(FEATURE_TINTED_PAGE) && channel >= JOB.first_tint_channel)
        return tint_word(SCENE_ARG path, channel - JOB.first_tint_channel);
    if (path_is_probe(SCENE_ARG path)) return probe_word(SCENE_ARG path, channel);
    if (channel < CHANNEL_MATTE) {
        vec4 color = object_radiance(SCENE_ARG path).xyzz;
        return signed_film_units(SCENE_ARG LANE(color, channel));
    }
    if (HAS(FEATURE_DENOISING) && channel >= CHANNEL_DENOISE_FEATURES && channel < CHANNEL_PROBE)
        return denoise_feature_word(path->denoise_features, channel - CHANNEL_DENOISE_FEATURES);
    if (!HAS(FEATURE_MATTE)) return u2(0u, 0u);
    if (channel == CHANNEL_MATTE)
        return u2(to_uint(path->primary_hit == PRIMARY_SKY), to_uint(path->primary_hit == PRIMARY_CATCHER));
    if (channel < CHANNEL_DENOISE_FEATURES) return shadow_word(SCENE_ARG path, channel);
    bool is_backdrop = channel >= CHANNEL_BACKDROP && channel < BASIC_CHANNELS;
    return is_backdrop ? backdrop_word(SCENE_ARG path, channel - CHANNEL_BACKDROP) : u2(0u, 0u);
}

/* The index of a path's pixel in a film that covers `window`. */
KERNEL uint path_film_pixel(IN(path_state) path, work_unit window) {
    return ((path->pixel >> 16u) - window.y) * window.width + (path->pixel & 0xffffu) - window.x;
}

#endif
