/* The denoiser's auxiliary features: an albedo and a normal, packed in ten bits a channel. They are taken at the first
 * rough or diffuse surface, looking through mirrors and clear glass. */
#ifndef KERNEL_INTEGRATOR_DENOISE_FEATURES_H
#define KERNEL_INTEGRATOR_DENOISE_FEATURES_H

#include "kernel/channels.h"
#include "kernel/integrator/path.h"

#define DENOISE_FEATURES_FINAL 0x80000000u

/* A BSDF sample with a pdf above this counts as specular, so the features come from a later surface. */
#define MIRROR_PDF 100.0f

KERNEL uint pack_denoise_feature(vec3 value) {
    vec3 steps = min3(max3(value, splat3(0.0f)), splat3(1.0f)) * DENOISE_FEATURE_STEPS + 0.5f;
    return to_uint(to_int(steps.x)) | to_uint(to_int(steps.y)) << 10u | to_uint(to_int(steps.z)) << 20u;
}

KERNEL bool needs_denoise_features(SCENE_PARAM IN(path_state) path) {
    return HAS(FEATURE_DENOISING) && (path->denoise_features.x & DENOISE_FEATURES_FINAL) == 0u;
}

/* Records the features of this vertex, unless they are final. The sky and volumes have a zero normal. */
KERNEL void write_denoise_features(SCENE_PARAM INOUT(path_state) path, vec3 albedo, vec3 normal) {
    if (needs_denoise_features(SCENE_ARG path))
        path->denoise_features =
            u2(pack_denoise_feature(path->secondary_terminated ? albedo : path->throughput * albedo),
               pack_denoise_feature(normal * 0.5f + 0.5f));
}

/* Makes the features final if the sampled bounce is diffuse or rough. */
KERNEL void finalize_denoise_features(SCENE_PARAM INOUT(path_state) path, bsdf_sample next) {
    if (HAS(FEATURE_DENOISING) && (next.kind == SCATTER_DIFFUSE || (next.pdf > 0.0f && next.pdf < MIRROR_PDF)))
        path->denoise_features.x |= DENOISE_FEATURES_FINAL;
}

#endif
