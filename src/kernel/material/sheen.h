/* The sheen of cloth: Conty Estevez and Kulla, "Production Friendly Microfacet Sheen BRDF", 2017. It is sampled
 * uniformly. Directions are in the surface's frame. */
#ifndef KERNEL_MATERIAL_SHEEN_H
#define KERNEL_MATERIAL_SHEEN_H

#include "kernel/material/scatter.h"
#include "kernel/math/elementary.h"

/* The minimum roughness. Below it the lobe is too narrow for uniform sampling. */
#define MIN_SHEEN_ROUGHNESS 0.07f

KERNEL float sheen_alpha(float roughness) { return square(k_max(roughness, MIN_SHEEN_ROUGHNESS)); }

/* The paper's fit to the logarithm of Smith's lambda, for cosines up to a half. */
KERNEL float sheen_log_lambda(float alpha, float cosine) {
    float smoothness = square(1.0f - alpha);
    vec4 fit =
        lerp4(v4(21.5473f, 3.82987f, 0.19823f, -1.97760f), v4(25.3245f, 3.32435f, 0.16801f, -1.27393f), smoothness);
    return fit.x / (1.0f + fit.y * k_pow(cosine, fit.z)) + fit.w * cosine + lerp(-4.32054f, -4.85967f, smoothness);
}

KERNEL float sheen_lambda(float alpha, float cosine) {
    float low = sheen_log_lambda(alpha, k_min(cosine, 1.0f - cosine));
    return k_exp(cosine < 0.5f ? low : 2.0f * sheen_log_lambda(alpha, 0.5f) - low);
}

/* The BRDF of white sheen, times the cosine. `wi` must be above the surface. */
KERNEL float sheen_brdf_cosine(float alpha, vec3 wo, vec3 wi) {
    vec3 h = wo + wi;
    float squared_sine = (h.x * h.x + h.y * h.y) / dot3(h, h);
    float distribution = (2.0f + 1.0f / alpha) * k_pow(squared_sine, 0.5f / alpha) * (0.5f * INVERSE_PI);
    return distribution / (4.0f * wo.z * (1.0f + sheen_lambda(alpha, wo.z) + sheen_lambda(alpha, wi.z)));
}

STRUCT(sheen_lobe) {
    vec3 color;
    float alpha;
};

KERNEL bsdf_value sheen_evaluate(sheen_lobe sheen, float probability, vec3 wo, vec3 wi) {
    if (wi.z <= 0.0f) return no_value();
    return scaled_value(sheen.color * sheen_brdf_cosine(sheen.alpha, wo, wi), probability * (0.5f * INVERSE_PI), 1.0f,
                        1.0f);
}

#endif
