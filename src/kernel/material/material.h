/* A material's base colour, emission and opacity at a point. */
#ifndef KERNEL_MATERIAL_MATERIAL_H
#define KERNEL_MATERIAL_MATERIAL_H

#include "kernel/material/coat.h"
#include "kernel/texture/content.h"

#define MATERIAL(index) SCENE(materials)[index]
#define USES(material, feature) (HAS(feature) && (MATERIAL(material).features & (feature)) != 0u)

KERNEL uint material_of(SCENE_PARAM mesh_point point) { return SCENE(parts)[point.triangle.w].material; }

KERNEL vec4 base_color_at(SCENE_PARAM uint material, mesh_point point) {
    return MATERIAL(material).base_color * mesh_color(SCENE_ARG point) *
           texture_at(SCENE_ARG MATERIAL(material).base_color_texture, point, AS_COLOR);
}

KERNEL_NOINLINE vec3 emission_with_content(SCENE_PARAM uint material, mesh_point point, surface_point surface,
                                           vec3 emission) {
    uint first = MATERIAL(material).first_content;
    NO_UNROLL for (uint index = first; index < first + MATERIAL(material).content_count; index++) {
        if (!content_faces(SCENE_ARG index, surface)) continue;
        vec4 shown = content_shown(SCENE_ARG index, content_coordinates(SCENE_ARG index, point, surface));
        if (CONTENT(index).blend == BLEND_OVER) emission *= 1.0f - shown.w;
        if (CONTENT(index).blend == BLEND_EMIT) emission += shown.xyz * CONTENT(index).strength;
    }
    return emission;
}

/* The radiance emitted back along a ray of `direction`, less what the coat reflects. */
KERNEL vec3 emission_at(SCENE_PARAM uint material, mesh_point point, surface_point surface, vec3 direction) {
    vec3 emission = MATERIAL(material).emission.xyz *
                    texture_at(SCENE_ARG MATERIAL(material).emission_texture, point, AS_COLOR).xyz;
    if (USES(material, FEATURE_DECOR)) emission = emission_with_content(SCENE_ARG material, point, surface, emission);
    if (!USES(material, FEATURE_COAT)) return emission;
    float coat = MATERIAL(material).coat * texture_at(SCENE_ARG MATERIAL(material).coat_texture, point, AS_DATA).x;
    return emission * (1.0f - coat * coat_reflectance(k_abs(dot3(surface.geometric_normal, direction))));
}

/* The opacity from the alpha mode: the fraction of rays that the surface stops. */
KERNEL float coverage_at(SCENE_PARAM uint material, mesh_point point) {
    uint mode = MATERIAL(material).alpha_mode;
    if (mode == ALPHA_OPAQUE) return 1.0f;
    float alpha = base_color_at(SCENE_ARG material, point).w;
    return mode == ALPHA_BLEND ? alpha : to_float(alpha >= MATERIAL(material).alpha_cutoff);
}

/* The factor on the opacity from clip planes and cutouts. A cutout applies on both sides. */
KERNEL_NOINLINE float unclipped_fraction(SCENE_PARAM uint material, mesh_point point, surface_point surface) {
    UNROLL for (uint i = 0u; i < 2u; i++) if (dot3(MATERIAL(material).clips[i].xyz, surface.position) >
                                              MATERIAL(material).clips[i].w) return 0.0f;
    uint first = MATERIAL(material).first_content;
    float share = 1.0f;
    NO_UNROLL for (uint index = first; index < first + MATERIAL(material).content_count; index++) {
        if (CONTENT(index).cutout == ALPHA_OPAQUE) continue;
        float alpha = content_at(SCENE_ARG index, content_coordinates(SCENE_ARG index, point, surface)).w;
        share *= CONTENT(index).cutout == ALPHA_BLEND ? alpha : to_float(alpha >= MATERIAL(material).alpha_cutoff);
    }
    return share;
}

KERNEL bool is_null_surface(SCENE_PARAM uint material, surface_point surface) {
    return HAS(FEATURE_NULL_SURFACES) && (MATERIAL(material).null_surface_sides & side_of(surface)) != 0u;
}

#endif
