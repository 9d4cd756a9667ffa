/* Several devices on one job, and devices that fail. */
#include "render/render.h"
#include "support/assorted.h"
#include "support/fake_gpu.h"
#include "support/renders.h"
#include "support/scratch.h"
#include "support/slow_cpu.h"

#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static fake_gpu gpus[2];
static uint32_t further_gpus;
static bool cpu_is_slow;

/* Opens the fake GPUs as "gpu:0" and "gpu:1". "auto" is the first. */
static rutile_status open_fake(const char *name, uint32_t threads, device **opened, rutile_error *error) {
    if (strcmp(name, "cpu") == 0 && cpu_is_slow) return slow_cpu_open(threads, opened, error);
    if (strcmp(name, "auto") != 0 && strncmp(name, "gpu:", 4) != 0) return device_open(name, threads, opened, error);
    int ordinal = strcmp(name, "gpu:1") == 0;
    *opened = fake_gpu_open(&gpus[ordinal]);
    (*opened)->further_gpus = further_gpus;
    snprintf((*opened)->id, DEVICE_ID_SIZE, "gpu:%d", ordinal);
    return RUTILE_OK;
}

static rutile_status render_in(rutile_session *session, const char *names, rutile_render_desc desc,
                               rutile_picture **picture) {
    rutile_scene *scene = assorted_scene(AFFINE_IDENTITY);
    desc.device = names;
    rutile_status status = rutile_session_render(session, scene, &desc, picture, &test_error);
    rutile_scene_destroy(scene);
    return status;
}

static rutile_status render_on(const char *names, fake_gpu first, rutile_render_desc desc, rutile_picture **picture) {
    gpus[0] = first;
    gpus[1] = (fake_gpu){0};
    rutile_status status = render_in(&(rutile_session){.open = open_fake}, names, desc, picture);
    assert_true(gpus[0].used == 0 && gpus[1].used == 0);
    return status;
}

static rutile_picture *reference_picture(rutile_render_desc desc) {
    rutile_picture *picture;
    assert_ok(render_on("cpu", (fake_gpu){0}, desc, &picture));
    return picture;
}

static void assert_same_film(const rutile_picture *picture, const rutile_picture *lone) {
    const rutile_stats *stats = &picture->stats;
    assert_string_equal(stats->film_hash, lone->stats.film_hash);
    assert_memory_equal(picture->film.pixels.sums, lone->film.pixels.sums,
                        film_pixel_count(&lone->film) * lone->film.pixels.channels * sizeof(uint64_t));
    assert_true(stats->paths == lone->stats.paths && stats->rays == lone->stats.rays);
    uint64_t paths = 0;
    for (uint32_t i = 0; i < stats->worker_count; i++) paths += stats->workers[i].paths;
    assert_int_equal(paths, stats->paths);
}

/* A render with adaptive rounds, a margin and the probe. */
static rutile_render_desc adaptive_render(void) {
    rutile_render_desc desc = plain_render(40, 30, 30);
    desc.noise = 0.2f;
    desc.min_samples = 4;
    desc.window = (rutile_window){9, 8, 16, 12};
    desc.aovs = 1u << RUTILE_AOV_DEPTH;
    return desc;
}

TEST(any_device_group_gives_the_lone_film) {
    const char *const device_groups[] = {"gpu:0", "cpu,gpu:0", "gpu:1,gpu:0", "gpu:0,cpu,gpu:1"};
    const rutile_render_desc descs[] = {plain_render(24, 16, 12), adaptive_render(), plain_render(1, 1, 1)};
    for (size_t i = 0; i < COUNT_OF(descs); i++) {
        rutile_picture *lone = reference_picture(descs[i]), *shared;
        for (size_t j = 0; j < COUNT_OF(device_groups); j++) {
            assert_ok(render_on(device_groups[j], (fake_gpu){0}, descs[i], &shared));
            assert_same_film(shared, lone);
            assert_string_equal(shared->stats.device, device_groups[j]);
            assert_int_equal(shared->stats.submissions, gpus[0].submissions + gpus[1].submissions);
            rutile_picture_destroy(shared);
        }
        rutile_picture_destroy(lone);
    }
}

TEST(a_list_names_each_device_once_and_only_real_ones) {
    const char *const cases[][2] = {{"cpu,cpu", "cpu is named twice"},
                                    {"gpu:0, cpu, gpu:00", "gpu:0 is named twice"},
                                    {"cpu,auto", "auto cannot"},
                                    {"gpu:0,", "no device \"\""}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rutile_picture *picture;
        assert_fails(render_on(cases[i][0], (fake_gpu){0}, plain_render(4, 4, 1), &picture), RUTILE_NO_DEVICE,
                     cases[i][1]);
    }
}

