/* The clearcoat lobe: GGX reflection at an index of 1.5, with its own normal. */
#ifndef KERNEL_MATERIAL_COAT_H
#define KERNEL_MATERIAL_COAT_H

#include "kernel/material/albedo.h"
#include "kernel/material/microfacet.h"

#define COAT_F0 0.04f

STRUCT(coat_lobe) {
    microfacet_lobe microfacet;
    float weight;
    float albedo; /* the rest goes on to the layers beneath */
};

KERNEL float coat_reflectance(float cosine) { return lerp(COAT_F0, 1.0f, schlick_weight(cosine)); }

KERNEL coat_lobe coat_from(SCENE_PARAM float amount, float roughness, vec3 normal, vec3 wo) {
    coat_lobe coat;
    coat.microfacet = microfacet_lobe_from(frame_around(normal), wo, roughness);
    vec2 albedo = reflection_albedo(SCENE_ARG coat.microfacet.wo.z, roughness);
    coat.weight = amount * lerp(1.0f, 1.0f / (albedo.x + albedo.y), COAT_F0);
    coat.albedo = k_min(coat.weight * (COAT_F0 * albedo.x + albedo.y), 1.0f);
    return coat;
}

KERNEL bsdf_value coat_evaluate(coat_lobe coat, float probability, vec3 direction) {
    vec3 wi = into_frame(coat.microfacet.axes, direction);
    if (microfacet_is_smooth(coat.microfacet) || wi.z <= 0.0f) return no_value();
    vec3 h = unit(coat.microfacet.wo + wi);
    return microfacet_reflection(coat.microfacet, wi, h, splat3(coat.weight * coat_reflectance(dot3(wi, h))),
                                 probability);
}

KERNEL bsdf_sample coat_sample(coat_lobe coat, vec2 u) {
    vec3 wi = mirrored(coat.microfacet.wo, microfacet_normal_sample(coat.microfacet, u));
    return microfacet_bsdf_sample(coat.microfacet, wi, splat3(coat.albedo), SCATTER_GLOSSY);
}

#endif
