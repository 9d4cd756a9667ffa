/* Selftests of Fresnel terms, BSDFs and the phase function. The surface normal is +Z. */
#ifndef KERNEL_PIPELINE_SELFTEST_SCATTERING_H
#define KERNEL_PIPELINE_SELFTEST_SCATTERING_H

#include "kernel/material/inputs.h"
#include "kernel/pipeline/selftest/case.h"

KERNEL selftest_results selftest_bsdf(SCENE_PARAM bool is_sampling, selftest_inputs given) {
    shading_inputs inputs = factors_of(SCENE_ARG given.picks.x);
    inputs.normal = inputs.coat_normal = v3(0.0f, 0.0f, 1.0f);
    inputs.anisotropy_tangent = v3(1.0f, 0.0f, 0.0f);
    if (inputs.transmission > 0.0f && given.a.w < 0.75f) inputs.eta = given.a.w < 0.5f ? inputs.ior : 1.0f / inputs.ior;
    bsdf b = bsdf_from(SCENE_ARG REF(inputs), inputs.normal, given.a.xyz);
    if (bsdf_is_black(SCENE_ARG REF(b))) return ONE_RESULT(NO_RESULT);
    if (!is_sampling) {
        bsdf_value found = bsdf_evaluate(SCENE_ARG REF(b), given.b.xyz);
        return ONE_RESULT(with_w(found.value, found.pdf));
    }
    bsdf_sample sampled = sample_bsdf(SCENE_ARG REF(b), given.b);
    selftest_results results = TWO_RESULTS(sampled.direction.xyzz, with_w(sampled.weight, sampled.pdf));
    results.choices.x = sampled.kind;
    return results;
}

KERNEL selftest_results selftest_phase(selftest_inputs given) {
    phase_lobe lobe;
    lobe.forward = given.a.xyz;
    lobe.anisotropy = given.a.w;
    lobe.particle = PARTICLE_FOG;
    return ONE_RESULT(with_w(phase_sample(lobe, given.c.xy).direction, phase_evaluate(lobe, given.b.xyz).pdf));
}

KERNEL selftest_results selftest_scattering(SCENE_PARAM uint selftest, selftest_inputs given) {
    vec4 a = given.a, b = given.b, c = given.c;
    switch (selftest) {
    case SELFTEST_FRESNEL:
        return TWO_RESULTS(with_w(refracted(a.xyz, v3(0.0f, 0.0f, 1.0f), a.w), fresnel_dielectric(a.z, a.w)),
                           splat4(schlick_weight(a.z)));
    case SELFTEST_THIN_FILM: return ONE_RESULT(thin_film_reflectance(SCENE_ARG a.z, b.w, b.xyz, a.w).xyzz);
    case SELFTEST_GGX:
        return TWO_RESULTS(splat4(ggx_visible_density(c.xy, a.xyz, b.xyz)), splat4(ggx_shadowing(c.xy, a.xyz, b.xyz)));
    case SELFTEST_GGX_SAMPLE: return ONE_RESULT(ggx_sample_visible(c.xy, a.xyz, b.xy).xyzz);
    case SELFTEST_PHASE: return selftest_phase(given);
    default:
        return HAS(FEATURE_FINISHES) ? selftest_bsdf(SCENE_ARG selftest == SELFTEST_BSDF_SAMPLE, given)
                                     : ONE_RESULT(NO_RESULT);
    }
}

#endif
