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

typedef struct selftest_bench {
    const verify_run *run;
    device *device;
    bool needs_all_features;
    scene_recipe *recipe; /* of `built` */
    built_scene built;
    selftest_case *cases, *expected;
} selftest_bench;

static uvec4 random_word(uint key) { return hash4(hash(key) + u4(0, 1, 2, 3) * GOLDEN_STEP); }

static vec4 draw_input(input_range range, uint key) {
    vec4 drawn = range.low + (range.high - range.low) * to_float4(random_word(key) >> 8) * 0x1p-24f;
    return range.is_unit ? with_w(unit_or(drawn.xyz, v3(0, 0, 1)), drawn.w) : drawn;
}

static void draw_cases(const selftest_bench *bench, const selftest_row *row) {
    const staged_scene *s = &bench->built.staged;
    uvec4 counts = {MAX(s->materials.count, 1), MAX(s->textures.count, 1), MAX(s->media.count, 1),
                    MAX(s->optics.count, 1)};
    for (uint i = 0; i < SELFTEST_CASES; i++) {
        uint key = hash_pair(hash_pair(bench->run->seed, row->selftest), i);
        bench->cases[i] =
            (selftest_case){.given = {draw_input(row->inputs[0], key), draw_input(row->inputs[1], key + 1),
                                      draw_input(row->inputs[2], key + 2), random_word(key + 3) % counts}};
    }
    memcpy(bench->expected, bench->cases, SELFTEST_CASES * sizeof *bench->cases);
}

/* All scenes of a run get the same features, so that there is one program to compile. */
static rutile_status set_scene(selftest_bench *bench, scene_recipe *recipe, rutile_error *error) {
    if (bench->recipe == recipe) return RUTILE_OK;
    bench->recipe = recipe;
    built_scene_free(&bench->built);
    TRY(built_scene_create(recipe, bench->run->seed, bench->needs_all_features, &bench->built, error));
    staged_scene *staged = &bench->built.staged;
    if (bench->needs_all_features) staged->job.features = general_features(staged->job.features);
    scene_trees trees = {0};
    rutile_status status = compressed_bvh_build(staged, 1, &trees, error);
    scene_trees_free(&trees);
    return status;
}

static rutile_status run_row(selftest_bench *bench, const selftest_row *row, findings *found, rutile_ulp_result *result,
                             rutile_error *error) {
    device *d = bench->device;
    TRY(set_scene(bench, row->recipe, error));
    if (row->selftest == SELFTEST_LAYOUT) return check_layout(d, &bench->built.staged, found, result, error);
    draw_cases(bench, row);
    TRY(d->kind->load(d, &(device_job){.staged = &bench->built.staged}, error));
    TRY(d->kind->run_selftest(d, row->selftest, (uvec4 *)bench->cases, SELFTEST_CASES, error));
    scene_view view = stage_view(&bench->built.staged);
    selftest_run_on_cpu(&view, row->selftest, (uvec4 *)bench->expected, SELFTEST_CASES);
    compare_cases(bench->cases, bench->expected, bench->run->subject->is_exact, found, result);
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

rutile_status selftests_run(const verify_run *run, findings *found, rutile_error *error) {
    const subject *s = run->subject;
    selftest_bench bench = {.run = run};
    bool is_wanted = false;
    for (const selftest_row *row = selftest_rows; row->label; row++) {
        is_wanted |= run->wants[row->group];
        bench.needs_all_features |= run->wants[row->group] && row->selftest >= SELFTEST_BSDF;
    }
    if (!is_wanted || !s->is_gpu) return RUTILE_OK;
    bench.cases = array_aligned(SELFTEST_CASES, sizeof *bench.cases);
    bench.expected = array_aligned(SELFTEST_CASES, sizeof *bench.expected);
    rutile_status status =
        bench.cases && bench.expected ? s->open(s, s->ways, run->threads, &bench.device, error) : FAIL_MEMORY(error);
    for (const selftest_row *row = selftest_rows; row->label; row++) {
        if (!run->wants[row->group]) continue;
        ulp_budget budget = s->is_exact ? (ulp_budget){0} : row->budget;
        rutile_ulp_result result = {
            group_names[row->group],         tier_of(row->group),   row->label,   .budget = budget.ulps,
            .allowed_strays = budget.strays, .floor = budget.floor, .culprit = ""};
        if (status == RUTILE_OK) status = run_row(&bench, row, found, &result, error);
        if (!ARRAY_PUSH(found->ulps, result)) status = FAIL_MEMORY(error);
    }
    if (bench.device) bench.device->kind->close(bench.device);
    built_scene_free(&bench.built);
    free(bench.cases);
    free(bench.expected);
    return status;
}