typedef struct watcher {
    pthread_t caller;
    double fraction;
    int reports_left;
} watcher;

static bool watch(const rutile_progress *progress, void *user) {
    watcher *w = user;
    assert_true(pthread_equal(pthread_self(), w->caller) && progress->fraction >= w->fraction);
    w->fraction = progress->fraction;
    return progress->fraction == 0 || --w->reports_left > 0;
}

static void assert_equals_a_shorter_render(const rutile_picture *picture, rutile_render_desc desc) {
    size_t compared = 0;
    desc.samples = picture->film.counts[0];
    rutile_picture *lone = reference_picture(desc);
    for (size_t i = 0; i < film_pixel_count(&lone->film); i++) {
        if (picture->film.counts[i] != lone->film.counts[i]) continue;
        vec4 own = film_pixel(&picture->film, i), expected = film_pixel(&lone->film, i);
        assert_memory_equal(&own, &expected, sizeof own);
        compared++;
    }
    assert_true(compared >= picture->stats.width);
    rutile_picture_destroy(lone);
}

TEST(a_device_group_that_is_stopped_keeps_all_that_it_traced) {
    rutile_render_desc plain = plain_render(20, 15, RUTILE_MAX_SAMPLES), desc = plain;
    desc.progress = watch;
    desc.user = &(watcher){pthread_self(), .reports_left = 3};
    rutile_picture *picture;
    assert_fails(render_on("gpu:0,cpu,gpu:1", (fake_gpu){0}, desc, &picture), RUTILE_CANCELLED, "stopped");
    assert_near(picture->stats.mean_samples * 20 * 15, picture->stats.paths, 1e-6);
    assert_equals_a_shorter_render(picture, plain);
    rutile_picture_destroy(picture);
}

TEST(a_time_limit_gives_an_even_film_to_which_all_have_added) {
    rutile_render_desc plain = plain_render(20, 15, RUTILE_MAX_SAMPLES), desc = plain;
    desc.time_limit = 0.3f;
    rutile_picture *picture;
    assert_ok(render_on("cpu,gpu:0", (fake_gpu){0}, desc, &picture));
    assert_true(picture->stats.workers[0].paths > 0 && picture->stats.workers[1].paths > 0);
    plain.samples = picture->film.counts[0];
    rutile_picture *lone = reference_picture(plain);
    assert_same_film(picture, lone);
    rutile_picture_destroy(picture);
    rutile_picture_destroy(lone);
}

static void assert_cpu_took_over(const rutile_picture *picture, const char *cause) {
    const rutile_stats *stats = &picture->stats;
    assert_true(stats->warning_count > 0);
    const char *warning = stats->warnings[stats->warning_count - 1];
    assert_true(strstr(warning, cause) && strstr(warning, "the CPU took over"));
    assert_string_equal(stats->device, "cpu");
    assert_int_equal(stats->worker_count, 2);
    assert_string_equal(stats->workers[0].device, "gpu:0");
    assert_string_equal(stats->workers[1].device, "cpu");
}

/* Fails each submission in turn, until the render ends before the failure. */
TEST(under_auto_the_cpu_redoes_what_a_lost_gpu_had_not_handed_in) {
    rutile_render_desc desc = adaptive_render();
    desc.progress = watch;
    rutile_picture *lone = reference_picture(adaptive_render()), *picture;
    uint64_t most_kept = 0;
    for (uint32_t lost_at = 1;; lost_at += 1 + lost_at / 4) {
        desc.user = &(watcher){pthread_self(), .reports_left = INT_MAX};
        assert_ok(render_on("auto", (fake_gpu){.lost_at = lost_at}, desc, &picture));
        assert_same_film(picture, lone);
        if (gpus[0].submissions < lost_at) break;
        assert_cpu_took_over(picture, "was lost");
        most_kept = MAX(most_kept, picture->stats.workers[0].paths);
        rutile_picture_destroy(picture);
    }
    assert_true(most_kept > 0);
    assert_int_equal(picture->stats.warning_count, lone->stats.warning_count);
    rutile_picture_destroy(picture);
    rutile_picture_destroy(lone);
}

static bool lose_gpu_after_a_collection(const rutile_progress *progress, void *user) {
    (void)progress;
    const rutile_session *session = user;
    for (uint32_t i = 0; i < session->device_group.count; i++)
        if (session->device_group.members[i].paths > 0) gpus[0].lost_at = gpus[0].submissions + 1;
    return true;
}

