/* Converts a finished path into what it adds to its pixel: a 64-bit integer for each channel, as two 32-bit halves. A
 * sample is rounded once, here, so sums are the same in any order. */
#ifndef KERNEL_INTEGRATOR_FILM_H
#define KERNEL_INTEGRATOR_FILM_H

#include "kernel/integrator/denoise_features.h"
#include "kernel/light/sky.h"

KERNEL bool path_is_finite(IN(path_state) path) { return average(abs3(path->radiance)) <= 3.4e38f; }

/* Rounds a radiance to the film's fixed point: the low half in x, and the high half in y. */
KERNEL uvec2 film_units(SCENE_PARAM float radiance) {
    float units = k_floor(k_clamp(radiance * JOB.film_scale + 0.5f, 0.0f, 0.99999994f * FILM_SAMPLE_LIMIT));
    float high = k_floor(units * (1.0f / 4294967296.0f));
    return u2(to_uint(units - high * 4294967296.0f), to_uint(high));
}

/* Like film_units, in two's complement: a spectral sample may be out of gamut, and so negative. */
KERNEL uvec2 signed_film_units(SCENE_PARAM float radiance) {
    if (!HAS(FEATURE_SPECTRAL)) return film_units(SCENE_ARG radiance);
    uvec2 units = film_units(SCENE_ARG k_abs(radiance));
    return radiance < 0.0f ? u2(0u - units.x, ~units.y + to_uint(units.x == 0u)) : units;
}

/* A probe's channels. Its path holds the normal in `radiance`, and the distance and the id in `denoise_features`. */
KERNEL uvec2 probe_word(SCENE_PARAM IN(path_state) path, uint channel) {
    uvec4 normal = float_bits4(
        with_w(path->radiance, bits_float(path->denoise_features.x) / camera_slant(SCENE_ARG path->direction)));
    if (channel == CHANNEL_PROBE) return path->denoise_features;
    return channel == CHANNEL_PROBE + 1u ? normal.xy : (channel == CHANNEL_PROBE + 2u ? normal.zw : u2(0u, 0u));
}

KERNEL uvec2 catcher_word(SCENE_PARAM IN(path_state) path, uint channel) {
    float radiance = 0.0f;
    if (channel == CHANNEL_UNSHADOWED) radiance = path->throughput.x;
    if (channel == CHANNEL_SHADOWED) radiance = path->throughput.x - luminance(path->radiance);
    if (channel >= CHANNEL_BACKDROP && JOB.is_transparent == 0u && JOB.sky.width > 0u) {
        vec4 sky = (color_for_path(SCENE_ARG path, sky_radiance(SCENE_ARG sky_coordinates(SCENE_ARG path->direction))) *
                    (1.0f - 0.5f * JOB.camera.polariser.w))
                       .xyzz;
        radiance = LANE(sky, channel - CHANNEL_BACKDROP);
    }
    return film_units(SCENE_ARG radiance);
}

/* What a finished path adds to one channel of its pixel. */
KERNEL uvec2 path_film_word(SCENE_PARAM IN(path_state) path, uint channel) {
    if (HAS(FEATURE_GAUGE)) return gauge_word(SCENE_ARG path, channel);
    if (path_is_probe(SCENE_ARG path)) return probe_word(SCENE_ARG path, channel);
    if (HAS(FEATURE_DENOISING) && channel >= CHANNEL_DENOISE_FEATURES && channel < CHANNEL_PROBE)
        return path->denoise_features >> 10u * (channel - CHANNEL_DENOISE_FEATURES) & 1023u;
    if (HAS(FEATURE_MATTE) && channel == CHANNEL_MATTE)
        return u2(to_uint(path->primary_hit == PRIMARY_SKY), to_uint(path->primary_hit == PRIMARY_CATCHER));
    if (HAS(FEATURE_MATTE) && path->primary_hit == PRIMARY_CATCHER) return catcher_word(SCENE_ARG path, channel);
    vec4 color = path->radiance.xyzz;
    return channel < CHANNEL_MATTE ? signed_film_units(SCENE_ARG LANE(color, channel)) : u2(0u, 0u);
}

/* The index of a path's pixel in a film that covers `window`. */
KERNEL uint path_film_pixel(IN(path_state) path, work_unit window) {
    return ((path->pixel >> 16u) - window.y) * window.width + (path->pixel & 0xffffu) - window.x;
}

#endif
