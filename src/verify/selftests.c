/* Generates random inputs for each selftest, and runs it on the device and on the CPU. */
#include "verify/selftests.h"

#include "base/error.h"
#include "device/bvh/compressed.h"
#include "kernel/math/vector.h"
#include "kernel/sample/hash.h"
#include "verify/layout.h"
#include "verify/ulps.h"

#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(selftest_case) == SELFTEST_WORDS * sizeof(uvec4), "a case fills its words");

typedef struct selftest_context {
    const verify_run *run;
    device *device;
    bool needs_all_features;
    scene_function *build_scene; /* the function that made `built` */
    built_scene built;
    selftest_case *cases, *expected;
} selftest_context;

static uvec4 random_word(uint key) { return hash4(hash(key) + u4(0, 1, 2, 3) * GOLDEN_STEP); }

static vec4 sample_input(input_range range, uint key) {
    vec4 drawn = range.low + (range.high - range.low) * to_float4(random_word(key) >> 8) * 0x1p-24f;
    return range.is_unit ? with_w(unit_or(drawn.xyz, v3(0, 0, 1)), drawn.w) : drawn;
}

static void sample_cases(const selftest_context *context, const selftest_row *row) {
    const staged_scene *s = &context->built.staged;
    uvec4 counts = {MAX(s->materials.count, 1), MAX(s->textures.count, 1), MAX(s->media.count, 1),
                    MAX(s->optics.count, 1)};
    for (uint i = 0; i < SELFTEST_CASES; i++) {
        uint key = hash_pair(hash_pair(context->run->seed, row->selftest), i);
        context->cases[i] =
            (selftest_case){.given = {sample_input(row->inputs[0], key), sample_input(row->inputs[1], key + 1),
                                      sample_input(row->inputs[2], key + 2), random_word(key + 3) % counts}};
    }
    memcpy(context->expected, context->cases, SELFTEST_CASES * sizeof *context->cases);
}

/* Builds the scene, unless it is the current one. All scenes of a run get the same features, so that only one GPU
 * program is compiled. */
static rutile_status set_scene(selftest_context *context, scene_function *build_scene, rutile_error *error) {
    if (context->build_scene == build_scene) return RUTILE_OK;
    context->build_scene = build_scene;
    built_scene_free(&context->built);
    TRY(built_scene_create(build_scene, context->run->seed, context->needs_all_features, &context->built, error));
    staged_scene *staged = &context->built.staged;
    if (context->needs_all_features) staged->job.features = general_features(staged->job.features);
    scene_trees trees = {0};
    rutile_status status = compressed_bvh_build(staged, 1, &trees, error);
    scene_trees_free(&trees);
    return status;
}

static rutile_status run_row(selftest_context *context, const selftest_row *row, verify_report *report,
                             rutile_ulp_result *result, rutile_error *error) {
    device *d = context->device;
    TRY(set_scene(context, row->build_scene, error));
    if (row->selftest == SELFTEST_LAYOUT) return check_layout(d, &context->built.staged, report, result, error);
    sample_cases(context, row);
    TRY(d->kind->load(d, &(device_job){.staged = &context->built.staged}, error));
    TRY(d->kind->run_selftest(d, row->selftest, (uvec4 *)context->cases, SELFTEST_CASES, error));
    scene_view view = stage_view(&context->built.staged);
    selftest_run_on_cpu(&view, row->selftest, (uvec4 *)context->expected, SELFTEST_CASES);
    compare_cases(context->cases, context->expected, context->run->tested->is_exact, report, result);
    return RUTILE_OK;
}

static const char *tier_of(check_group group) {
    switch (group) {
    case GROUP_layout:
    case GROUP_random: return "tier1_exact";
    case GROUP_intersections: return "intersections";
    case GROUP_furnaces: return "furnace_per_tuple";
    default: return "tier2_per_function";
    }
}

rutile_status selftests_run(const verify_run *run, verify_report *report, rutile_error *error) {
    const tested_device *s = run->tested;
    selftest_context context = {.run = run};
    bool is_wanted = false;
    for (const selftest_row *row = selftest_rows; row->label; row++) {
        is_wanted |= run->wants[row->group];
        context.needs_all_features |= run->wants[row->group] && row->selftest >= SELFTEST_BSDF;
    }
    if (!is_wanted || !s->is_gpu) return RUTILE_OK;
    context.cases = array_aligned(SELFTEST_CASES, sizeof *context.cases);
    context.expected = array_aligned(SELFTEST_CASES, sizeof *context.expected);
    rutile_status status = context.cases && context.expected
                               ? s->open(s, s->modes, run->threads, &context.device, error)
                               : FAIL_MEMORY(error);
    for (const selftest_row *row = selftest_rows; row->label; row++) {
        if (!run->wants[row->group]) continue;
        ulp_budget budget = s->is_exact ? (ulp_budget){0} : row->budget;
        rutile_ulp_result result = {
            group_names[row->group],         tier_of(row->group),   row->label,   .budget = budget.ulps,
            .allowed_strays = budget.strays, .floor = budget.floor, .culprit = ""};
        if (status == RUTILE_OK) status = run_row(&context, row, report, &result, error);
        if (!ARRAY_PUSH(report->ulps, result)) status = FAIL_MEMORY(error);
    }
    if (context.device) context.device->kind->close(context.device);
    built_scene_free(&context.built);
    free(context.cases);
    free(context.expected);
    return status;
}
