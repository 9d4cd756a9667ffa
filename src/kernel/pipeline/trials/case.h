/* The trials, and one case of them. */
#ifndef KERNEL_PIPELINE_TRIALS_CASE_H
#define KERNEL_PIPELINE_TRIALS_CASE_H

#include "kernel/pipeline/launch.h"

#define TRIAL_LAYOUT 0u
#define TRIAL_RANDOM 1u
#define TRIAL_CIRCLE 2u
#define TRIAL_ATAN2 3u
#define TRIAL_EXP2 4u
#define TRIAL_LOG2 5u
#define TRIAL_POW 6u
#define TRIAL_FRAME 7u
#define TRIAL_WARPS 8u
#define TRIAL_FRESNEL 9u
#define TRIAL_FILM 10u
#define TRIAL_GGX 11u
#define TRIAL_GGX_DRAW 12u
#define TRIAL_PHASE 13u
#define TRIAL_BSDF 14u
#define TRIAL_BSDF_DRAW 15u
#define TRIAL_DISPERSION 16u
#define TRIAL_ABSORPTION 17u
#define TRIAL_MUELLER 18u
#define TRIAL_STOKES 19u
#define TRIAL_EIGENMODES 20u
#define TRIAL_ISOTROPIC_FACET 21u
#define TRIAL_UNIAXIAL_FACET 22u
#define TRIAL_BIAXIAL_FACET 23u
#define TRIAL_CAMERA 24u
#define TRIAL_NOISE 25u
#define TRIAL_PATTERNS 26u
#define TRIAL_TEXTURE 27u
#define TRIAL_LETTERING 28u
#define TRIAL_STEAM 29u
#define TRIAL_SKY 30u
#define TRIAL_SKY_DRAW 31u
#define TRIAL_LIGHT_DRAW 32u
#define TRIAL_SKY_SAMPLE 33u
#define TRIAL_HIT 34u

/* A case's first words. `picks` has the index of one of the scene's materials, textures, media and optics. */
STRUCT(trial_inputs) {
    vec4 a, b, c;
    uvec4 picks;
};

/* The rest. Where `choices` differ, a case has taken another branch. */
STRUCT(trial_results) {
    vec4 a, b, c;
    uvec4 choices;
};

KERNEL trial_results results_of(vec4 a, vec4 b, vec4 c) {
    trial_results results;
    results.a = a;
    results.b = b;
    results.c = c;
    results.choices = u4(0u, 0u, 0u, 0u);
    return results;
}

#define NO_RESULT v4(0.0f, 0.0f, 0.0f, 0.0f)
#define TWO_RESULTS(a, b) results_of(a, b, NO_RESULT)
#define ONE_RESULT(a) TWO_RESULTS(a, NO_RESULT)

#endif
