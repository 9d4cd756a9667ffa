/* A path in and at a gem, and at a polarising sheet. No light is sampled here: paths find all of it. */
#ifndef KERNEL_INTEGRATOR_OPTIC_H
#define KERNEL_INTEGRATOR_OPTIC_H

#include "kernel/integrator/bounce.h"
#include "kernel/optics/stone.h"

/* A wavelength that the stone would swallow still gets this share of the chance of one that it would not. */
#define LEAST_HOPE 0.03f

KERNEL float hope_in_gem(SCENE_PARAM uint optic, uint band) {
    return k_exp2(-2.0f * OPTIC(optic).width * smallest(gem_absorptions(SCENE_ARG optic, band))) + LEAST_HOPE;
}

KERNEL parting parting_in_gem(SCENE_PARAM IN(path_state) path, uint optic) {
    return parting_draw(SCENE_ARG path, v3(hope_in_gem(SCENE_ARG optic, path_band(path, 0u)),
                                           hope_in_gem(SCENE_ARG optic, path_band(path, 1u)),
                                           hope_in_gem(SCENE_ARG optic, path_band(path, 2u))));
}

/* A path that is in a gem, and has not come through a facet, takes either mode with equal chance. */
KERNEL_APART void take_mode(SCENE_PARAM INOUT(path_state) path) {
    uint optic = MEDIUM(path->media.x).optic;
    if (!path->secondary_terminated) path_keep(path, parting_in_gem(SCENE_ARG path, optic));
    crystal c = crystal_of(SCENE_ARG optic, path->spectral.gem_instance, path->spectral.band);
    bool is_slow = (hash(sampler_key(path->random, DRAW_FLIGHT(path->rays))) & 1u) == 0u;
    if (is_birefringent(REF(c))) path->spectral.light = polarised_along(mode_field(REF(c), path->direction, is_slow));
    path->spectral.absorption =
        mode_absorption(SCENE_ARG optic, path->spectral.band, REF(c), path->spectral.light.across);
}

KERNEL void settle_mode(SCENE_PARAM INOUT(path_state) path) {
    if (path_is_in_gem(SCENE_ARG path) && path->spectral.absorption == UNSETTLED) take_mode(SCENE_ARG path);
}

/* Another gem counts as isotropic. */
KERNEL float index_around_gem(SCENE_PARAM uint medium, uint band) {
    if (medium == NONE) return 1.0f;
    if (MEDIUM(medium).optic != NONE) return gem_indices(SCENE_ARG MEDIUM(medium).optic, band).y;
    return medium_ior(SCENE_ARG medium, dispersion_shift(SPECTRUM(BASIS_ROW, band).w));
}

/* A rough or rounded facet may send light to the wrong side of the true one. That is drawn again, and in the end at the
 * true facet, so no light is lost. */
#define TILTED_TRIES 3u

KERNEL facet_result finished_facet_draw(SCENE_PARAM IN(path_state) path, IN(path_vertex) vertex, uint triangle,
                                        INOUT(facet_meeting) meeting) {
    uint optic = SCENE(parts)[vertex->point.triangle.w].optic, key = sampler_key(path->random, DRAW_BSDF(path->rays));
    vec3 plane = vertex->surface.plane_normal, normal = vertex->surface.smooth_normal;
    if (OPTIC(optic).first_edge != NONE && HAS(FEATURE_TOOLS) && IS_ON_SHAPE(vertex->point))
        normal = rounded_carved_normal(SCENE_ARG optic, vertex->point, vertex->instance, vertex->surface);
    else if (OPTIC(optic).first_edge != NONE)
        normal = rounded_normal(SCENE_ARG optic, vertex->point, triangle, vertex->instance, vertex->surface);
    if (dot3(normal, path->direction) >= 0.0f) normal = plane;
    float roughness = facet_roughness(SCENE_ARG optic, vertex->point, vertex->instance, plane);
    bool is_tilted = roughness > 0.0f || vertex->surface.is_curved || OPTIC(optic).first_edge != NONE;
    vec4 u = sampler_draw(SCENE_ARG path->random, DRAW_BSDF(path->rays)).zwxy;
    facet_result result;
    NO_UNROLL for (uint tries = is_tilted ? 0u : TILTED_TRIES; tries <= TILTED_TRIES; tries++) {
        meeting->normal = tries == TILTED_TRIES ? plane : normal;
        if (tries < TILTED_TRIES && roughness > 0.0f)
            meeting->normal = microfacet_draw(normal, path->direction, roughness, u.xy);
        result = facet_draw(meeting, u.zw);
        if (tries == TILTED_TRIES || result.crosses == (dot3(result.direction, plane) < 0.0f)) break;
        u = pcg_numbers(hash_pair(key, tries));
    }
    return result;
}

