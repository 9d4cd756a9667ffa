/* Direct light: one light sample at a vertex, and its shadow ray. */
#ifndef KERNEL_INTEGRATOR_DIRECT_H
#define KERNEL_INTEGRATOR_DIRECT_H

#include "kernel/integrator/emission.h"
#include "kernel/integrator/response.h"
#include "kernel/volume/steam.h"

/* A shadow ray stops this short of its light, for the rounding of its own length. */
#define SHADOW_REACH (1.0f - 2.0f * BOX_MARGIN)

/* A shadow ray through glass is costly, so where the BSDF times the cosine is below this, roulette may spare it. */
#define FAINT_RESPONSE (1.0f / (16.0f * PI))

KERNEL void aim_shadow_ray(SCENE_PARAM IN(path_state) path, IN(path_vertex) vertex, IN(bsdf) b, light_sample light,
                           bool crosses, INOUT(shadow_query) shadow) {
    shadow->ray.origin = ray_start(SCENE_ARG vertex, crosses, light.direction);
    shadow->ray.direction = light.is_far ? light.direction : light.end - shadow->ray.origin;
    shadow->ray.reach = light.is_far ? FAR : SHADOW_REACH;
    shadow->ray.filters = FILTER_ALPHA;
    shadow->ray.passed = 0.0f;
    shadow->is_wanted = largest(abs3(shadow->ray.direction)) > 1e-20f;
    uvec4 media = crosses ? vertex->media_beyond : path->media;
    if (HAS(FEATURE_CLEAR_SHADOWS)) {
        shadow->ray.filters |= FILTER_CLEAR | (shadow_rays_pass_glass(vertex, b, crosses) ? 0u : STOPPED_BY_GLASS);
        shadow->optical_depth =
            media.x == NONE ? NO_OPTICAL_DEPTH : optical_depth_at_start(SCENE_ARG REF(shadow->ray), media);
    } else if (!light.is_far) {
        shadow->gain.xyz *=
            as_path_sees(SCENE_ARG path, medium_transmittance(SCENE_ARG media.x, length3(shadow->ray.direction)));
    }
    if (!light.has_shadow) {
        shadow->ray.reach = 0.0f;
    } else if (HAS(FEATURE_STEAM)) {
        float distance = light.is_far ? FAR : length3(shadow->ray.direction);
        shadow->gain.xyz *=
            steam_passage_of(SCENE_ARG shadow->ray.origin, light.direction, 0.0f, distance, shadow->ray.key, true)
                .share;
    }
}

KERNEL bool path_is_caught(SCENE_PARAM IN(path_state) path) { return HAS(FEATURE_MATTE) && path->seen == SEEN_CATCHER; }

KERNEL vec3 gain_of_light(SCENE_PARAM IN(path_state) path, IN(path_vertex) vertex, IN(bsdf) b, light_sample light,
                          vec3 value) {
    if (path_is_caught(SCENE_ARG path)) return value * light.radiance;
    tint factor = tint_from(value, value);
    if (HAS(FEATURE_SPECTRAL))
        factor = polarised_response(SCENE_ARG path, vertex, b, light.direction, value, 1.0f).factor;
    return path_gain(SCENE_ARG path, factor, light.radiance, light.illuminant);
}

/* A catcher has no onward ray to share the light with. */
KERNEL void sample_light(SCENE_PARAM INOUT(path_state) path, IN(path_vertex) vertex, IN(bsdf) b, receiver at, vec3 u,
                         INOUT(shadow_query) shadow) {
    if (!bsdf_takes_light_samples(SCENE_ARG b)) return;
    shadow->ray.key = sampler_key(path->random, DRAW_LIGHT(path->rays));
    light_sample light = light_draw(SCENE_ARG at, path_is_caught(SCENE_ARG path), u, shadow->ray.key);
    if (!(light.pdf > 1e-30f)) return;
    bool crosses = crosses_surface(SCENE_ARG vertex, b, light.direction);
    if (crosses && base_transmits(REF(b->base)) && crossing_is_covered(SCENE_ARG path, vertex)) return;

    bsdf_value response = bsdf_evaluate(SCENE_ARG b, light.direction);
    float share = light.has_size && !path_is_caught(SCENE_ARG path) ? mis_weight(light.pdf, response.pdf) : 1.0f;
    shadow->gain = with_w(gain_of_light(SCENE_ARG path, vertex, b, light, response.value) * (share / light.pdf), 1.0f);
    if (largest(abs3(shadow->gain.xyz)) == 0.0f) return;
    if (HAS(FEATURE_CLEAR_SHADOWS)) {
        float survival = k_min(largest(response.value) * (1.0f / FAINT_RESPONSE), 1.0f);
        if (unit_float(hash(shadow->ray.key)) >= survival) return;
        shadow->gain = with_w(shadow->gain.xyz * (1.0f / survival), response.pdf <= SHARP_PDF ? 1.0f / share : 1.0f);
    }
    if (path_is_caught(SCENE_ARG path)) path->throughput.x = luminance(shadow->gain.xyz);
    aim_shadow_ray(SCENE_ARG path, vertex, b, light, crosses, shadow);
}

#endif
