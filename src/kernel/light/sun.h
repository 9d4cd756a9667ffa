/* Suns: distant lights, either delta lights or discs. */
#ifndef KERNEL_LIGHT_SUN_H
#define KERNEL_LIGHT_SUN_H

#include "kernel/light/sample.h"
#include "kernel/math/frame.h"
#include "kernel/sample/warp.h"
#include "kernel/view.h"

#define SUN(index) SCENE(suns)[index]

/* The radiance at 1 - cos(angle) from a sun's centre, with linear limb darkening. */
KERNEL vec3 sun_radiance(SCENE_PARAM uint sun, float one_minus_cos) {
    float rim = SUN(sun).cone_one_minus_cos * (2.0f - SUN(sun).cone_one_minus_cos), darkening = SUN(sun).limb_darkening;
    float share = 1.0f - darkening * (1.0f - safe_sqrt(1.0f - one_minus_cos * (2.0f - one_minus_cos) / rim));
    return SUN(sun).irradiance.xyz * (share / (PI * rim * (1.0f - darkening * (1.0f / 3.0f))));
}

KERNEL light_sample sun_sample(SCENE_PARAM float which, vec2 u) {
    uint sun = 0u;
    for (; sun + 1u < JOB.sun_count && which >= SUN(sun).pmf; sun++) which -= SUN(sun).pmf;
    light_sample result = infinite_light_sample(SUN(sun).toward.xyz, SUN(sun).irradiance.xyz, SUN(sun).pmf, false);
    if (HAS(FEATURE_AREA_LIGHTS) && SUN(sun).cone_one_minus_cos > 0.0f) {
        float one_minus_cos = u.x * SUN(sun).cone_one_minus_cos;
        result = infinite_light_sample(out_of_frame(frame_around(result.direction), cone_direction(one_minus_cos, u.y)),
                                       sun_radiance(SCENE_ARG sun, one_minus_cos),
                                       result.pdf * cone_pdf(SUN(sun).cone_one_minus_cos), true);
    }
    result.illuminant = SUN(sun).illuminant;
    return HAS(FEATURE_AREA_LIGHTS) && (SUN(sun).flags & LIGHT_SHADOWLESS) != 0u ? without_shadow(result) : result;
}

#endif
