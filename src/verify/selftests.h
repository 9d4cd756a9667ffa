/* Selftests: run single kernel functions on a GPU, and compare the results with the same code on the CPU. */
#ifndef VERIFY_SELFTESTS_H
#define VERIFY_SELFTESTS_H

#include "kernel/pipeline/selftest/case.h"
#include "verify/run.h"
#include "verify/scenes/scenes.h"

/* Inputs are uniform between `low` and `high`. With `is_unit`, xyz is then normalised. */
typedef struct input_range {
    vec4 low, high;
    bool is_unit;
} input_range;

/* The error allowed to a device that is not bit-exact, in units in the last place (ULPs). */
typedef struct ulp_budget {
    uint32_t ulps;
    float floor;     /* an absolute tolerance, since results near 0 have tiny ULPs */
    uint32_t strays; /* cases that may exceed `ulps` or take a different branch */
} ulp_budget;

typedef struct selftest_row {
    const char *label;
    ulp_budget budget;
    check_group group;
    uint selftest;
    scene_function *build_scene;
    input_range inputs[3];
} selftest_row;

enum { SELFTEST_CASES = 16384 };

/* Defined in budgets.c. The last row has a NULL label. */
extern const selftest_row selftest_rows[];

typedef struct selftest_case {
    selftest_inputs given;
    selftest_results results;
} selftest_case;

/* Adds a result for each selected selftest, even after a failure. */
rutile_status selftests_run(const verify_run *run, verify_report *report, rutile_error *error);

/* The CPU's equivalent of device_kind's run_selftest. Defined in selftest_on_cpu.c. */
void selftest_run_on_cpu(const scene_view *scene, uint selftest, uvec4 *words, uint32_t cases);

#endif
