/* The lobes that every material has, under its coat and sheen.
 *
 * Diffuse is Lambert's. Specular is GGX reflection under Schlick's curve, for the metal and the opaque dielectric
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

/* Colours include each lobe's weight. */
STRUCT(base_lobes) {
    facet_view facets;
    vec3 normal;  /* unbent, for the diffuse lobe */
    vec4 chances; /* of sampling each lobe; all 0 on a black surface */
    vec3 diffuse;
    reflectance_curve specular, glass;
    vec3 transmitted; /* through the thin wall or the glass */
    float glass_weight, eta;
};

KERNEL bool base_transmits(IN(base_lobes) b) { return b->chances.z + b->chances.w > 0.0f; }

/* The exact curve, stretched between the material's own ends. Total reflection stays total. */
KERNEL vec3 glass_reflectance(IN(base_lobes) b, float cosine) {
    float exact = dielectric_reflectance(cosine, b->eta), plain = head_on_reflectance(b->eta);
    if (exact >= 1.0f) return splat3(1.0f);
    return max3(lerp3(b->glass.head_on, b->glass.grazing, (exact - plain) / (1.0f - plain)), splat3(0.0f));
}

KERNEL bsdf_value base_reflection(IN(base_lobes) b, vec3 wi) {
    vec3 h = unit(b->facets.wo + v3(wi.x, wi.y, k_abs(wi.z)));
    float cosine = dot3(b->facets.wo, h);
    vec3 value = wi.z > 0.0f ? schlick_reflectance(b->specular, cosine) : b->transmitted;
    float chance = wi.z > 0.0f ? b->chances.y : b->chances.z;
    if (b->chances.w > 0.0f) {
        vec3 reflectance = glass_reflectance(b, cosine);
        value += reflectance * b->glass_weight;
        chance += largest(reflectance) * b->chances.w;
    }
    return facets_reflect(b->facets, wi, h, value, chance);
}

KERNEL bsdf_value base_refraction(IN(base_lobes) b, vec3 wi) {
    vec3 wo = b->facets.wo, across = wi * b->eta + wo;
    float squared = dot3(across, across);
    vec3 h = across * ((across.z < 0.0f ? -1.0f : 1.0f) / k_sqrt(squared));
    float out_cosine = dot3(wo, h), in_cosine = -dot3(wi, h);
    if (!(out_cosine > 0.0f && in_cosine > 0.0f)) return no_value();
    float passing = 1.0f - largest(glass_reflectance(b, out_cosine));
    float density = ggx_visible_density(b->facets.alpha, wo, h) * out_cosine * in_cosine * square(b->eta) / squared;
    return scaled_value(b->transmitted, b->chances.w, passing * density, ggx_unshadowed(b->facets.alpha, wo, wi));
}

KERNEL bsdf_value lambert_value(vec3 color, float chance, vec3 normal, vec3 direction) {
    return scaled_value(color, chance, k_max(dot3(normal, direction), 0.0f) * INVERSE_PI, 1.0f);
}

KERNEL bsdf_value base_evaluate(IN(base_lobes) b, vec3 direction) {
    bsdf_value diffuse = lambert_value(b->diffuse, b->chances.x, b->normal, direction);
    if (facets_are_smooth(b->facets)) return diffuse;
    vec3 wi = into_frame(b->facets.axes, direction);
    if (wi.z <= 0.0f && !base_transmits(b)) return diffuse;
    return summed_value(diffuse, wi.z <= 0.0f && b->chances.w > 0.0f ? base_refraction(b, wi) : base_reflection(b, wi));
}

/* Some lobe has a chance. */
KERNEL bsdf_sample base_draw(IN(base_lobes) b, vec4 u) {
    uint lobe = choose_lane(b->chances, u.z).lane;
    if (lobe == LOBE_DIFFUSE) return diffuse_sample(out_of_frame(frame_around(b->normal), sample_cosine(u.xy)));

    vec3 wo = b->facets.wo, h = facets_draw(b->facets, u.xy), wi = mirrored(wo, h);
    vec3 weight = lobe == LOBE_SPECULAR ? schlick_reflectance(b->specular, dot3(wo, h)) : b->transmitted;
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
    return facet_sample(b->facets, wi, weight * (1.0f / LANE(b->chances, lobe)), kind);
}

#endif
