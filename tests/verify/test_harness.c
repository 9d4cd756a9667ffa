/* Correct devices pass `rutile verify`, and injected faults are caught. */
#include "device/cpu/cpu.h"
#include "support/check.h"
#include "support/fake_gpu.h"
#include "verify/harness.h"

#include <stdlib.h>
#include <string.h>

/* Changes a sum of the film, or a word of a selftest. */
typedef uint64_t film_fault(uint64_t sum, uint32_t x, uint32_t y);
typedef void selftest_fault(uvec4 *words, uint32_t cases);

typedef struct fault_plan {
    tested_device base;
    bool is_fake; /* otherwise the CPU, which is quicker */
    uint32_t lost_at;
    film_fault *in_film;
    selftest_fault *in_selftest;
} fault_plan;

typedef struct faulty_device {
    device base;
    const fault_plan *faults;
    device *inner;
    film_sums film;
    fake_gpu fake;
} faulty_device;

static rutile_status faulty_load(device *self, const device_job *job, rutile_error *error) {
    faulty_device *own = (faulty_device *)self;
    own->film = job->film;
    return own->inner->kind->load(own->inner, job, error);
}

static rutile_status faulty_trace(device *self, pixel_work work, trace_stats *tally, rutile_error *error) {
    device *inner = ((faulty_device *)self)->inner;
    return inner->kind->trace(inner, work, tally, error);
}

static rutile_status faulty_collect(device *self, trace_stats *tally, rutile_error *error) {
    faulty_device *own = (faulty_device *)self;
    rutile_status status = own->inner->kind->collect ? own->inner->kind->collect(own->inner, tally, error) : RUTILE_OK;
    uint32_t width = own->film.window.width, channels = own->film.channels;
    for (uint32_t i = 0; own->faults->in_film && i < width * own->film.window.height * channels; i++)
        own->film.sums[i] = own->faults->in_film(own->film.sums[i], i / channels % width, i / channels / width);
    return status;
}

static rutile_status faulty_selftest(device *self, uint selftest, uvec4 *words, uint32_t cases, rutile_error *error) {
    faulty_device *own = (faulty_device *)self;
    rutile_status status = own->inner->kind->run_selftest(own->inner, selftest, words, cases, error);
    if (own->faults->in_selftest) own->faults->in_selftest(words, cases);
    return status;
}

static void faulty_close(device *self) {
    faulty_device *own = (faulty_device *)self;
    own->inner->kind->close(own->inner);
    free(own);
}

static rutile_status open_faulty(const tested_device *self, const execution_mode *mode, uint32_t threads,
                                 device **opened, rutile_error *error) {
    static const device_kind kind = {.load = faulty_load,
                                     .trace = faulty_trace,
                                     .collect = faulty_collect,
                                     .run_selftest = faulty_selftest,
                                     .close = faulty_close};
    const fault_plan *faults = (const fault_plan *)self;
    faulty_device *own = malloc(sizeof *own);
    *own = (faulty_device){.base.kind = &kind, .faults = faults, .fake.lost_at = faults->lost_at};
    *opened = &own->base;
    if (!faults->is_fake) return cpu_open(threads, &own->inner, error);
    own->inner = fake_gpu_open(&own->fake);
    return RUTILE_OK;
}

static fault_plan fake(bool is_exact) {
    return (fault_plan){{open_faulty, "fake", .is_gpu = true, .is_exact = is_exact, GPU_MODES}, .is_fake = true};
}

static fault_plan cpu_with(film_fault *fault, bool is_exact) {
    return (fault_plan){{open_faulty, "faulty", .is_exact = is_exact, .modes = {{"one"}}, .mode_count = 1},
                        .in_film = fault};
}

static verify_report report;

static const rutile_verdict *verified(fault_plan s, const char *only, uint32_t samples, uint32_t seed) {
    report_free(&report);
    rutile_verify_desc desc = {.only = only, .samples = samples, .seed = seed, .threads = 1};
    assert_ok(verify_tested_device(&s.base, &desc, &report, &test_error));
    return &report.verdict;
}

TEST(the_gpu_programs_pass_every_group) {
    const rutile_verdict *v = verified(fake(true), NULL, 32, 0);
    for (const rutile_ulp_result *r = v->ulps; r < v->ulps + v->ulp_count; r++) {
        if (!r->passed || r->budget + r->max_raw_ulp + r->allowed_strays > 0) fail_msg("%s: %s", r->label, r->culprit);
        if (2 * r->comparisons < r->cases) fail_msg("%s has only %u results that are not 0", r->label, r->comparisons);
    }
    for (const rutile_image_result *r = v->images; r < v->images + v->image_count; r++)
        if (!r->passed || r->is_exact == (strcmp(r->group, "furnaces") == 0)) fail_msg("%s", r->label);
    assert_true(v->passed);
    assert_int_equal(v->group_count, GROUP_COUNT);
    for (const rutile_group_result *group = v->groups; group < v->groups + v->group_count; group++) {
        uint32_t checks = 0;
        for (uint32_t i = 0; i < v->ulp_count; i++) checks += v->ulps[i].group == group->name;
        for (uint32_t i = 0; i < v->image_count; i++) checks += v->images[i].group == group->name;
        if (checks == 0) fail_msg("%s checks nothing", group->name);
    }
}

