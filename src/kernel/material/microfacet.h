/* A field of GGX microfacets, as one direction sees it. */
#ifndef KERNEL_MATERIAL_MICROFACET_H
#define KERNEL_MATERIAL_MICROFACET_H

#include "kernel/material/ggx.h"
#include "kernel/material/scatter.h"
#include "kernel/math/frame.h"

STRUCT(facet_view) {
    frame axes; /* about the shading normal, bent so that `wo` is above it */
    vec3 wo;    /* in that frame */
    vec2 alpha;
};

/* Tilts a shading normal just enough for the mirror direction to clear the true surface (Keller et al., "The Iray Light
 * Transport Simulation and Rendering System", 2017). */
KERNEL vec3 bent_normal(vec3 normal, vec3 plane_normal, vec3 wo) {
    vec3 mirror = mirrored(wo, normal);
    float least = k_min(0.5f * dot3(wo, plane_normal), 0.01f), height = dot3(mirror, plane_normal);
    if (height >= least && dot3(wo, normal) > 0.0f) return normal;
    return unit_or(wo + unit_or(plane_normal * k_max(least - height, 0.0f) + mirror, plane_normal), plane_normal);
}

KERNEL facet_view facet_view_from(frame axes, vec3 wo, float roughness) {
    facet_view view;
    view.axes = axes;
    view.wo = into_frame(axes, wo);
    view.wo.z = k_max(view.wo.z, 1e-6f);
    view.alpha = v2(square(roughness), square(roughness));
    return view;
}

KERNEL bool facets_are_smooth(facet_view view) { return view.alpha.x < SMOOTH_ALPHA; }

KERNEL vec3 facets_draw(facet_view view, vec2 u) {
    return facets_are_smooth(view) ? v3(0.0f, 0.0f, 1.0f) : ggx_sample_visible(view.alpha, view.wo, u);
}

/* Reflection into `wi` by the facets that face `h`. */
KERNEL bsdf_value facets_reflect(facet_view view, vec3 wi, vec3 h, vec3 reflectance, float chance) {
    return scaled_value(reflectance, chance, 0.25f * ggx_visible_density(view.alpha, view.wo, h),
                        ggx_unshadowed(view.alpha, view.wo, wi));
}

/* `weight` holds for a smooth surface. A direction on the wrong side of the surface is lost. */
KERNEL bsdf_sample facet_sample(facet_view view, vec3 wi, vec3 weight, uint kind) {
    bool on_its_side = kind == SCATTER_GLOSSY ? wi.z > 0.0f : wi.z < 0.0f;
    bsdf_sample result;
    result.direction = unit(out_of_frame(view.axes, wi));
    result.weight = weight * to_float(on_its_side);
    result.pdf = on_its_side && !facets_are_smooth(view) ? TO_BE_WEIGHED : 0.0f;
    result.kind = kind;
    return result;
}

#endif
