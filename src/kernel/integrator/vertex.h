/* A path vertex on a surface: the media on its two sides, and the origins of the rays that leave it. */
#ifndef KERNEL_INTEGRATOR_VERTEX_H
#define KERNEL_INTEGRATOR_VERTEX_H

#include "kernel/integrator/path.h"

/* What a surface does with a caustic's light: see caustics.h. */
#define CAUSTIC_RECEIVER 0u
#define CAUSTIC_CASTER 1u
#define CAUSTIC_WINDOW 2u /* glass that shadow rays pass */
#define CAUSTIC_NONE 3u   /* a particle, or any vertex in a job without caustics */

KERNEL uint caustic_role_of(SCENE_PARAM uint part) {
    if (!HAS(FEATURE_CAUSTICS)) return CAUSTIC_NONE;
    if (SCENE(parts)[part].caustics == PART_IS_CASTER) return CAUSTIC_CASTER;
    uint material = SCENE(parts)[part].material;
    bool is_window = (SCENE(parts)[part].filters & FILTER_TRANSPARENT) != 0u &&
                     MATERIAL(material).transmission > 0.0f && MATERIAL(material).is_catcher == 0u;
    return is_window ? CAUSTIC_WINDOW : CAUSTIC_RECEIVER;
}

STRUCT(path_vertex) {
    mesh_point point;
    surface_point surface;
    uint instance, material;
    uint medium;        /* the medium inside the surface, or NONE */
    float metallic;     /* set only in a spectral job */
    uint caustic_role;  /* a CAUSTIC_ value */
    bool is_clear;      /* what it transmits is not blurred; set only in a job with a tinted page */
    uvec4 media_beyond; /* the medium stack on the far side */
};

KERNEL path_vertex path_vertex_at(SCENE_PARAM IN(path_state) path, ray_hit hit) {
    path_vertex vertex;
    vertex.point = mesh_point_of(SCENE_ARG hit, path->origin, path->direction);
    vertex.surface = surface_at(SCENE_ARG vertex.point, hit, path->origin, path->direction);
    vertex.instance = hit.instance;
    vertex.material = material_of(SCENE_ARG vertex.point);
    vertex.medium = SCENE(parts)[vertex.point.triangle.w].medium;
    vertex.caustic_role = caustic_role_of(SCENE_ARG vertex.point.triangle.w);
    vertex.is_clear = false;
    vertex.media_beyond = path->media;
    return vertex;
}

/* Finds the medium stack beyond a solid's surface, and repairs the path's own. A path that exits a solid which it never
 * entered was inside it. A path that enters the carved stone which it last hit was outside, even if it missed the exit
 * at a seam. */
KERNEL void update_medium_stack(SCENE_PARAM INOUT(path_state) path, INOUT(path_vertex) vertex) {
    if (!vertex->surface.is_backfacing) {
        if (HAS(FEATURE_SPECTRAL) && IS_ON_SHAPE(vertex->point) && IS_CARVED(vertex->point.triangle.y) &&
            path->spectral.gem_instance == vertex->instance)
            path->media = media_leave(path->media, vertex->medium);
        vertex->media_beyond = media_enter(path->media, vertex->medium);
        return;
    }
    uint entered = media_match(SCENE_ARG path->media, vertex->medium);
    if (entered == NONE)
        path->media = media_enter(path->media, vertex->medium);
    else
        vertex->medium = entered;
    vertex->media_beyond = media_leave(path->media, vertex->medium);
}

/* Reduces the path to one wavelength, for dispersion. Returns that wavelength's `shift` for medium_ior. */
KERNEL float take_one_wavelength(SCENE_PARAM INOUT(path_state) path) {
    if (HAS(FEATURE_SPECTRAL)) {
        terminate_secondary(SCENE_ARG path);
        return dispersion_shift(SPECTRUM(BASIS_ROW, path->spectral.band).w);
    }
    vec4 wavelength = rgb_wavelength_sample(SCENE_ARG sampler_get_4d(SCENE_ARG path->random, DIMENSION_WAVELENGTH).x);
    if (!path->secondary_terminated) path->throughput *= wavelength.xyz;
    path->secondary_terminated = true;
    return wavelength.w;
}

/* Sets the refractive indices on both sides of a solid's surface. If either disperses, the path keeps one
 * wavelength. */
KERNEL void shade_solid(SCENE_PARAM INOUT(path_state) path, uint beyond, INOUT(shading_inputs) inputs) {
    bool disperses = HAS(FEATURE_FINISHES | FEATURE_SPECTRAL) &&
                     (medium_disperses(SCENE_ARG path->media.x) || medium_disperses(SCENE_ARG beyond));
    float shift = disperses ? take_one_wavelength(SCENE_ARG path) : 0.0f;
    inputs->near_ior = medium_ior(SCENE_ARG path->media.x, shift);
    inputs->eta = medium_ior(SCENE_ARG beyond, shift) / inputs->near_ior;
}

KERNEL bool ray_hits_box(vec3 origin, vec3 direction, vec3 box_low, vec3 box_high) {
    vec3 inverse =
        v3(sign_of(direction.x), sign_of(direction.y), sign_of(direction.z)) / max3(abs3(direction), splat3(1e-12f));
    vec3 low = (box_low - origin) * inverse, high = (box_high - origin) * inverse;
    return k_max(largest(min3(low, high)), 0.0f) <= smallest(max3(low, high));
}

KERNEL bool crosses_surface(SCENE_PARAM IN(path_vertex) vertex, IN(bsdf) b, vec3 direction) {
    return bsdf_transmits(SCENE_ARG b) && dot3(direction, vertex->surface.geometric_normal) < 0.0f;
}

KERNEL vec3 spawn_ray_origin(SCENE_PARAM IN(path_vertex) vertex, bool crosses, vec3 direction) {
    return crosses ? offset_origin_below(vertex->surface)
                   : offset_origin_above(SCENE_ARG vertex->surface, vertex->point, vertex->instance, direction);
}

/* True if light sampling has already counted the light behind this glass, so the path must not add it again. */
KERNEL bool nee_counts_light_behind(SCENE_PARAM IN(path_state) path, IN(path_vertex) vertex) {
    return HAS(FEATURE_TRANSPARENT_SHADOWS) && path->glass_nee != GLASS_NEE_NONE &&
           vertex->caustic_role != CAUSTIC_CASTER &&
           (SCENE(parts)[vertex->point.triangle.w].filters & FILTER_TRANSPARENT) != 0u;
}

/* True if shadow rays from this vertex pass through glass. Those that glass itself transmits or reflects internally do
 * not, because BSDF sampling finds that light. */
KERNEL bool shadow_rays_pass_glass(IN(path_vertex) vertex, IN(bsdf) b, bool crosses) {
    return !(base_transmits(REF(b->base)) && (crosses || (vertex->medium != NONE && vertex->surface.is_backfacing)));
}

#endif
