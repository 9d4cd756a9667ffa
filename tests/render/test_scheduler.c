/* Whatever happens to its leases, the scheduler gets each sample into the film exactly once. No device is used: a
 * sample here is a number that depends on its pixel and its index. */
#include "kernel/integrator/film.h"
#include "render/scheduler.h"
#include "support/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { X = 3, Y = 5, WIDTH = 19, HEIGHT = 14, PIXELS = WIDTH * HEIGHT, SCALE = 1 << 20, MAX_LEASES_OUT = 12 };

typedef struct fixture {
    rutile_render_desc desc;
    uint64_t sums[PIXELS * ALL_CHANNELS];
    uint32_t counts[PIXELS];
    film film;
    scheduler scheduler;
} fixture;

static fixture *fixture_open(uint32_t samples, float noise) {
    fixture *fx = calloc(1, sizeof *fx);
    fx->desc = (rutile_render_desc){.samples = samples, .noise = noise, .min_samples = 8, .growth = 1.5f, .threads = 1};
    fx->film = (film){{{X, Y, WIDTH, HEIGHT, 0, 0}, ALL_CHANNELS, fx->sums}, fx->counts, SCALE, .light_level = 1};
    assert_ok(scheduler_open(&fx->scheduler, (scheduler_job){&fx->desc, &fx->film}, &test_error));
    return fx;
}

static void fixture_close(fixture *fx) {
    scheduler_close(&fx->scheduler);
    free(fx);
}

/* Lower rows are noisier. */
static uint64_t sample_of(uint32_t pixel, uint32_t sample) {
    random_stream random = {(uint64_t)pixel << 32 | sample};
    random_bits(&random);
    return (uint64_t)(SCALE * (1 + random_between(&random, -1, 1) * (float)((pixel >> 16) - Y) / HEIGHT));
}

static void trace_and_accept(fixture *fx, lease t) {
    pixel_list pixels = {0};
    pixel_work work;
    assert_non_null(scheduler_find(&fx->scheduler, t.number));
    assert_ok(scheduler_list_pixels(&fx->scheduler, t.unit, &pixels, &work, &test_error));
    assert_int_equal(work.pixel_count * work.sample_count, t.paths);
    for (uint32_t i = 0; i < t.paths; i++) {
        uint32_t pixel = work.pixels[i / work.sample_count], sample = work.first_sample + i % work.sample_count;
        uint64_t *sums = fx->sums + (size_t)ALL_CHANNELS * (((pixel >> 16) - Y) * WIDTH + (pixel & 0xffff) - X);
        sums[sample == PROBE_SAMPLE ? CHANNEL_PROBE : CHANNEL_COLOR] += sample_of(pixel, sample);
    }
    free(pixels.items);
    assert_true(scheduler_accept(&fx->scheduler, t.number));
}

static lease acquire(fixture *fx, double paths) {
    lease t;
    assert_ok(scheduler_acquire(&fx->scheduler, paths, &t, &test_error));
    return t;
}

static void finish(fixture *fx) {
    while (!fx->scheduler.is_done) trace_and_accept(fx, acquire(fx, 1e12));
}

/* Acquires, accepts or requeues a unit at random. */
static void take_random_step(fixture *fx, random_stream *random) {
    scheduler *l = &fx->scheduler;
    if (l->out.count < MAX_LEASES_OUT && random_bits(random) % 2) {
        bool has_work = l->paths_to_lease > 0;
        assert_int_equal(acquire(fx, expf(random_between(random, 0, 9))).number != 0, has_work);
    } else if (l->out.count > 0) {
        lease t = l->out.items[random_bits(random) % l->out.count];
        if (random_bits(random) % 3)
            trace_and_accept(fx, t);
        else
            assert_true(scheduler_requeue(l, t.number));
        assert_false(scheduler_find(l, t.number) || scheduler_accept(l, t.number) || scheduler_requeue(l, t.number));
    }
}

static void assert_matches_one_worker(const fixture *fx) {
    fixture *reference = fixture_open(fx->desc.samples, fx->desc.noise);
    finish(reference);
    assert_memory_equal(fx->counts, reference->counts, sizeof fx->counts);
    assert_memory_equal(fx->sums, reference->sums, sizeof fx->sums);
    fixture_close(reference);
}

