/* The GGX distribution of microfacets, with Smith's height-correlated masking (Heitz, "Understanding the
 * Masking-Shadowing Function in Microfacet-Based BRDFs", 2014). Directions are in the surface's frame. */
#ifndef KERNEL_MATERIAL_GGX_H
#define KERNEL_MATERIAL_GGX_H

#include "kernel/math/elementary.h"

/* A surface with a smaller alpha is perfectly specular. */
#define SMOOTH_ALPHA 1e-4f

/* The two alphas of KHR_materials_anisotropy; x is the rougher. y has a floor, so that the lobe can be evaluated. */
KERNEL vec2 anisotropic_alpha(float roughness, float strength) {
    float alpha = k_max(square(roughness), 10.0f * SMOOTH_ALPHA);
    return v2(lerp(alpha, 1.0f, square(strength)), alpha);
}

KERNEL vec3 ggx_stretch(vec2 alpha, vec3 w) { return w * v3(alpha.x, alpha.y, 1.0f); }

/* The pdf of the visible normal `h` (the VNDF), divided by dot(wo, h). */
KERNEL float ggx_visible_density(vec2 alpha, vec3 wo, vec3 h) {
    float area = alpha.x * alpha.y;
    vec3 squeezed = h * v3(alpha.y, alpha.x, area);
    return (2.0f * INVERSE_PI) * area * square(area / dot3(squeezed, squeezed)) /
           (wo.z + length3(ggx_stretch(alpha, wo)));
}

/* G2 / G1: the probability that a microfacet visible from `wo` is also visible from `wi`, which may be on either
 * side. */
KERNEL float ggx_shadowing(vec2 alpha, vec3 wo, vec3 wi) {
    float out_length = length3(ggx_stretch(alpha, wo)), in_length = length3(ggx_stretch(alpha, wi));
    float in_cosine = k_abs(wi.z);
    return in_cosine * (wo.z + out_length) / (out_length * in_cosine + in_length * wo.z);
}

/* Samples a visible normal (Dupuy and Benyoub, "Sampling Visible GGX Normals with Spherical Caps", 2023). */
KERNEL vec3 ggx_sample_visible(vec2 alpha, vec3 wo, vec2 u) {
    vec3 view = unit(ggx_stretch(alpha, wo));
    float height = (1.0f - u.x) * (1.0f + view.z);
    vec2 around = circle_point(u.y) * safe_sqrt(1.0f - square(height - view.z));
    return unit(ggx_stretch(alpha, v3(around.x + view.x, around.y + view.y, height)));
}

#endif
