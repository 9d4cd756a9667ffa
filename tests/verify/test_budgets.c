/* The ULP budgets must accept a device that rounds as Vulkan allows: this one fuses nothing, and has inexact square
 * roots. */
#pragma clang fp contract(off)
#define always_inline unused /* far quicker to compile */
#include "kernel/dialect.h"
#undef k_sqrt
#define k_sqrt(x) (1.0f / (1.0f / __builtin_sqrtf(x)))

#include "kernel/pipeline/selftest.h"
#include "support/check.h"
#include "support/selftest_device.h"

static void run_roughly(const scene_view *scene, launch_data launch, uint number) {
    run_selftest(scene, launch, number);
}

TEST(other_rounding_keeps_within_the_budgets) {
    verify_report report = {0};
    verify_selftests(run_roughly, "random,elementary,functions,intersections", &report);
    uint32_t differing = 0;
    for (const rutile_ulp_result *r = report.ulps.items; r < report.ulps.items + report.ulps.count; r++) {
        print_message("%-26s %7u of %6u ULP, raw %10u; %3u of %3u strays %s\n", r->label, r->max_genuine_ulp, r->budget,
                      r->max_raw_ulp, r->strays, r->allowed_strays, r->culprit);
        differing += r->max_raw_ulp > 0;
    }
    assert_true(report.verdict.passed);
    assert_true(differing + 2 >= report.ulps.count);
    report_free(&report);
}