TEST(losing_a_named_gpu_is_an_error_that_keeps_what_was_collected_on_the_way) {
    rutile_render_desc plain = plain_render(8, 6, RUTILE_MAX_SAMPLES), desc = plain;
    rutile_picture *picture;
    assert_fails(render_on("gpu:0", (fake_gpu){.lost_at = 1}, desc, &picture), RUTILE_DEVICE_FAILED, "was lost");
    assert_null(picture);

    gpus[0] = (fake_gpu){0};
    rutile_session session = {.open = open_fake};
    desc.progress = lose_gpu_after_a_collection;
    desc.user = &session;
    assert_fails(render_in(&session, "gpu:0", desc, &picture), RUTILE_DEVICE_FAILED, "was lost");
    assert_equals_a_shorter_render(picture, plain);
    rutile_picture_destroy(picture);
}

TEST(losing_one_of_a_list_stops_the_rest) {
    rutile_picture *picture;
    assert_fails(render_on("cpu,gpu:0", (fake_gpu){.lost_at = 20}, plain_render(20, 15, RUTILE_MAX_SAMPLES), &picture),
                 RUTILE_DEVICE_FAILED, "was lost");
    assert_in_range(picture->stats.workers[0].paths, 1, 20ull * 15 * RUTILE_MAX_SAMPLES / 2);
    rutile_picture_destroy(picture);
}

TEST(a_scene_that_does_not_fit_goes_to_the_cpu_only_under_auto) {
    rutile_render_desc desc = plain_render(12, 9, 2);
    rutile_picture *lone = reference_picture(desc), *picture;
    for (size_t memory = 100;; memory *= 2) {
        assert_ok(render_on("auto", (fake_gpu){.memory = memory}, desc, &picture));
        assert_same_film(picture, lone);
        if (gpus[0].submissions > 0) break;
        assert_cpu_took_over(picture, "could not fit");
        rutile_picture_destroy(picture);
        assert_fails(render_on("cpu,gpu:0", (fake_gpu){.memory = memory}, desc, &picture), RUTILE_OUT_OF_MEMORY,
                     "could not fit");
        assert_null(picture);
    }
    rutile_picture_destroy(picture);
    rutile_picture_destroy(lone);
}

TEST(a_session_keeps_its_device_group_and_tries_a_failed_gpu_again) {
    const char *const asked[] = {"cpu,gpu:1", "cpu,gpu:1", "auto", "auto"};
    const char *const used[] = {"cpu,gpu:1", "cpu,gpu:1", "cpu", "gpu:0"};
    rutile_render_desc desc = adaptive_render();
    rutile_picture *lone = reference_picture(desc), *picture;
    rutile_session session = {.is_persistent = true, .open = open_fake};
    gpus[0].lost_at = 3;
    for (size_t i = 0; i < COUNT_OF(asked); i++) {
        assert_ok(render_in(&session, asked[i], desc, &picture));
        assert_same_film(picture, lone);
        assert_string_equal(picture->stats.device, used[i]);
        rutile_picture_destroy(picture);
    }
    session_close(&session);
    rutile_picture_destroy(lone);
}

static uint64_t paths_of(const rutile_picture *picture, const char *id) {
    for (uint32_t i = 0; i < picture->stats.worker_count; i++)
        if (strcmp(picture->stats.workers[i].device, id) == 0) return picture->stats.workers[i].paths;
    return 0;
}

TEST(the_cpu_does_not_wait_for_a_gpu_that_is_compiling) {
    const char *const names[] = {"auto", "gpu:0,cpu"};
    rutile_picture *lone = reference_picture(adaptive_render()), *picture;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_ok(render_on(names[i], (fake_gpu){.is_compiling = true}, adaptive_render(), &picture));
        assert_same_film(picture, lone);
        assert_int_equal(gpus[0].submissions, 0);
        assert_int_equal(picture->stats.warning_count, lone->stats.warning_count);
        rutile_picture_destroy(picture);
    }
    assert_ok(render_on("gpu:0", (fake_gpu){.is_compiling = true}, adaptive_render(), &picture));
    assert_same_film(picture, lone);
    rutile_picture_destroy(picture);
    rutile_picture_destroy(lone);
}

static bool end_compiling(const rutile_progress *progress, void *user) {
    (void)user;
    if (progress->fraction > 0) gpus[0].is_compiling = false;
    return true;
}

static rutile_picture *timed_picture(fake_gpu first, rutile_progress_function *progress, float seconds) {
    rutile_render_desc desc = plain_render(20, 15, RUTILE_MAX_SAMPLES);
    desc.time_limit = seconds;
    desc.progress = progress;
    rutile_picture *picture;
    assert_ok(render_on("auto", first, desc, &picture));
    return picture;
}