/* Resumes in a new fixture from the state of `old`, which it closes. */
static fixture *resume(fixture *old, uint32_t samples, rutile_status expected) {
    resume_state resume;
    assert_ok(scheduler_resume_state(&old->scheduler, &resume, &test_error));
    fixture *fx = fixture_open(samples, old->desc.noise);
    memcpy(fx->sums, old->sums, sizeof fx->sums);
    memcpy(fx->counts, old->counts, sizeof fx->counts);
    adaptive_state *to = &fx->scheduler.adaptive, *from = &old->scheduler.adaptive;
    to->last_test_samples = from->last_test_samples;
    if (from->running) {
        memcpy(to->means, from->means, PIXELS * sizeof *to->means);
        memcpy(to->noisy, from->noisy, PIXELS);
        memcpy(to->running, from->running, PIXELS);
    }
    assert_int_equal(scheduler_resume(&fx->scheduler, &resume, &test_error), expected);
    free(resume.missing.items);
    fixture_close(old);
    return fx;
}

#define NOISE 0.05f

TEST(each_pixel_gets_the_probe_and_its_first_samples_once_in_any_order_of_events) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        random_stream random = {seed};
        fixture *fx = fixture_open(100, seed % 2 ? NOISE : 0);
        while (!fx->scheduler.is_done) take_random_step(fx, &random);
        uint64_t paths = 0;
        for (uint32_t i = 0; i < PIXELS; i++) {
            uint32_t pixel = (Y + i / WIDTH) << 16 | (X + i % WIDTH);
            uint64_t sum = 0;
            for (uint32_t sample = 0; sample < fx->counts[i]; sample++) sum += sample_of(pixel, sample);
            assert_int_equal(fx->sums[ALL_CHANNELS * i + CHANNEL_COLOR], sum);
            assert_int_equal(fx->sums[ALL_CHANNELS * i + CHANNEL_PROBE], sample_of(pixel, PROBE_SAMPLE));
            paths += fx->counts[i];
        }
        assert_int_equal(fx->scheduler.paths_accepted, paths);
        assert_true(seed % 2 ? fx->counts[0] < fx->counts[PIXELS - 1] : paths == 100ull * PIXELS);
        assert_matches_one_worker(fx);
        fixture_close(fx);
    }
}

TEST(a_fast_workers_unit_is_cut_down_for_a_slow_one) {
    fixture *fx = fixture_open(1000, 0);
    trace_and_accept(fx, acquire(fx, 1e12));
    lease all = acquire(fx, 1e12);
    assert_int_equal(all.paths, 1000 * PIXELS);
    scheduler_requeue(&fx->scheduler, all.number);
    for (random_stream random = {1}; !fx->scheduler.is_done;) {
        double paths = expf(random_between(&random, logf(WIDTH), 8));
        lease t = acquire(fx, paths);
        assert_in_range(t.paths, 1, 2 * paths);
        trace_and_accept(fx, t);
    }
    assert_matches_one_worker(fx);
    fixture_close(fx);
}

TEST(a_render_goes_on_from_a_resume_state_made_at_any_moment) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        random_stream random = {seed};
        fixture *fx = fixture_open(100, seed % 2 ? NOISE : 0);
        while (!fx->scheduler.is_done) {
            take_random_step(fx, &random);
            if (random_bits(&random) % 16 == 0) fx = resume(fx, 100, RUTILE_OK);
        }
        assert_matches_one_worker(fx);
        fixture_close(fx);
    }
}

TEST(a_finished_render_goes_on_to_more_samples_but_not_to_fewer) {
    for (uint32_t samples = 9; samples < 45; samples++) {
        fixture *fx = fixture_open(samples, samples % 4 ? NOISE : 0);
        finish(fx);
        fx = resume(fx, samples, RUTILE_OK);
        assert_true(fx->scheduler.is_done);
        fx = resume(fx, 100, RUTILE_OK);
        finish(fx);
        assert_matches_one_worker(fx);
        fixture_close(resume(fx, 99, RUTILE_BAD_ARGUMENT));
    }
}

TEST(a_render_that_is_cut_short_is_even) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        random_stream random = {seed};
        fixture *fx = fixture_open(100000, 0);
        for (uint64_t step = 0; !fx->scheduler.is_done; step++) {
            if (step >= 10 * seed) scheduler_cut_short(&fx->scheduler);
            take_random_step(fx, &random);
        }
        assert_in_range(fx->counts[0], 1, 10000);
        fx->desc.samples = fx->counts[0];
        assert_matches_one_worker(fx);
        fixture_close(fx);
    }
}
