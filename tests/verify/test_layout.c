/* A device whose compiler has two fields of the material the other way round. */
#define coat_roughness coat_normal_scale_here
#define coat_normal_scale coat_roughness_here
#include "kernel/data.h"
#undef coat_roughness
#undef coat_normal_scale
#define coat_roughness coat_roughness_here
#define coat_normal_scale coat_normal_scale_here
#include "kernel/pipeline/trials/layout.h"

#include "device/gpu/driver.h"
#include "support/check.h"
#include "verify/harness.h"

static scene_view view;

static rutile_status load(device *self, const device_job *job, rutile_error *error) {
    view = stage_view(job->staged);
    return RUTILE_OK;
}

static rutile_status echo(device *self, uint trial, uvec4 *words, uint32_t cases, rutile_error *error) {
    view.slots = words;
    echo_fields(&view, trial_launch(trial, cases));
    return RUTILE_OK;
}

static void close_device(device *self) {}

static rutile_status open_device(const subject *self, const subject_way *way, uint32_t threads, device **opened,
                                 rutile_error *error) {
    static const device_kind kind = {.load = load, .run_trial = echo, .close = close_device};
    static device swapped = {.kind = &kind};
    *opened = &swapped;
    return RUTILE_OK;
}

TEST(swapped_fields_are_caught_and_named) {
    findings found = {0};
    assert_ok(verify_subject(&(subject){open_device, .is_gpu = true, GPU_WAYS}, &(rutile_verify_desc){.only = "layout"},
                             &found, &test_error));
    assert_false(found.verdict.passed);
    assert_int_equal(found.verdict.ulps[0].strays, 2);
    assert_string_equal(found.verdict.ulps[0].culprit, "the first is materials.coat_roughness");
    findings_free(&found);
}