KERNEL float reflectance_in(SCENE_PARAM IN(facet_meeting) meeting, uint optic, uint band) {
    return dielectric_reflectance(-dot3(meeting->direction, meeting->normal),
                                  gem_indices(SCENE_ARG optic, band).y / meeting->outside) +
           1e-6f;
}

/* The reflection was drawn at one wavelength. It serves the others by the ratio of their reflectances. */
KERNEL void reflect_all_wavelengths(SCENE_PARAM INOUT(path_state) path, IN(facet_meeting) meeting, uint optic,
                                    uint drawn) {
    float scale = 1.0f / reflectance_in(SCENE_ARG meeting, optic, drawn);
    vec3 lanes = v3(reflectance_in(SCENE_ARG meeting, optic, path_band(path, 0u)),
                    reflectance_in(SCENE_ARG meeting, optic, path_band(path, 1u)),
                    reflectance_in(SCENE_ARG meeting, optic, path_band(path, 2u)));
    path_tint(SCENE_ARG path,
              tint_from(splat3(reflectance_in(SCENE_ARG meeting, optic, MIDDLE_BAND) * scale), lanes * scale));
}

/* This and the next give true if the path crosses the surface. */
KERNEL bool shade_facet(SCENE_PARAM INOUT(path_state) path, IN(path_vertex) vertex, uint triangle, uint optic) {
    facet_meeting meeting;
    meeting.is_inside = vertex->surface.from_behind;
    uint around = meeting.is_inside ? vertex->media_beyond.x : path->media.x;
    if (medium_disperses(SCENE_ARG around)) terminate_secondary(SCENE_ARG path);
    parting drawn;
    drawn.band = path->spectral.band;
    drawn.throughput = path->throughput.x;
    if (!path->secondary_terminated) drawn = parting_in_gem(SCENE_ARG path, optic);
    meeting.gem = crystal_of(SCENE_ARG optic, vertex->instance, drawn.band);
    meeting.outside = index_around_gem(SCENE_ARG around, drawn.band);
    meeting.direction = path->direction;
    meeting.light = path->spectral.light;
    facet_result result = finished_facet_draw(SCENE_ARG path, vertex, triangle, REF(meeting));

    path->spectral.absorption = UNSETTLED;
    if (result.crosses != meeting.is_inside) {
        path_keep(path, drawn);
        path->spectral.absorption = mode_absorption(SCENE_ARG optic, drawn.band, REF(meeting.gem), result.light.across);
    } else if (!path->secondary_terminated) {
        reflect_all_wavelengths(SCENE_ARG path, REF(meeting), optic, drawn.band);
    }
    if (HAS(FEATURE_GAUGE)) {
        uint medium = result.crosses != meeting.is_inside ? vertex->medium : around;
        path->spectral.fan = fan_beyond(path->spectral.fan, meeting.normal, result.direction,
                                        medium == NONE ? 0.0f : MEDIUM(medium).spread);
    }
    path->direction = result.direction;
    path->spectral.light = result.light;
    return result.crosses;
}

KERNEL bool shade_sheet(SCENE_PARAM INOUT(path_state) path, uint instance, uint optic) {
    vec3 field = sheet_field(optic_direction(SCENE_ARG instance, OPTIC(optic).axis), path->direction);
    path_scale(SCENE_ARG path, saturate(0.5f + 0.5f * stokes_across(path->spectral.light, path->direction, field).x));
    path->spectral.light = polarised_along(field);
    path->spectral.absorption = UNSETTLED;
    return true;
}

/* True if the path goes on. */
KERNEL bool shade_optic(SCENE_PARAM INOUT(path_state) path, IN(path_vertex) vertex, uint triangle, uint optic) {
    if (path->inner_events > JOB.inner_limit) return false;
    note_guides(SCENE_ARG path, splat3(1.0f), vertex->surface.smooth_normal);
    bool crosses = OPTIC(optic).spectrum == 0u ? shade_sheet(SCENE_ARG path, vertex->instance, optic)
                                               : shade_facet(SCENE_ARG path, vertex, triangle, optic);
    if (crosses) path->media = vertex->media_beyond;
    path->origin = vertex->surface.position +
                   vertex->surface.plane_normal * (vertex->surface.clearance * (crosses ? -1.0f : 1.0f));
    path->pdf = 0.0f;
    path->cover = COVER_NONE;
    float roulette = unit_float(sampler_key(path->random, DRAW_LIGHT(path->rays)));
    return survives(SCENE_ARG path, SCATTER_GLOSSY, crosses || vertex->surface.from_behind, roulette);
}

#endif
