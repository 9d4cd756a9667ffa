/* The list of selftests, and the inputs and results of one test case. */
#ifndef KERNEL_PIPELINE_SELFTEST_CASE_H
#define KERNEL_PIPELINE_SELFTEST_CASE_H

#include "kernel/pipeline/launch.h"

#define SELFTEST_LAYOUT 0u
#define SELFTEST_RANDOM 1u
#define SELFTEST_CIRCLE 2u
#define SELFTEST_ATAN2 3u
#define SELFTEST_EXP2 4u
#define SELFTEST_LOG2 5u
#define SELFTEST_POW 6u
#define SELFTEST_FRAME 7u
#define SELFTEST_WARPS 8u /* the sampling warps of sample/warp.h */
#define SELFTEST_FRESNEL 9u
#define SELFTEST_THIN_FILM 10u
#define SELFTEST_GGX 11u
#define SELFTEST_GGX_SAMPLE 12u
#define SELFTEST_PHASE 13u
#define SELFTEST_BSDF 14u
#define SELFTEST_BSDF_SAMPLE 15u
#define SELFTEST_DISPERSION 16u
#define SELFTEST_ABSORPTION 17u
#define SELFTEST_MUELLER 18u
#define SELFTEST_STOKES 19u
#define SELFTEST_EIGENMODES 20u
#define SELFTEST_ISOTROPIC_FACET 21u
#define SELFTEST_UNIAXIAL_FACET 22u
#define SELFTEST_BIAXIAL_FACET 23u
#define SELFTEST_CAMERA 24u
#define SELFTEST_NOISE 25u
#define SELFTEST_PATTERNS 26u
#define SELFTEST_TEXTURE 27u
#define SELFTEST_LETTERING 28u
#define SELFTEST_STEAM 29u
#define SELFTEST_SKY 30u
#define SELFTEST_SKY_SAMPLE 31u
#define SELFTEST_LIGHT_SAMPLE 32u
#define SELFTEST_SKY_PIXEL 33u
#define SELFTEST_HIT 34u

/* A case's inputs. `picks` holds the indices of a material, a texture, a medium and an optic (a gem or a polarising
 * sheet) of the scene. */
STRUCT(selftest_inputs) {
    vec4 a, b, c;
    uvec4 picks;
};

/* A case's results. `choices` records discrete outcomes, which differ if a device took another branch. */
STRUCT(selftest_results) {
    vec4 a, b, c;
    uvec4 choices;
};

KERNEL selftest_results results_of(vec4 a, vec4 b, vec4 c) {
    selftest_results results;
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