TEST(a_gpu_joins_the_cpu_once_it_has_compiled) {
    rutile_picture *picture = timed_picture((fake_gpu){.is_compiling = true}, end_compiling, 1);
    assert_true(paths_of(picture, "cpu") > 0 && paths_of(picture, "gpu:0") > 0);
    rutile_picture *lone = reference_picture(plain_render(20, 15, picture->film.counts[0]));
    assert_same_film(picture, lone);
    rutile_picture_destroy(picture);
    rutile_picture_destroy(lone);
}

static bool stop_once_all_have_joined(const rutile_progress *progress, void *user) {
    return strcmp(progress->device, "gpu:0,gpu:1,cpu") != 0 || gpus[1].submissions == 0 || --*(int *)user > 0;
}

TEST(spares_join_a_long_render_and_not_a_short_one) {
    further_gpus = 1;
    rutile_render_desc plain = plain_render(200, 150, RUTILE_MAX_SAMPLES), desc = plain;
    rutile_picture *picture;
    assert_ok(render_on("auto", (fake_gpu){0}, plain_render(20, 15, 2), &picture));
    assert_string_equal(picture->stats.device, "gpu:0");
    assert_int_equal(picture->stats.worker_count, 1);
    rutile_picture_destroy(picture);

    desc.progress = stop_once_all_have_joined;
    desc.user = &(int){10};
    desc.time_limit = 60;
    assert_fails(render_on("auto", (fake_gpu){0}, desc, &picture), RUTILE_CANCELLED, "stopped");
    further_gpus = 0;
    assert_true(paths_of(picture, "gpu:0") > 0 && paths_of(picture, "gpu:1") > 0);
    assert_equals_a_shorter_render(picture, plain);
    rutile_picture_destroy(picture);
}

TEST(a_cpu_that_is_far_slower_than_the_gpu_stops_helping) {
    cpu_is_slow = true;
    slow_cpu_units = 0;
    rutile_picture *picture = timed_picture((fake_gpu){.is_compiling = true}, end_compiling, 3);
    cpu_is_slow = false;
    assert_in_range(slow_cpu_units, 1, 4);
    rutile_picture_destroy(picture);
}

static void assert_auto_takes(const char *id, fake_gpu gpu, bool with_slow_cpu) {
    rutile_picture *picture;
    cpu_is_slow = with_slow_cpu;
    assert_ok(render_on("auto", gpu, plain_render(4, 4, 1), &picture));
    cpu_is_slow = false;
    assert_string_equal(picture->stats.device, id);
    rutile_picture_destroy(picture);
}

TEST(auto_takes_an_inexact_gpu_only_if_it_is_right_and_faster) {
    setenv("XDG_CACHE_HOME", scratch_path("cache"), 1);
    assert_auto_takes("gpu:0", (fake_gpu){.inexact_driver = 1}, true);
    assert_auto_takes("cpu", (fake_gpu){.inexact_driver = 2, .misses_everything = true}, true);
    assert_auto_takes("cpu", (fake_gpu){.inexact_driver = 3, .pause_seconds = 0.01}, false);
    assert_auto_takes("cpu", (fake_gpu){.inexact_driver = 4, .lost_at = 1}, true);

    assert_auto_takes("cpu", (fake_gpu){.inexact_driver = 2}, true);
    assert_int_equal(gpus[0].submissions, 0);
    assert_auto_takes("gpu:0", (fake_gpu){.inexact_driver = 4}, true);
}

TEST(surfaces_are_mapped_beside_a_gpu_and_its_next_film_is_the_same) {
    const char *const asked[] = {"gpu:0", "auto"};
    rutile_scene *scene = assorted_scene(AFFINE_IDENTITY);
    rutile_render_desc desc = adaptive_render();
    rutile_picture *lone = reference_picture(desc), *picture;
    rutile_session session = {.is_persistent = true, .open = open_fake};
    rutile_session_hold(&session, scene);
    gpus[0] = (fake_gpu){0};
    for (size_t i = 0; i < 2 * COUNT_OF(asked); i++) {
        desc.device = asked[i / 2];
        assert_ok(render_scene(&session, scene, &desc, &picture, &test_error));
        assert_same_film(picture, lone);
        rutile_picture_destroy(picture);
        rutile_surface_map *map = NULL;
        assert_ok(render_map_surfaces(&session, &desc, &map, &test_error));
        size_t hits = 0, pixels = (size_t)map->width * map->height;
        for (size_t pixel = 0; pixel < pixels; pixel++) hits += map->parts[pixel] != RUTILE_NONE;
        assert_true(hits > pixels / 10);
        surface_map_destroy(map);
    }
    session_close(&session);
    rutile_picture_destroy(lone);
    rutile_scene_destroy(scene);
}
