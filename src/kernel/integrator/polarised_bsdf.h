/* The spectral, polarised BSDF of any surface but a gem's.
 *
 * Diffuse and sheen lobes depolarise. Specular lobes keep their unpolarised value, and polarise by Fresnel's equations
 * at the half vector. A conductor's value also follows its complex index at each wavelength. */
#ifndef KERNEL_INTEGRATOR_POLARISED_BSDF_H
#define KERNEL_INTEGRATOR_POLARISED_BSDF_H

#include "kernel/integrator/vertex.h"
#include "kernel/optics/facet.h"

STRUCT(polarised_bsdf) {
    color_factor factor;
    polarisation light;
};

KERNEL vec4 unit_mueller(vec4 mueller) {
    return mueller.w > 1e-12f ? mueller * (1.0f / mueller.w) : v4(0.0f, 1.0f, 0.0f, 1.0f);
}

KERNEL vec4 conductor_mueller(SCENE_PARAM uint conductor, uint band, float cosine) {
    return mueller_of_reflection(cosine, SPECTRUM(conductor, band).xy);
}

/* A conductor's exact Fresnel reflectance at the path's wavelengths, divided by Schlick's approximation. */
KERNEL vec3 conductor_correction(SCENE_PARAM IN(path_state) path, uint material, float cosine, vec4 stokes) {
    vec3 reflectances = splat3(0.0f);
    NO_UNROLL for (uint lane = 0u; lane < (path->secondary_terminated ? 1u : 3u); lane++) {
        float own =
            mueller_apply(conductor_mueller(SCENE_ARG MATERIAL(material).conductor, path_band(path, lane), cosine),
                          stokes)
                .w;
        reflectances = path->secondary_terminated ? splat3(own) : v3(reflectances.y, reflectances.z, own);
    }
    vec3 usual = fresnel_schlick(curve_between(MATERIAL(material).base_color.xyz, splat3(1.0f)), cosine);
    return reflectances / max3(rgb_to_spectrum(SCENE_ARG path, usual), splat3(1e-3f));
}

/* `value` is the RGB BSDF times the cosine, divided by `pdf`. If `pdf` is 0, it is a delta lobe's weight. */
KERNEL_NOINLINE polarised_bsdf polarised_bsdf_of(SCENE_PARAM IN(path_state) path, IN(path_vertex) vertex, IN(bsdf) b,
                                                 vec3 direction, vec3 value, float pdf) {
    vec3 diffuse = IS_PARTICLE(b) ? value : splat3(0.0f);
    if (!IS_PARTICLE(b) && pdf > 1e-30f)
        diffuse = min3(bsdf_diffuse_value(SCENE_ARG b, direction) * (1.0f / pdf), value);
    vec3 specular = value - diffuse;
    polarised_bsdf response;
    response.factor = color_factor_of(SCENE_ARG path, value);
    response.light = polarisation_from(splat3(0.0f), splat3(0.0f));
    if (IS_PARTICLE(b) || largest(specular) <= 1e-5f * largest(value)) return response;

    bool crosses = base_transmits(REF(b->base)) && dot3(direction, b->base.microfacet.axes.z) < 0.0f;
    float eta = b->base.eta > 0.0f ? b->base.eta : MATERIAL(vertex->material).ior;
    vec3 normal = b->base.normal;
    if (!crosses || b->base.eta > 0.0f) normal = unit_or(direction * (crosses ? eta : 1.0f) - path->direction, normal);
    float cosine = k_abs(dot3(normal, path->direction)), metallic = crosses ? 0.0f : vertex->metallic;
    vec3 across = s_direction(normal, path->direction);
    vec4 arriving = with_w(stokes_across(path->spectral.light, path->direction, across), 1.0f);
    vec4 mueller = mueller_of_reflection(cosine, real_number(eta));
    vec4 plain = mueller_apply(unit_mueller(crosses ? mueller_of_refraction(mueller) : mueller), arriving);

    uint conductor = metallic > 0.0f ? MATERIAL(vertex->material).conductor : 0u;
    mueller = v4(0.0f, -1.0f, 0.0f, 1.0f);
    vec3 of_metal = splat3(1.0f);
    if (conductor != 0u) {
        mueller = unit_mueller(conductor_mueller(
            SCENE_ARG conductor, path->secondary_terminated ? path->spectral.band : MIDDLE_BAND, cosine));
        of_metal = conductor_correction(SCENE_ARG path, vertex->material, cosine, arriving);
    }
    vec4 leaving = lerp4(plain, mueller_apply(mueller, arriving), metallic);
    response.factor = color_factor_from(specular * k_max(leaving.w, 0.0f) + diffuse,
                                        rgb_to_spectrum(SCENE_ARG path, specular) *
                                                max3(lerp3(splat3(plain.w), of_metal, metallic), splat3(0.0f)) +
                                            rgb_to_spectrum(SCENE_ARG path, diffuse));
    vec3 stokes = leaving.xyz * (average(specular) / k_max(average(response.factor.color), 1e-30f));
    response.light = polarisation_from(across, stokes * (1.0f / k_sqrt(k_max(dot3(stokes, stokes), 1.0f))));
    return response;
}

#endif