static uint64_t brighter(uint64_t sum, uint32_t x, uint32_t y) { return sum + (uint64_t)((int64_t)sum / 100); }

TEST(a_bias_of_one_percent_is_caught) {
    const rutile_verdict *v = verified(cpu_with(brighter, false), "plain", 256, 0);
    assert_false(v->passed || v->groups[0].passed);
    assert_near(v->images[0].bias, 0.01, 0.003);
}

/* The patch's columns err in opposite directions, so the picture's mean is right. */
static uint64_t with_patch(uint64_t sum, uint32_t x, uint32_t y) {
    return x / 4 == 3 && y / 4 == 5 ? sum / 10 * (x % 2 ? 13 : 7) : sum;
}

TEST(a_wrong_patch_of_sixteen_pixels_is_caught) {
    const rutile_verdict *v = verified(cpu_with(with_patch, false), "plain", 256, 0);
    assert_false(v->passed);
    assert_in_range(v->images[0].largest_cluster, 12, 18);
    assert_near(v->images[0].bias_z, 0, 3);
}

static uint64_t one_unit_off(uint64_t sum, uint32_t x, uint32_t y) { return sum + (x == 31 && y == 31); }

TEST(one_unit_fails_an_exact_device_and_no_other) {
    assert_false(verified(cpu_with(one_unit_off, true), "plain", 32, 0)->passed);
    assert_true(verified(cpu_with(one_unit_off, false), "plain", 32, 0)->passed);
}

TEST(a_furnace_is_compared_with_its_exact_radiance) {
    const rutile_verdict *v = verified(cpu_with(brighter, true), "furnaces", 64, 0);
    assert_int_equal(v->image_count, 4);
    for (uint32_t i = 0; i < v->image_count; i++) assert_near(v->images[i].bias, 0.01, 0.005);
    assert_false(v->passed);
}

static uint64_t ever_different(uint64_t sum, uint32_t x, uint32_t y) {
    static uint64_t calls;
    return sum + calls++;
}

TEST(even_an_inexact_device_must_equal_itself) {
    const rutile_verdict *v = verified(cpu_with(ever_different, false), "determinism,chunks", 32, 0);
    assert_false(v->groups[0].passed || v->groups[1].passed);
}

static uint32_t injected_ulps;

static void off_by_ulps(uvec4 *words, uint32_t cases) { words[(cases - 1) * SELFTEST_WORDS + 4].x += injected_ulps; }
static void other_branches(uvec4 *words, uint32_t cases) {
    for (uint32_t i = 0; i < cases; i += 50) words[i * SELFTEST_WORDS + 7].y++;
}

static rutile_ulp_result first_selftest(bool is_exact, selftest_fault *fault, const char *group) {
    fault_plan s = fake(is_exact);
    s.in_selftest = fault;
    return verified(s, group, 32, 0)->ulps[0];
}

TEST(a_function_must_stay_within_its_budget) {
    injected_ulps = 1;
    assert_false(first_selftest(true, off_by_ulps, "elementary").passed);
    assert_false(first_selftest(false, off_by_ulps, "random").passed);
    injected_ulps = first_selftest(false, NULL, "elementary").budget;
    assert_true(first_selftest(false, off_by_ulps, "elementary").passed);
    injected_ulps++;
    rutile_ulp_result result = first_selftest(false, off_by_ulps, "elementary");
    assert_false(result.passed);
    assert_int_equal(result.max_genuine_ulp, injected_ulps);
    assert_non_null(strstr(result.culprit, "result 0 of case 16383"));
}

TEST(too_many_hits_on_other_triangles_fail) {
    rutile_ulp_result result = first_selftest(false, other_branches, "intersections");
    assert_false(result.passed);
    assert_int_equal(result.strays, 328);
}

TEST(a_lost_device_fails_and_says_why) {
    fault_plan s = fake(true);
    s.lost_at = 1;
    const rutile_verdict *v = verified(s, "random,plain", 32, 0);
    assert_false(v->passed || v->groups[0].passed || v->groups[1].passed);
    assert_non_null(strstr(v->problem, "lost"));
}

/* Set RUTILE_SEEDS=300 to measure the false alarm rate. */
TEST(a_correct_device_raises_no_false_alarm) {
    if (__has_feature(address_sanitizer)) skip(); /* it is slow, and runs no code that the others do not */
    uint32_t seeds = (uint32_t)strtoul(getenv("RUTILE_SEEDS") ?: "1", NULL, 10), alarms = 0;
    fault_plan s = cpu_with(NULL, false);
    s.base.modes[s.base.mode_count++].name = "two";
    for (uint32_t seed = 1; seed <= seeds; seed++) {
        alarms += !verified(s, NULL, 32, seed)->passed;
        print_message("%u alarms in %u runs\n", alarms, seed);
    }
    assert_true(100 * alarms < seeds);
}
