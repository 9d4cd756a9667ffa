/* Selftests of random numbers, elementary functions and warps. */
#ifndef KERNEL_PIPELINE_SELFTEST_NUMBERS_H
#define KERNEL_PIPELINE_SELFTEST_NUMBERS_H

#include "kernel/math/frame.h"
#include "kernel/pipeline/selftest/case.h"
#include "kernel/sample/sampler.h"
#include "kernel/sample/warp.h"

KERNEL selftest_results selftest_random_numbers(SCENE_PARAM selftest_inputs given) {
    uvec4 bits = hash4(float_bits4(given.a));
    sampler_state state = sampler_start(bits.x, bits.y, bits.z >> 12u);
    uint key = sampler_stratified_key(SCENE_ARG state, bits.w);
    selftest_results results =
        results_of(sampler_get_4d(SCENE_ARG state, bits.w), pcg_numbers(bits.x), splat4(key_number(key, bits.y)));
    results.choices = u4(state.pixel_key, state.reversed_index, key, sampler_key(state, bits.w));
    return results;
}

KERNEL selftest_results selftest_numbers(SCENE_PARAM uint selftest, selftest_inputs given) {
    vec4 a = given.a, b = given.b;
    switch (selftest) {
    case SELFTEST_RANDOM: return selftest_random_numbers(SCENE_ARG given);
    case SELFTEST_CIRCLE: return ONE_RESULT(circle_point(a.x).xyxy);
    case SELFTEST_ATAN2: return ONE_RESULT(splat4(atan2_turns(a.x, a.y)));
    case SELFTEST_EXP2: return ONE_RESULT(splat4(k_exp2(a.x)));
    case SELFTEST_LOG2: return TWO_RESULTS(splat4(k_log2(a.x)), splat4(k_log2(b.x)));
    case SELFTEST_POW: return ONE_RESULT(splat4(k_pow(a.x, b.x)));
    case SELFTEST_FRAME: return TWO_RESULTS(frame_around(a.xyz).x.xyzz, frame_around(a.xyz).y.xyzz);
    default:
        return results_of(sample_cosine(a.xy).xyzz, cone_direction(a.z, a.w).xyzz,
                          with_w(sample_triangle(b.xy), sphere_one_minus_cos(b.z)));
    }
}

#endif
