/* Free-flight sampling in a homogeneous medium. One channel, chosen by the path's throughput, samples the distance, and
 * the weight combines all three channels' pdfs (Wilkie et al., "Hero Wavelength Spectral Sampling", 2014). */
#ifndef KERNEL_VOLUME_FREE_FLIGHT_H
#define KERNEL_VOLUME_FREE_FLIGHT_H

#include "kernel/material/media.h"
#include "kernel/sample/warp.h"

KERNEL bool medium_scatters(SCENE_PARAM uint medium) {
    return HAS(FEATURE_SCATTERING) && medium != NONE && MEDIUM(medium).albedo.w > 0.0f;
}

KERNEL float free_flight_sample(SCENE_PARAM uint medium, vec3 throughput, vec2 u) {
    vec4 extinction = MEDIUM(medium).extinction;
    float rate = LANE(extinction, choose_lane(with_w(throughput, 0.0f), u.y).lane);
    return rate > 1e-25f ? -k_log2(1.0f - u.x) / rate : FAR;
}

/* The throughput's factor for a path that travels `distance` without scattering. */
KERNEL vec3 free_flight_weight(SCENE_PARAM uint medium, vec3 throughput, float distance) {
    vec3 passing = medium_transmittance(SCENE_ARG medium, distance);
    return passing * (average(throughput) / k_max(average(throughput * passing), 1e-30f));
}

/* The throughput's factor for a path that scatters at `distance`. */
KERNEL vec3 collision_weight(SCENE_PARAM uint medium, vec3 throughput, float distance) {
    vec3 density = MEDIUM(medium).extinction.xyz * medium_transmittance(SCENE_ARG medium, distance);
    return MEDIUM(medium).albedo.xyz * density * (average(throughput) / k_max(average(throughput * density), 1e-37f));
}

#endif
