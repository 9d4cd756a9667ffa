/* Kernel functions one at a time, so that `rutile verify` can compare devices. A case's words are its inputs, and then
 * its results. */
#ifndef KERNEL_PIPELINE_TRIALS_H
#define KERNEL_PIPELINE_TRIALS_H

#include "kernel/pipeline/launch.h"
#include "kernel/sample/sampler.h"

#define TRIAL_SAMPLER 0u

#define CASE_WORD(word) SCENE(slots)[TRIAL_WORDS * number + (word)]

KERNEL void run_trial(SCENE_PARAM uint trial, uint number) {
    uvec4 first = CASE_WORD(0u);
    if (trial == TRIAL_SAMPLER) CASE_WORD(0u) = float_bits4(sampler_draw(SCENE_ARG sampler_start(first.x, first.y, first.z), first.w));
}

#endif
