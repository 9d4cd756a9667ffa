/* The base lobes of the BSDF, under the coat and the sheen.
 *
 * Diffuse is Lambertian. Specular is GGX reflection with Schlick's Fresnel, for the metal and the opaque dielectric
 * together. Thin is that lobe mirrored through a thin wall. Glass is a GGX interface with exact Fresnel terms (Walter
 * et al., "Microfacet Models for Refraction through Rough Surfaces", 2007). */
#ifndef KERNEL_MATERIAL_BASE_H
#define KERNEL_MATERIAL_BASE_H

#include "kernel/material/fresnel.h"
#include "kernel/material/microfacet.h"
#include "kernel/sample/warp.h"

#define LOBE_DIFFUSE 0u
#define LOBE_SPECULAR 1u
#define LOBE_THIN 2u
#define LOBE_GLASS 3u

/* Each lobe's colour includes its weight. */
STRUCT(base_lobes) {
    microfacet_lobe microfacet;
    vec3 normal;        /* before ensure_valid_reflection; for the diffuse lobe */
    vec4 probabilities; /* of sampling each lobe; all 0 on a black surface */
    vec3 diffuse;
    reflectance_curve specular, glass;
    vec3 transmitted; /* through the thin wall or the glass */
    float glass_weight, eta;
};

KERNEL bool base_transmits(IN(base_lobes) b) { return b->probabilities.z + b->probabilities.w > 0.0f; }

/* Exact dielectric Fresnel, remapped to run from the material's f0 to its f90. Total internal reflection stays 1. */
KERNEL vec3 glass_reflectance(IN(base_lobes) b, float cosine) {
    float exact = fresnel_dielectric(cosine, b->eta), plain = f0_from_eta(b->eta);
    if (exact >= 1.0f) return splat3(1.0f);
    return max3(lerp3(b->glass.f0, b->glass.f90, (exact - plain) / (1.0f - plain)), splat3(0.0f));
}

KERNEL bsdf_value base_reflection(IN(base_lobes) b, vec3 wi) {
    vec3 h = unit(b->microfacet.wo + v3(wi.x, wi.y, k_abs(wi.z)));
    float cosine = dot3(b->microfacet.wo, h);
    vec3 value = wi.z > 0.0f ? fresnel_schlick(b->specular, cosine) : b->transmitted;
    float probability = wi.z > 0.0f ? b->probabilities.y : b->probabilities.z;
    if (b->probabilities.w > 0.0f) {
        vec3 reflectance = glass_reflectance(b, cosine);
        value += reflectance * b->glass_weight;
        probability += largest(reflectance) * b->probabilities.w;
    }
    return microfacet_reflection(b->microfacet, wi, h, value, probability);
}

KERNEL bsdf_value base_refraction(IN(base_lobes) b, vec3 wi) {
    vec3 wo = b->microfacet.wo, across = wi * b->eta + wo;
    float squared = dot3(across, across);
    vec3 h = across * ((across.z < 0.0f ? -1.0f : 1.0f) / k_sqrt(squared));
    float out_cosine = dot3(wo, h), in_cosine = -dot3(wi, h);
    if (!(out_cosine > 0.0f && in_cosine > 0.0f)) return no_value();
    float passing = 1.0f - largest(glass_reflectance(b, out_cosine));
    float density = ggx_visible_density(b->microfacet.alpha, wo, h) * out_cosine * in_cosine * square(b->eta) / squared;
    return scaled_value(b->transmitted, b->probabilities.w, passing * density,
                        ggx_shadowing(b->microfacet.alpha, wo, wi));
}

KERNEL bsdf_value lambert_value(vec3 color, float probability, vec3 normal, vec3 direction) {
    return scaled_value(color, probability, k_max(dot3(normal, direction), 0.0f) * INVERSE_PI, 1.0f);
}

KERNEL bsdf_value base_evaluate(IN(base_lobes) b, vec3 direction) {
    bsdf_value diffuse = lambert_value(b->diffuse, b->probabilities.x, b->normal, direction);
    if (microfacet_is_smooth(b->microfacet)) return diffuse;
    vec3 wi = into_frame(b->microfacet.axes, direction);
    if (wi.z <= 0.0f && !base_transmits(b)) return diffuse;
    return summed_value(diffuse,
                        wi.z <= 0.0f && b->probabilities.w > 0.0f ? base_refraction(b, wi) : base_reflection(b, wi));
}

/* Samples one base lobe. At least one must have a positive probability. */
KERNEL bsdf_sample base_sample(IN(base_lobes) b, vec4 u) {
    uint lobe = choose_lane(b->probabilities, u.z).lane;
    if (lobe == LOBE_DIFFUSE) return unevaluated_sample(out_of_frame(frame_around(b->normal), sample_cosine(u.xy)));

    vec3 wo = b->microfacet.wo, h = microfacet_normal_sample(b->microfacet, u.xy), wi = mirrored(wo, h);
    vec3 weight = lobe == LOBE_SPECULAR ? fresnel_schlick(b->specular, dot3(wo, h)) : b->transmitted;
    uint kind = lobe == LOBE_THIN ? SCATTER_TRANSMISSION : SCATTER_GLOSSY;
    if (lobe == LOBE_THIN) wi.z = -wi.z;
    if (lobe == LOBE_GLASS) {
        vec3 reflectance = glass_reflectance(b, dot3(wo, h));
        if (u.w < largest(reflectance)) {
            weight = reflectance * (b->glass_weight / largest(reflectance));
        } else {
            wi = refracted(wo, h, b->eta);
            kind = SCATTER_TRANSMISSION;
        }
    }
    return microfacet_bsdf_sample(b->microfacet, wi, weight * (1.0f / LANE(b->probabilities, lobe)), kind);
}

#endif
