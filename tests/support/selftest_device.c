/* A fake device that runs a test's own build of the selftests. */
#include "support/selftest_device.h"

#include "support/check.h"

static selftest_program *program_in_use;
static scene_view view;

static rutile_status load(device *self, const device_job *job, rutile_error *error) {
    view = stage_view(job->staged);
    return RUTILE_OK;
}

static rutile_status run(device *self, uint selftest, uvec4 *words, uint32_t cases, rutile_error *error) {
    view.slots = words;
    for (uint number = 0; number < cases; number++) program_in_use(&view, selftest_launch(selftest, cases), number);
    return RUTILE_OK;
}

static void close_device(device *self) {}

static rutile_status open_device(const tested_device *self, const execution_mode *mode, uint32_t threads,
                                 device **opened, rutile_error *error) {
    static const device_kind kind = {.load = load, .run_selftest = run, .close = close_device};
    static device only = {.kind = &kind};
    *opened = &only;
    return RUTILE_OK;
}

void verify_selftests(selftest_program *program, const char *groups, verify_report *report) {
    program_in_use = program;
    assert_ok(verify_tested_device(&(tested_device){open_device, .is_gpu = true, GPU_MODES},
                                   &(rutile_verify_desc){.only = groups}, report, &test_error));
}
