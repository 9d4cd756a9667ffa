/* A path in its slot: how it is stored there, started, and added to the film. */
#ifndef KERNEL_PIPELINE_SLOT_H
#define KERNEL_PIPELINE_SLOT_H

#include "kernel/integrator/film.h"
#include "kernel/pipeline/threads.h"

/* A ray has four words: its origin and reach; its direction and `t_min`; its key and filters, and the triangle and
 * instance that it hits; and the rest of that hit, or a shadow ray's optical depth. */
#define WORD_RAY 1u
#define WORD_SHADOW_RAY 5u
#define WORD_CONTRIBUTION 9u
#define WORD_PATH 10u
#define WORD_MEDIA 14u
#define WORD_GUIDES 15u
#define WORD_SPECTRAL RGB_SLOT_WORDS

#define SLOT_IS_TAKEN 1u
#define SLOT_IS_ALIVE 2u
#define SLOT_SECONDARY_TERMINATED 4u
#define SLOT_IS_IN_MEDIA 8u
#define SLOT_HAS_SHADOW_RAY 16u

#define SLOT_WORD(word) SCENE(slots)[(word)*launch.slot_count + slot]

KERNEL uvec4 word_of(vec3 first, uint last) {
    return u4(float_bits(first.x), float_bits(first.y), float_bits(first.z), last);
}
KERNEL vec3 vector_in(uvec4 word) { return bits_float4(word).xyz; }

KERNEL void store_ray(SCENE_PARAM launch_data launch, uint slot, uint word, IN(ray_query) ray) {
    SLOT_WORD(word) = word_of(ray->origin, float_bits(ray->t_max));
    SLOT_WORD(word + 1u) = word_of(ray->direction, float_bits(ray->t_min));
    SLOT_WORD(word + 2u) = u4(ray->key, ray->filters, NONE, NONE);
}

KERNEL ray_query load_ray(SCENE_PARAM launch_data launch, uint slot, uint word) {
    uvec4 start = SLOT_WORD(word), way = SLOT_WORD(word + 1u), rules = SLOT_WORD(word + 2u);
    ray_query ray;
    ray.origin = vector_in(start);
    ray.t_max = bits_float(start.w);
    ray.direction = vector_in(way);
    ray.t_min = bits_float(way.w);
    ray.key = rules.x;
    ray.filters = rules.y;
    return ray;
}

/* All but its ray. */
KERNEL void store_path(SCENE_PARAM launch_data launch, uint slot, IN(path_state) path, bool has_shadow_ray) {
    uint flags = SLOT_IS_TAKEN | (path->is_alive ? SLOT_IS_ALIVE : 0u) |
                 (path->secondary_terminated ? SLOT_SECONDARY_TERMINATED : 0u) |
                 (path->media.x != NONE ? SLOT_IS_IN_MEDIA : 0u) | (has_shadow_ray ? SLOT_HAS_SHADOW_RAY : 0u);
    uvec2 scatterings = path->scatterings.xy | path->scatterings.zw << 16u;
    SLOT_WORD(WORD_STATUS) = u4(flags | path->glass_nee << 8u | path->primary_hit << 12u | path->inner_events << 16u,
                                path->rays, scatterings.x, scatterings.y);
    SLOT_WORD(WORD_PATH) = word_of(path->throughput, float_bits(path->pdf));
    SLOT_WORD(WORD_PATH + 1u) = word_of(path->radiance, path->pixel);
    SLOT_WORD(WORD_PATH + 2u) = word_of(path->mis_origin.position, path->random.pixel_key);
    SLOT_WORD(WORD_PATH + 3u) = word_of(path->mis_origin.normal, path->random.reversed_index);
    if (path->media.x != NONE) SLOT_WORD(WORD_MEDIA) = path->media;
    if (HAS(FEATURE_DENOISING)) SLOT_WORD(WORD_GUIDES) = path->denoise_features.xyxy;
    if (!HAS(FEATURE_SPECTRAL)) return;
    SLOT_WORD(WORD_SPECTRAL) = word_of(path->spectral.lanes, float_bits(path->spectral.absorption));
    SLOT_WORD(WORD_SPECTRAL + 1u) = word_of(path->spectral.light.across, path->spectral.band);
    SLOT_WORD(WORD_SPECTRAL + 2u) = word_of(path->spectral.light.stokes, path->spectral.gem_instance);
    if (HAS(FEATURE_GAUGE)) SLOT_WORD(WORD_SPECTRAL + 3u) = word_of(path->spectral.dispersion, 0u);
}

