/* However the speed of a device seems to change, the plan gives each pixel each sample once, in order. */
#include "base/array.h"
#include "render/plan.h"
#include "support/check.h"

#include <math.h>
#include <stdlib.h>

static bool plan_is_done(const work_plan *plan) { return plan->next_row == 0 && plan->pass_end == plan->samples; }

static void check_coverage(rutile_window window, uint32_t samples, float min_paths, float most_paths) {
    uint32_t *taken = array_zeroed((size_t)window.width * window.height, sizeof *taken);
    assert_non_null(taken);
    random_stream random = {samples};
    for (work_plan plan = {.window = window, .samples = samples}; !plan_is_done(&plan);) {
        work_unit work = plan_next(&plan, expf(random_between(&random, logf(min_paths), logf(most_paths))));
        assert_true(work.width > 0 && work.height > 0 && work.sample_count > 0);
        assert_true(work.x >= window.x && work.x + work.width <= window.x + window.width);
        assert_true(work.y >= window.y && work.y + work.height <= window.y + window.height);
        for (uint32_t i = 0; i < work.width * work.height; i++) {
            uint32_t *count =
                &taken[(work.y - window.y + i / work.width) * window.width + work.x - window.x + i % work.width];
            assert_int_equal(*count, work.first_sample);
            *count += work.sample_count;
        }
    }
    for (uint32_t i = 0; i < window.width * window.height; i++) assert_int_equal(taken[i], samples);
    free(taken);
}

TEST(every_pixel_gets_every_sample_once) {
    const rutile_window windows[] = {{0, 0, 1, 1}, {0, 0, 1, 50}, {7, 0, 50, 1}, {3, 900, 31, 17}};
    const uint32_t samples[] = {1, 2, 33, 1000};
    for (size_t i = 0; i < COUNT_OF(windows); i++)
        for (size_t j = 0; j < COUNT_OF(samples); j++) {
            check_coverage(windows[i], samples[j], 0.5f, 0.5f);
            check_coverage(windows[i], samples[j], 1, 3000);
            check_coverage(windows[i], samples[j], 1e12f, 1e12f);
        }
}

TEST(the_largest_render_comes_in_units_that_a_device_can_number) {
    work_plan plan = {.window = {0, 0, RUTILE_MAX_SIDE, RUTILE_MAX_PIXELS / RUTILE_MAX_SIDE},
                      .samples = RUTILE_MAX_SAMPLES};
    uint64_t total = 0;
    while (!plan_is_done(&plan)) {
        work_unit work = plan_next(&plan, 1e15);
        uint64_t paths = (uint64_t)work.width * work.height * work.sample_count;
        assert_in_range(paths, 1, INT32_MAX);
        total += paths;
    }
    assert_int_equal(total, (uint64_t)RUTILE_MAX_PIXELS * RUTILE_MAX_SAMPLES);
}

TEST(units_stay_near_the_size_asked_for_and_the_whole_frame_comes_first) {
    enum { PATHS = 100000 };
    work_plan plan = {.window = {0, 0, 1920, 1080}, .samples = 100};
    for (uint32_t rows = 0; !plan_is_done(&plan);) {
        work_unit work = plan_next(&plan, PATHS);
        assert_in_range(work.width * work.height * work.sample_count, 1, 1.5 * PATHS);
        if (rows < plan.window.height) assert_int_equal(work.sample_count, 1);
        rows += work.height;
    }
}
