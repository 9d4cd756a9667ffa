/* A clear coat: GGX reflection by a varnish of index 1.5, with a normal of its own. */
#ifndef KERNEL_MATERIAL_COAT_H
#define KERNEL_MATERIAL_COAT_H

#include "kernel/material/albedo.h"
#include "kernel/material/microfacet.h"

#define COAT_HEAD_ON 0.04f

STRUCT(coat_lobe) {
    facet_view facets;
    float weight;
    float albedo; /* the rest goes on to the layers beneath */
};

KERNEL float coat_reflectance(float cosine) { return lerp(COAT_HEAD_ON, 1.0f, schlick_rise(cosine)); }

KERNEL coat_lobe coat_from(SCENE_PARAM float amount, float roughness, vec3 normal, vec3 wo) {
    coat_lobe coat;
    coat.facets = facet_view_from(frame_around(normal), wo, roughness);
    vec2 albedo = reflection_albedo(SCENE_ARG coat.facets.wo.z, roughness);
    coat.weight = amount * lerp(1.0f, 1.0f / (albedo.x + albedo.y), COAT_HEAD_ON);
    coat.albedo = k_min(coat.weight * (COAT_HEAD_ON * albedo.x + albedo.y), 1.0f);
    return coat;
}

KERNEL bsdf_value coat_evaluate(coat_lobe coat, float chance, vec3 direction) {
    vec3 wi = into_frame(coat.facets.axes, direction);
    if (facets_are_smooth(coat.facets) || wi.z <= 0.0f) return no_value();
    vec3 h = unit(coat.facets.wo + wi);
    return facets_reflect(coat.facets, wi, h, splat3(coat.weight * coat_reflectance(dot3(wi, h))), chance);
}

KERNEL bsdf_sample coat_draw(coat_lobe coat, vec2 u) {
    vec3 wi = mirrored(coat.facets.wo, facets_draw(coat.facets, u));
    return facet_sample(coat.facets, wi, splat3(coat.albedo), SCATTER_GLOSSY);
}

#endif
