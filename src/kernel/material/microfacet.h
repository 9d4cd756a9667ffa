/* What the GGX lobes share: the shading frame, visible normal sampling and microfacet reflection. */
#ifndef KERNEL_MATERIAL_MICROFACET_H
#define KERNEL_MATERIAL_MICROFACET_H

#include "kernel/material/ggx.h"
#include "kernel/material/scatter.h"
#include "kernel/math/frame.h"

STRUCT(microfacet_lobe) {
    frame axes; /* around the normal from ensure_valid_reflection */
    vec3 wo;    /* in that frame */
    vec2 alpha;
};

/* Tilts a shading normal just enough to keep the mirror direction above the geometric surface (Keller et al., "The Iray
 * Light Transport Simulation and Rendering System", 2017). */
KERNEL vec3 ensure_valid_reflection(vec3 normal, vec3 geometric_normal, vec3 wo) {
    vec3 mirror = mirrored(wo, normal);
    float minimum = k_min(0.5f * dot3(wo, geometric_normal), 0.01f), height = dot3(mirror, geometric_normal);
    if (height >= minimum && dot3(wo, normal) > 0.0f) return normal;
    return unit_or(wo + unit_or(geometric_normal * k_max(minimum - height, 0.0f) + mirror, geometric_normal),
                   geometric_normal);
}

KERNEL microfacet_lobe microfacet_lobe_from(frame axes, vec3 wo, float roughness) {
    microfacet_lobe view;
    view.axes = axes;
    view.wo = into_frame(axes, wo);
    view.wo.z = k_max(view.wo.z, 1e-6f);
    view.alpha = v2(square(roughness), square(roughness));
    return view;
}

KERNEL bool microfacet_is_smooth(microfacet_lobe view) { return view.alpha.x < SMOOTH_ALPHA; }

KERNEL vec3 microfacet_normal_sample(microfacet_lobe view, vec2 u) {
    return microfacet_is_smooth(view) ? v3(0.0f, 0.0f, 1.0f) : ggx_sample_visible(view.alpha, view.wo, u);
}

/* Evaluates reflection into `wi` with half vector `h`. `probability` is that of sampling this lobe. */
KERNEL bsdf_value microfacet_reflection(microfacet_lobe view, vec3 wi, vec3 h, vec3 reflectance, float probability) {
    return scaled_value(reflectance, probability, 0.25f * ggx_visible_density(view.alpha, view.wo, h),
                        ggx_shadowing(view.alpha, view.wo, wi));
}

/* Makes a BSDF sample of local direction `wi`. `weight` is used if the lobe is smooth. The wrong side gets weight 0. */
KERNEL bsdf_sample microfacet_bsdf_sample(microfacet_lobe view, vec3 wi, vec3 weight, uint kind) {
    bool on_its_side = kind == SCATTER_GLOSSY ? wi.z > 0.0f : wi.z < 0.0f;
    bsdf_sample result;
    result.direction = unit(out_of_frame(view.axes, wi));
    result.weight = weight * to_float(on_its_side);
    result.pdf = on_its_side && !microfacet_is_smooth(view) ? PDF_NOT_EVALUATED : 0.0f;
    result.kind = kind;
    return result;
}

#endif
