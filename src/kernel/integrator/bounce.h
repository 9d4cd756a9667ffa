/* A path's next ray: scattered, or let through a surface that is none. */
#ifndef KERNEL_INTEGRATOR_BOUNCE_H
#define KERNEL_INTEGRATOR_BOUNCE_H

#include "kernel/integrator/denoise_features.h"
#include "kernel/integrator/emission.h"
#include "kernel/integrator/response.h"

/* A path with less throughput than its worth plays Russian roulette. Light that has been diffused three times is
 * smooth, and can bear more of it. These gave the least error for the time, over the benchmark's scenes. */
#define USUAL_WORTH 0.25f
#define DIFFUSED_WORTH 0.7f

KERNEL float path_worth(IN(path_state) path, uint kind) {
    if (path->scatterings.x < 2u && path_depth(path) < 3u) return 1e-20f;
    return kind == SCATTER_DIFFUSE && path->scatterings.y >= 3u ? DIFFUSED_WORTH : USUAL_WORTH;
}

/* Counts a scattering, and plays Russian roulette. True if the path goes on. */
KERNEL bool survives(SCENE_PARAM INOUT(path_state) path, uint kind, bool is_inner, float roulette) {
    if (is_inner && path->inner_events <= JOB.inner_limit)
        path->inner_events++;
    else
        path->scatterings += u4(1u, to_uint(kind == SCATTER_DIFFUSE), to_uint(kind == SCATTER_GLOSSY),
                                to_uint(kind == SCATTER_TRANSMISSION));
    path->rays++;
    path->passed = 0.0f;
    float survival = k_min(path_strength(SCENE_ARG path) / path_worth(path, kind), 1.0f);
    if (!(roulette < survival && survival > 1e-20f)) return false;
    path_scale(SCENE_ARG path, 1.0f / survival);
    return true;
}

/* A particle counts apart, as does going under a surface, and so may a reflection inside a solid. */
KERNEL bool is_inner_event(SCENE_PARAM IN(path_vertex) vertex, IN(bsdf) b, uint kind, bool crosses) {
    if (IS_PARTICLE(b)) return true;
    if (vertex->medium == NONE) return false;
    if (vertex->surface.from_behind) return kind == SCATTER_GLOSSY && JOB.reflections_in_solids_are_inner != 0u;
    return crosses && kind == SCATTER_DIFFUSE && medium_scatters(SCENE_ARG vertex->medium);
}

KERNEL bool scatter(SCENE_PARAM INOUT(path_state) path, IN(path_vertex) vertex, IN(bsdf) b, receiver at,
                    float roulette) {
    bsdf_sample next = bsdf_draw(SCENE_ARG b, sampler_draw(SCENE_ARG path->random, DRAW_BSDF(path->rays)));
    bool crosses = crosses_surface(SCENE_ARG vertex, b, next.direction);
    settle_guides(SCENE_ARG path, next);
    if (HAS(FEATURE_SPECTRAL)) {
        path_response response = polarised_response(SCENE_ARG path, vertex, b, next.direction, next.weight, next.pdf);
        path_tint(SCENE_ARG path, response.factor);
        path->spectral.light = response.light;
        path->spectral.absorption = UNSETTLED;
    } else {
        path->throughput *= next.weight;
    }
    if (!survives(SCENE_ARG path, next.kind, is_inner_event(SCENE_ARG vertex, b, next.kind, crosses), roulette))
        return false;

    if (crosses) path->media = vertex->media_beyond;
    path->origin = ray_start(SCENE_ARG vertex, crosses, next.direction);
    path->direction = next.direction;
    if (next.kind == SCATTER_TRANSMISSION && crossing_is_covered(SCENE_ARG path, vertex)) {
        path->cover = COVER_CROSSED;
    } else {
        path->lit_at = at;
        path->pdf = next.pdf;
        path->cover = next.pdf > 0.0f && shadow_rays_pass_glass(vertex, b, crosses) ? COVER_READY : COVER_NONE;
    }
    return true;
}

/* The same ray is traced again, so that it cannot slip past a surface that the null surface touches. */
KERNEL void pass_null_surface(SCENE_PARAM INOUT(path_state) path, IN(path_vertex) vertex, float distance) {
    path_filter(SCENE_ARG path, path_passage(SCENE_ARG path, distance));
    bool is_fog = MATERIAL(vertex->material).clearness == CLEAR_AS_FOG;
    if (!is_fog && crossing_is_covered(SCENE_ARG path, vertex))
        path->cover = COVER_CROSSED;
    else if (!is_fog && path->pdf > 0.0f)
        path->pdf = SHADOWED_PDF;
    if (vertex->medium != NONE && (is_fog || vertex->surface.from_behind))
        path->media = media_leave(path->media, vertex->medium);
    if (is_fog && !vertex->surface.from_behind)
        path->media = media_enter(path->media, vertex->medium); /* once, even on an edge */
    path->passed = distance;
    path->rays++;
}

/* A face that lies inside a smaller solid is no interface. */
KERNEL void pass_buried_face(SCENE_PARAM INOUT(path_state) path, IN(path_vertex) vertex) {
    path->cover = crossing_is_covered(SCENE_ARG path, vertex) ? COVER_CROSSED : COVER_NONE;
    if (path->cover == COVER_NONE) path->pdf = 0.0f;
    path->media = vertex->media_beyond;
    path->origin = start_below(vertex->surface);
    path->passed = 0.0f;
    path->rays++;
}

#endif
