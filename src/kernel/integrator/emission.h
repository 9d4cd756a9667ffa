/* The light that a path's own ray runs into.
 *
 * It shares each light with the sample that was taken at `lit_at`, by the power heuristic. Shadow rays go straight
 * through glass where paths bend, so beyond glass the two would count a light twice. There the shadow ray gets all of
 * it, unless the lobe is so sharp that only paths can find its light. */
#ifndef KERNEL_INTEGRATOR_EMISSION_H
#define KERNEL_INTEGRATOR_EMISSION_H

#include "kernel/integrator/path.h"
#include "kernel/light/lights.h"

/* A lobe is that sharp where its pdf is above this. */
#define SHARP_PDF 1.0f

/* As a path's pdf: shadow rays could have found this direction, and would have been stopped. */
#define SHADOWED_PDF 1e-30f

/* The path's pdf is positive. */
KERNEL float path_share(SCENE_PARAM IN(path_state) path, float light_pdf) {
    bool is_covered = HAS(FEATURE_CLEAR_SHADOWS) && path->cover == COVER_CROSSED && path->pdf <= SHARP_PDF;
    return is_covered && light_pdf > 0.0f ? 0.0f : mis_weight(path->pdf, light_pdf);
}

KERNEL bool light_is_met(IN(path_state) path, uint flags) {
    if (path_depth(path) == 0u) return (flags & LIGHT_VISIBLE) != 0u;
    return (flags & LIGHT_SHADOWLESS) == 0u || path->pdf == 0.0f;
}

KERNEL void collect_suns(SCENE_PARAM INOUT(path_state) path) {
    for (uint sun = 0u; sun < JOB.sun_count; sun++) {
        vec3 chord = path->direction - SUN(sun).toward.xyz;
        float drop = 0.5f * dot3(chord, chord), share = 1.0f;
        if (!(drop < SUN(sun).cap && light_is_met(path, SUN(sun).flags))) continue;
        if (path->pdf > 0.0f)
            share = path_share(SCENE_ARG path,
                               light_shares_at(SCENE_ARG path->lit_at).y * SUN(sun).chance * cone_pdf(SUN(sun).cap));
        path_add_glow(SCENE_ARG path, sun_radiance(SCENE_ARG sun, drop) * share, SUN(sun).illuminant);
    }
}

KERNEL void collect_sky(SCENE_PARAM INOUT(path_state) path) {
    vec2 uv = sky_coordinates(SCENE_ARG path->direction);
    vec3 radiance = sky_radiance(SCENE_ARG uv);
    float peak = sky_peak_share(SCENE_ARG radiance);
    if (path->pdf > 0.0f && (peak > 0.0f || JOB.sky.is_sampled_whole != 0u)) {
        vec4 shares = light_shares_at(SCENE_ARG path->lit_at);
        float peak_pdf = peak > 0.0f ? shares.z * sky_peak_pdf(SCENE_ARG uv) : 0.0f;
        radiance *= lerp(path_share(SCENE_ARG path, shares.w * even_sky_pdf(path->lit_at, path->direction)),
                         path_share(SCENE_ARG path, peak_pdf), peak);
    }
    path_add_glow(SCENE_ARG path, radiance, JOB.sky.illuminant);
}

KERNEL void collect_far_lights(SCENE_PARAM INOUT(path_state) path) {
    if (HAS(FEATURE_SIZED_LIGHTS)) collect_suns(SCENE_ARG path);
    if (JOB.sky.width > 0u) collect_sky(SCENE_ARG path);
}

KERNEL void collect_lamp(SCENE_PARAM INOUT(path_state) path, uint emitter, float reach) {
    uint lamp = SCENE(emitters)[emitter].source & EMITTER_INDEX_BITS;
    float distance = lamp_distance(SCENE_ARG lamp, path->origin, path->direction), share = 1.0f;
    if (!(distance > path->passed && distance <= reach && light_is_met(path, LAMP(lamp).flags))) return;
    light_sample centre =
        near_light_sample(path->pdf > 0.0f ? path->lit_at.position : path->origin, LAMP(lamp).position.xyz, true);
    if (path->pdf > 0.0f) {
        light_sample point = near_light_sample(path->lit_at.position, path->direction * distance + path->origin, true);
        share = path_share(SCENE_ARG path,
                           lamp_pdf(SCENE_ARG lamp, centre, point) * emitter_chance(SCENE_ARG path->lit_at, emitter));
    }
    tint passage = tint_of(SCENE_ARG path, path_passage(SCENE_ARG path, distance));
    path_add_light(SCENE_ARG path, path_gain(SCENE_ARG path, passage, lamp_radiance(SCENE_ARG lamp, centre) * share,
                                             LAMP(lamp).illuminant));
}

KERNEL void collect_lamps(SCENE_PARAM INOUT(path_state) path, float reach) {
    if (JOB.lights.present.x == 0.0f) return;
    uint slot = NONE;
    while ((slot = next_slot_on_ray(SCENE_ARG slot, path->origin, path->direction, reach)) != NONE)
        collect_lamp(SCENE_ARG path, emitter_in_slot(SCENE_ARG slot), reach);
}

KERNEL void collect_emission(SCENE_PARAM INOUT(path_state) path, ray_hit hit, mesh_point point, surface_point surface) {
    uint material = material_of(SCENE_ARG point);
    if (MATERIAL(material).emission.w == 0.0f) return;
    float share = 1.0f;
    if (path->pdf > 0.0f)
        share = path_share(SCENE_ARG path, light_pdf_of_hit(SCENE_ARG path->lit_at, hit, surface.position));
    path_add_glow(SCENE_ARG path, emission_at(SCENE_ARG material, point, surface, path->direction) * share,
                  MATERIAL(material).illuminant);
}

#endif
