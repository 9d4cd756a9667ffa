/* Progress callbacks, and cancelling a render from one. */
#include "support/assorted.h"
#include "support/renders.h"

typedef struct watcher {
    double stop_from, last_fraction;
    int reports;
} watcher;

static bool watch(const rutile_progress *progress, void *user) {
    watcher *w = user;
    assert_true(progress->fraction >= w->last_fraction && progress->fraction <= 1);
    assert_int_equal(progress->seconds_left >= 0, progress->fraction > 0);
    assert_string_equal(progress->device, "cpu");
    w->last_fraction = progress->fraction;
    w->reports++;
    return progress->fraction < w->stop_from;
}

#define AFTER_THE_FIRST_UNIT 1e-15

static rutile_status render_watched(rutile_render_desc desc, watcher *w, rutile_picture **picture) {
    rutile_scene *scene = assorted_scene(AFFINE_IDENTITY);
    desc.progress = watch;
    desc.user = w;
    rutile_status status = rutile_render(scene, &desc, picture, &test_error);
    rutile_scene_destroy(scene);
    return status;
}

TEST(progress_rises_to_one_and_stopping_there_is_too_late) {
    watcher w = {.stop_from = 1};
    rutile_picture *picture;
    assert_ok(render_watched(plain_render(40, 30, 20), &w, &picture));
    assert_true(w.last_fraction == 1 && w.reports >= 2);
    const rutile_stats *stats = rutile_picture_stats(picture);
    assert_int_equal(stats->paths, 40 * 30 * 20);
    assert_true(stats->samples == 20 && stats->mean_samples == 20 && stats->rays > stats->paths);
    rutile_picture_destroy(picture);
}

TEST(adaptive_progress_rises_to_one_though_pixels_stop_early) {
    watcher w = {.stop_from = 1};
    rutile_render_desc desc = plain_render(40, 30, 4096);
    desc.noise = 0.2f;
    rutile_picture *picture;
    assert_ok(render_watched(desc, &w, &picture));
    assert_true(w.last_fraction == 1 && rutile_picture_stats(picture)->mean_samples < desc.samples);
    rutile_picture_destroy(picture);
}

TEST(stopping_before_a_sample_gives_no_picture) {
    watcher w = {.stop_from = 0};
    rutile_picture *picture;
    assert_fails(render_watched(plain_render(8, 8, 4), &w, &picture), RUTILE_CANCELLED, "stopped");
    assert_null(picture);
    assert_int_equal(w.reports, 1);
}

/* The first unit is a whole number of samples on some rows. Those equal a shorter render, and the rest is clear. */
static void check_picture_so_far(uint32_t width, uint32_t height) {
    watcher w = {.stop_from = AFTER_THE_FIRST_UNIT};
    rutile_picture *stopped;
    assert_fails(render_watched(plain_render(width, height, 100000), &w, &stopped), RUTILE_CANCELLED, "stopped");
    rutile_stats stats = *rutile_picture_stats(stopped);
    assert_near(stats.mean_samples, w.last_fraction * stats.samples, 1e-9);
    test_picture so_far = take_picture(stopped);
    uint32_t reached = 0;
    for (uint32_t i = 0; i < width * height; i++) reached += so_far.rgba[4 * i + 3] == 1;
    assert_true(reached > 0);

    rutile_scene *scene = assorted_scene(AFFINE_IDENTITY);
    test_picture shorter = render_picture(scene, plain_render(width, height, (uint32_t)stats.paths / MAX(reached, 1)));
    for (uint32_t i = 0; i < 4 * width * height; i++)
        assert_near(so_far.rgba[i], so_far.rgba[i | 3] * shorter.rgba[i], 0);
    picture_free(&so_far);
    picture_free(&shorter);
    rutile_scene_destroy(scene);
}

TEST(a_stopped_render_equals_one_with_fewer_samples) { check_picture_so_far(20, 15); }
TEST(rows_that_a_stopped_render_did_not_reach_are_clear) { check_picture_so_far(250, 200); }
