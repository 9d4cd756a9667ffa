/* Selftests: run single kernel functions on given inputs, so that `rutile verify` can compare a GPU with the CPU.
 * verify/budgets.c lists the inputs.
 *
 * Those from SELFTEST_BSDF on need a job with all features. The others compile much faster without them. */
#ifndef KERNEL_PIPELINE_SELFTEST_H
#define KERNEL_PIPELINE_SELFTEST_H

#include "kernel/pipeline/selftest/layout.h"
#include "kernel/pipeline/selftest/numbers.h"
#include "kernel/pipeline/selftest/optics.h"
#include "kernel/pipeline/selftest/scattering.h"
#include "kernel/pipeline/selftest/scene.h"

#define CASE_WORD(word) SCENE(slots)[SELFTEST_WORDS * number + (word)]

KERNEL selftest_results run_selftest_case(SCENE_PARAM uint selftest, selftest_inputs given) {
    if (selftest < SELFTEST_FRESNEL) return selftest_numbers(SCENE_ARG selftest, given);
    if (selftest < SELFTEST_DISPERSION) return selftest_scattering(SCENE_ARG selftest, given);
    if (!HAS(FEATURE_SPECTRAL)) return ONE_RESULT(NO_RESULT);
    return selftest < SELFTEST_CAMERA ? selftest_optics(SCENE_ARG selftest, given)
                                      : selftest_scene(SCENE_ARG selftest, given);
}

KERNEL void run_selftest(SCENE_PARAM launch_data launch, uint number) {
    if (launch.selftest == SELFTEST_LAYOUT) {
        if (number == 0u) echo_fields(SCENE_ARG launch);
        return;
    }
    selftest_inputs given;
    given.a = bits_float4(CASE_WORD(0u));
    given.b = bits_float4(CASE_WORD(1u));
    given.c = bits_float4(CASE_WORD(2u));
    given.picks = CASE_WORD(3u);
    selftest_results results = run_selftest_case(SCENE_ARG launch.selftest, given);
    CASE_WORD(4u) = float_bits4(results.a);
    CASE_WORD(5u) = float_bits4(results.b);
    CASE_WORD(6u) = float_bits4(results.c);
    CASE_WORD(7u) = results.choices;
}

#endif
