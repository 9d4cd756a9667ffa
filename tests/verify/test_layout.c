/* A device whose compiler swaps two fields of the material. */
#define coat_roughness coat_normal_scale_here
#define coat_normal_scale coat_roughness_here
#include "kernel/view.h"
#undef coat_roughness
#undef coat_normal_scale
#define coat_roughness coat_roughness_here
#define coat_normal_scale coat_normal_scale_here
#include "kernel/pipeline/selftest/layout.h"

#include "support/check.h"
#include "support/selftest_device.h"

static void echo(const scene_view *scene, launch_data launch, uint number) { echo_fields(scene, launch); }

TEST(swapped_fields_are_caught_and_named) {
    verify_report report = {0};
    verify_selftests(echo, "layout", &report);
    assert_false(report.verdict.passed);
    assert_int_equal(report.verdict.ulps[0].strays, 2);
    assert_string_equal(report.verdict.ulps[0].culprit, "the first is materials.coat_roughness");
    report_free(&report);
}
