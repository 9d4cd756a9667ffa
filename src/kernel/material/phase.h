/* The Henyey-Greenstein phase function (1941), for scattering in volumes. */
#ifndef KERNEL_MATERIAL_PHASE_H
#define KERNEL_MATERIAL_PHASE_H

#include "kernel/material/scatter.h"
#include "kernel/math/frame.h"
#include "kernel/sample/warp.h"

#define PARTICLE_NONE 0u
#define PARTICLE_SUBSURFACE 1u /* under a surface, where no light can be sampled */
#define PARTICLE_FOG 2u

STRUCT(phase_lobe) {
    vec3 forward;
    float anisotropy;
    uint particle;
};

KERNEL bsdf_value phase_evaluate(phase_lobe lobe, vec3 direction) {
    vec3 gap = direction - lobe.forward * lobe.anisotropy;
    float squared = dot3(gap, gap);
    return scaled_value(splat3(1.0f), 1.0f,
                        0.25f * INVERSE_PI * (1.0f - square(lobe.anisotropy)) / (squared * k_sqrt(squared)), 1.0f);
}

/* Samples the phase function exactly. The inverse CDF is arranged to stay valid at g = 0. */
KERNEL bsdf_sample phase_sample(phase_lobe lobe, vec2 u) {
    float g = lobe.anisotropy, lean = 1.0f + g - 2.0f * g * u.x;
    float one_minus_cos = k_min(2.0f * square(1.0f - g) * u.x * (1.0f + g - g * u.x) / square(lean), 2.0f);
    bsdf_sample result =
        unevaluated_sample(unit(out_of_frame(frame_around(lobe.forward), cone_direction(one_minus_cos, u.y))));
    result.weight = splat3(1.0f);
    result.pdf = lobe.particle == PARTICLE_FOG ? phase_evaluate(lobe, result.direction).pdf : 0.0f;
    return result;
}

#endif
