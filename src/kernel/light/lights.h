/* Light selection: takes one sample from the light tree, the suns or the sky, and gives the matching pdfs for MIS. */
#ifndef KERNEL_LIGHT_LIGHTS_H
#define KERNEL_LIGHT_LIGHTS_H

#include "kernel/light/emitter.h"
#include "kernel/light/lamp.h"
#include "kernel/light/sky.h"
#include "kernel/light/sun.h"
#include "kernel/light/tree.h"

/* Irradiance estimates ignore shadows, so each kind of light that the receiver faces gets this much extra weight. */
#define DEFENSIVE_WEIGHT 0.1f

/* The probability of choosing each kind of light, by LIGHTS_ lane. All are 0 if the scene has no light. */
KERNEL vec4 light_kind_pmf(SCENE_PARAM receiver at, float root_importance, bool needs_sky_base) {
    vec4 present = JOB.lights.present, strength = JOB.lights.strength;
    if (!needs_sky_base) present.w = strength.w = 0.0f;
    if (sum4(present) <= 1.0f) return present;
    vec4 cosine = JOB.lights.x * at.normal.x + JOB.lights.y * at.normal.y + JOB.lights.z * at.normal.z;
    cosine = is_omnidirectional(at) ? splat4(1.0f) : max4(cosine, splat4(0.0f)) + JOB.lights.spread;
    vec4 irradiance = min4(strength * v4(root_importance, cosine.y, cosine.z, cosine.w), splat4(FAR)) * present;
    vec4 pmfs = min4(cosine * 4.0f, present) * DEFENSIVE_WEIGHT + irradiance * (1.0f / k_max(sum4(irradiance), 1e-30f));
    return pmfs * (1.0f / sum4(pmfs));
}

KERNEL vec4 root_importance_at(SCENE_PARAM receiver at) {
    return JOB.lights.present.x > 0.0f ? light_importance(SCENE_ARG 0u, at) : splat4(0.0f);
}

/* The same probabilities, for the MIS weight of a path that hits a light. */
KERNEL vec4 light_kind_pmf_at(SCENE_PARAM receiver at) {
    return light_kind_pmf(SCENE_ARG at, sum4(root_importance_at(SCENE_ARG at)), JOB.sky.is_sampled_whole != 0u);
}

KERNEL light_sample emitter_sample(SCENE_PARAM emitter_choice chosen, vec3 from, vec2 u) {
    uint source = SCENE(emitters)[chosen.emitter].source, index = source & EMITTER_INDEX_BITS;
    light_sample result;
    if ((source & EMITTER_IS_LAMP) != 0u)
        result = lamp_sample(SCENE_ARG index, from, u);
    else if (HAS(FEATURE_SHAPES) && (source & EMITTER_IS_SHAPE) != 0u)
        result = shape_light_sample(SCENE_ARG index, from, u);
    else
        result = triangle_light_sample(SCENE_ARG index, from, u);
    result.pdf *= chosen.pmf;
    return result;
}

/* Takes one light sample. `is_without_mis` means that no BSDF sample will follow, so the sky's base must be sampled
 * too. */
KERNEL light_sample sample_light(SCENE_PARAM receiver at, bool is_without_mis, vec3 u, uint key) {
    vec4 importance = root_importance_at(SCENE_ARG at);
    vec4 pmfs = light_kind_pmf(SCENE_ARG at, sum4(importance), is_without_mis || JOB.sky.is_sampled_whole != 0u);
    if (!(sum4(pmfs) > 0.0f)) return no_light_sample();
    choice kind = choose_lane(pmfs, u.z);
    light_sample result;
    if (kind.lane == LIGHTS_IN_TREE)
        result = emitter_sample(SCENE_ARG light_tree_sample(SCENE_ARG at, importance, kind.u, key), at.position, u.xy);
    else if (kind.lane == LIGHTS_SUNS)
        result = sun_sample(SCENE_ARG kind.u, u.xy);
    else
        result = sky_sample(SCENE_ARG at, kind.lane == LIGHTS_SKY_PEAKS, u.xy);
    result.pdf *= LANE(pmfs, kind.lane);
    return result;
}

/* The probability that sample_light chooses `emitter`, which may be NONE. */
KERNEL float emitter_pmf(SCENE_PARAM receiver at, uint emitter) {
    uint slot = emitter == NONE ? NONE : SCENE(emitters)[emitter].slot;
    if (slot == NONE) return 0.0f;
    vec2 pmf = light_tree_pmf(SCENE_ARG at, slot);
    return pmf.x * light_kind_pmf(SCENE_ARG at, pmf.y, JOB.sky.is_sampled_whole != 0u).x;
}

/* The solid-angle pdf with which sample_light would have chosen an emissive hit at `position`. */
KERNEL float light_pdf_of_hit(SCENE_PARAM receiver at, ray_hit hit, vec3 position) {
    uvec4 triangle = SCENE(triangles)[hit.triangle];
    uint emitter = SCENE(parts)[triangle.w].first_emitter;
    float pdf;
    if (HAS(FEATURE_SHAPES) && triangle.x == NONE) {
        emitter = SCENE(instances)[hit.instance].shape_emitter;
        pdf = cone_pdf(cone_around_shape(SCENE_ARG hit.instance, at.position).w);
    } else {
        light_sample line = finite_light_sample(at.position, position, true);
        if (emitter != NONE) emitter += hit.triangle - SCENE(parts)[triangle.w].first_triangle;
        pdf = triangle_pdf(triangle_area_normal(SCENE_ARG triangle), line.direction, line.squared_distance);
    }
    return pdf * emitter_pmf(SCENE_ARG at, emitter);
}

#endif
