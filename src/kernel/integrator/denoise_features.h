/* What a denoiser is told of a sample: an albedo and a normal, in ten bits a channel. They look through mirrors and
 * clear glass, as far as the first surface that blurs what it shows. */
#ifndef KERNEL_INTEGRATOR_DENOISE_FEATURES_H
#define KERNEL_INTEGRATOR_DENOISE_FEATURES_H

#include "kernel/channels.h"
#include "kernel/integrator/path.h"

#define GUIDES_ARE_SETTLED 0x80000000u

/* Above this pdf a lobe is sharp enough to look through. */
#define MIRROR_PDF 100.0f

KERNEL uint guide_bits(vec3 value) {
    vec3 steps = min3(max3(value, splat3(0.0f)), splat3(1.0f)) * GUIDE_STEPS + 0.5f;
    return to_uint(to_int(steps.x)) | to_uint(to_int(steps.y)) << 10u | to_uint(to_int(steps.z)) << 20u;
}

KERNEL bool guides_are_open(SCENE_PARAM IN(path_state) path) {
    return HAS(FEATURE_GUIDES) && (path->guides.x & GUIDES_ARE_SETTLED) == 0u;
}

/* The sky and particles have a normal of zero. */
KERNEL void note_guides(SCENE_PARAM INOUT(path_state) path, vec3 albedo, vec3 normal) {
    if (guides_are_open(SCENE_ARG path))
        path->guides = u2(guide_bits(path->secondary_terminated ? albedo : path->throughput * albedo),
                          guide_bits(normal * 0.5f + 0.5f));
}

KERNEL void settle_guides(SCENE_PARAM INOUT(path_state) path, bsdf_sample next) {
    if (HAS(FEATURE_GUIDES) && (next.kind == SCATTER_DIFFUSE || (next.pdf > 0.0f && next.pdf < MIRROR_PDF)))
        path->guides.x |= GUIDES_ARE_SETTLED;
}

#endif