KERNEL spectral_state load_spectral_state(SCENE_PARAM launch_data launch, uint slot) {
    uvec4 lanes = SLOT_WORD(WORD_SPECTRAL), across = SLOT_WORD(WORD_SPECTRAL + 1u),
          stokes = SLOT_WORD(WORD_SPECTRAL + 2u);
    spectral_state state;
    state.lanes = vector_in(lanes);
    state.absorption = bits_float(lanes.w);
    state.light = polarisation_from(vector_in(across), vector_in(stokes));
    state.band = across.w;
    state.gem_instance = stokes.w;
    state.dispersion = HAS(FEATURE_GAUGE) ? vector_in(SLOT_WORD(WORD_SPECTRAL + 3u)) : splat3(0.0f);
    return state;
}

KERNEL path_state load_path(SCENE_PARAM launch_data launch, uint slot, uvec4 status) {
    ray_query ray = load_ray(SCENE_ARG launch, slot, WORD_RAY);
    uvec4 throughput = SLOT_WORD(WORD_PATH), radiance = SLOT_WORD(WORD_PATH + 1u);
    uvec4 position = SLOT_WORD(WORD_PATH + 2u), normal = SLOT_WORD(WORD_PATH + 3u);
    path_state path;
    path.origin = ray.origin;
    path.direction = ray.direction;
    path.t_min = ray.t_min;
    path.throughput = vector_in(throughput);
    path.pdf = bits_float(throughput.w);
    path.radiance = vector_in(radiance);
    path.pixel = radiance.w;
    path.mis_origin.position = vector_in(position);
    path.mis_origin.normal = vector_in(normal);
    path.random.pixel_key = position.w;
    path.random.reversed_index = normal.w;
    path.is_alive = (status.x & SLOT_IS_ALIVE) != 0u;
    path.secondary_terminated = (status.x & SLOT_SECONDARY_TERMINATED) != 0u;
    path.glass_nee = status.x >> 8u & 15u;
    path.primary_hit = status.x >> 12u & 15u;
    path.inner_events = status.x >> 16u;
    path.rays = status.y;
    path.scatterings = u4(status.z, status.w, status.z >> 16u, status.w >> 16u) & 0xffffu;
    path.media = (status.x & SLOT_IS_IN_MEDIA) != 0u ? SLOT_WORD(WORD_MEDIA) : u4(NONE, NONE, NONE, NONE);
    path.denoise_features = HAS(FEATURE_DENOISING) ? SLOT_WORD(WORD_GUIDES).xy : u2(0u, 0u);
    if (HAS(FEATURE_SPECTRAL)) path.spectral = load_spectral_state(SCENE_ARG launch, slot);
    return path;
}

/* False if there is no path left to start. */
KERNEL bool start_next_path(SCENE_PARAM launch_data launch, INOUT(path_state) path) {
    if (launch.path_count == 0u) return false;
    uint number = atomic_increment(SCENE_ARG COUNT_STARTED);
    if (number >= launch.path_count) return false;
    VALUE(path) = path_start(SCENE_ARG SCENE(pixels)[number / launch.sample_count],
                             launch.first_sample + number % launch.sample_count);
    return true;
}

KERNEL void record_path(SCENE_PARAM launch_data launch, IN(path_state) path) {
    atomic_increment(SCENE_ARG COUNT_ENDED);
    if (!path_is_finite(path)) {
        add_atomically(COUNTER(COUNT_NONFINITE), 1u);
        return;
    }
    uint first = JOB.film_channels * path_film_pixel(path, launch.window);
    NO_UNROLL for (uint channel = 0u; channel < JOB.film_channels; channel++) {
        uvec2 word = path_film_word(SCENE_ARG path, channel);
        if ((word.x | word.y) != 0u) add_to_sum(SCENE_ARG first + channel, word);
    }
}

#endif
