/* Kernel functions on a GPU, against the same code on the CPU. */
#ifndef VERIFY_SELFTESTS_H
#define VERIFY_SELFTESTS_H

#include "kernel/pipeline/selftest/case.h"
#include "verify/run.h"
#include "verify/scenes/scenes.h"

/* Numbers are drawn evenly between the two. With `is_unit`, the first three are then scaled to a length of 1. */
typedef struct input_range {
    vec4 low, high;
    bool is_unit;
} input_range;

/* What a device that is not exact may differ by. */
typedef struct ulp_budget {
    uint32_t ulps;
    float floor;     /* a difference up to this is exempt, as results near 0 have tiny ULPs */
    uint32_t strays; /* cases that may take another branch, or lie so close to one that they exceed the rest */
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

/* In budgets.c. It ends with a row without a label. */
extern const selftest_row selftest_rows[];

typedef struct selftest_case {
    selftest_inputs given;
    selftest_results results;
} selftest_case;

/* Adds a result for each selftest that is wanted, also after a failure. */
rutile_status selftests_run(const verify_run *run, verify_report *report, rutile_error *error);

/* As device_kind's run_selftest, in selftests_on_cpu.c. */
void selftest_run_on_cpu(const scene_view *scene, uint selftest, uvec4 *words, uint32_t cases);

#endif
