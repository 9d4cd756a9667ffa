/* Directional albedo of the microfacet lobes, from tables. It sets how much light reaches lower layers, and scales
 * lobes to make up for multiple scattering (Turquin, "Practical Multiple Scattering Compensation", 2019). */
#ifndef KERNEL_MATERIAL_ALBEDO_H
#define KERNEL_MATERIAL_ALBEDO_H

#include "kernel/material/fresnel.h"
#include "kernel/material/ggx.h"
#include "kernel/math/lookup.h"

/* The albedo of GGX reflection with Schlick's Fresnel is f0 * x + f90 * y. A smooth surface needs no table. */
KERNEL vec2 reflection_albedo(SCENE_PARAM float cosine, float roughness) {
    float rise = schlick_weight(cosine);
    if (square(roughness) < SMOOTH_ALPHA) return v2(1.0f - rise, rise);
    return lookup_pair(SCENE_ARG REFLECTION_TABLE, REFLECTION_STEPS, table_step_at(roughness, REFLECTION_STEPS),
                       table_step_at(k_sqrt(cosine), REFLECTION_STEPS));
}

/* The same for anisotropic GGX. The azimuth axis is sqrt(cosine to the tangent), for finer steps where it changes
 * fastest. */
KERNEL vec2 anisotropic_albedo(SCENE_PARAM vec3 wo, float roughness, float strength) {
    float along = k_sqrt(wo.x * wo.x / k_max(wo.x * wo.x + wo.y * wo.y, 1e-30f));
    table_step stack = table_step_at(strength, ANISOTROPIC_STRENGTHS),
               layer = table_step_at(k_sqrt(along), ANISOTROPIC_AZIMUTHS);
    table_step row = table_step_at(roughness, ANISOTROPIC_STEPS),
               column = table_step_at(k_sqrt(wo.z), ANISOTROPIC_STEPS);
    uint size = 2u * ANISOTROPIC_AZIMUTHS * ANISOTROPIC_STEPS * ANISOTROPIC_STEPS,
         at = ANISOTROPIC_TABLE + stack.index * size;
    return lerp2(lookup_stacked_pair(SCENE_ARG at, ANISOTROPIC_STEPS, layer, row, column),
                 lookup_stacked_pair(SCENE_ARG at + size, ANISOTROPIC_STEPS, layer, row, column), stack.weight);
}

/* Maps a relative index to the glass table's axis, from 0 to 1, with the finest steps near an index of 1. */
KERNEL float glass_table_position(float eta) {
    float contrast = k_sqrt(k_abs(eta - 1.0f) / (eta + 1.0f));
    return 0.5f + (eta < 1.0f ? -0.5f : 0.5f) * contrast;
}

KERNEL vec2 glass_albedo(SCENE_PARAM float cosine, float roughness, float eta) {
    return lookup_stacked_pair(SCENE_ARG GLASS_TABLE, GLASS_STEPS,
                               table_step_at(glass_table_position(eta), GLASS_INDICES),
                               table_step_at(roughness, GLASS_STEPS), table_step_at(k_sqrt(cosine), GLASS_STEPS));
}

KERNEL float sheen_albedo(SCENE_PARAM float cosine, float roughness) {
    table_step row = table_step_at(roughness, SHEEN_STEPS), column = table_step_at(k_sqrt(cosine), SHEEN_STEPS);
    uint at = SHEEN_TABLE + row.index * SHEEN_STEPS + column.index;
    vec2 pair = lerp2(four_table_values(SCENE_ARG at).xy, four_table_values(SCENE_ARG at + SHEEN_STEPS).xy, row.weight);
    return lerp(pair.x, pair.y, column.weight);
}

#endif
