/* Whatever becomes of its leases, the scheduler gets each sample into the film once. No device takes part: a sample
 * here is a number that depends on its pixel and its index. */
#include "kernel/integrator/film.h"
#include "render/scheduler.h"
#include "support/check.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { X = 3, Y = 5, WIDTH = 19, HEIGHT = 14, PIXELS = WIDTH * HEIGHT, SCALE = 1 << 20, MOST_OUT = 12 };

typedef struct books {
    rutile_render_desc desc;
    uint64_t sums[PIXELS * ALL_CHANNELS];
    uint32_t counts[PIXELS];
    film film;
    scheduler scheduler;
} books;

static books *open_books(uint32_t samples, float noise) {
    books *b = calloc(1, sizeof *b);
    b->desc = (rutile_render_desc){.samples = samples, .noise = noise, .min_samples = 8, .threads = 1};
    b->film = (film){{{X, Y, WIDTH, HEIGHT, 0, 0}, ALL_CHANNELS, b->sums}, b->counts, SCALE, .light_level = 1};
    assert_ok(scheduler_open(&b->scheduler, (scheduler_job){&b->desc, &b->film}, &test_error));
    return b;
}

static void close_books(books *b) {
    scheduler_close(&b->scheduler);
    free(b);
}

/* Lower rows are noisier. */
static uint64_t sample_of(uint32_t pixel, uint32_t sample) {
    random_stream random = {(uint64_t)pixel << 32 | sample};
    random_bits(&random);
    return (uint64_t)(SCALE * (1 + random_between(&random, -1, 1) * (float)((pixel >> 16) - Y) / HEIGHT));
}

static void trace_and_accept(books *b, lease t) {
    pixel_list pixels = {0};
    pixel_work work;
    assert_non_null(scheduler_find(&b->scheduler, t.number));
    assert_ok(scheduler_list_pixels(&b->scheduler, t.unit, &pixels, &work, &test_error));
    assert_int_equal(work.pixel_count * work.sample_count, t.paths);
    for (uint32_t i = 0; i < t.paths; i++) {
        uint32_t pixel = work.pixels[i / work.sample_count], sample = work.first_sample + i % work.sample_count;
        uint64_t *sums = b->sums + (size_t)ALL_CHANNELS * (((pixel >> 16) - Y) * WIDTH + (pixel & 0xffff) - X);
        sums[sample == PROBE_SAMPLE ? CHANNEL_PROBE : CHANNEL_COLOR] += sample_of(pixel, sample);
    }
    free(pixels.items);
    assert_true(scheduler_accept(&b->scheduler, t.number));
}

static lease take(books *b, double paths) {
    lease t;
    assert_ok(scheduler_take(&b->scheduler, paths, &t, &test_error));
    return t;
}

static void finish(books *b) {
    while (!b->scheduler.is_done) trace_and_accept(b, take(b, 1e12));
}

/* Takes, accepts or gives back a unit at random. */
static void meddle(books *b, random_stream *random) {
    scheduler *l = &b->scheduler;
    if (l->out.count < MOST_OUT && random_bits(random) % 2) {
        bool has_work = l->paths_to_take > 0;
        assert_int_equal(take(b, expf(random_between(random, 0, 9))).number != 0, has_work);
    } else if (l->out.count > 0) {
        lease t = l->out.items[random_bits(random) % l->out.count];
        if (random_bits(random) % 3)
            trace_and_accept(b, t);
        else
            assert_true(scheduler_give_back(l, t.number));
        assert_false(scheduler_find(l, t.number) || scheduler_accept(l, t.number) || scheduler_give_back(l, t.number));
    }
}

static void assert_is_the_lone_film(const books *b) {
    books *lone = open_books(b->desc.samples, b->desc.noise);
    finish(lone);
    assert_memory_equal(b->counts, lone->counts, sizeof b->counts);
    assert_memory_equal(b->sums, lone->sums, sizeof b->sums);
    close_books(lone);
}

/* Closes the old ones. */
static books *resume(books *old, uint32_t samples, rutile_status expected) {
    resume_state mark;
    assert_ok(scheduler_resume_state(&old->scheduler, &mark, &test_error));
    books *b = open_books(samples, old->desc.noise);
    memcpy(b->sums, old->sums, sizeof b->sums);
    memcpy(b->counts, old->counts, sizeof b->counts);
    adaptive_state *to = &b->scheduler.adaptive, *from = &old->scheduler.adaptive;
    to->judged_at = from->judged_at;
    if (from->running) {
        memcpy(to->means, from->means, PIXELS * sizeof *to->means);
        memcpy(to->noisy, from->noisy, PIXELS);
        memcpy(to->running, from->running, PIXELS);
    }
    assert_int_equal(scheduler_resume(&b->scheduler, &mark, &test_error), expected);
    free(mark.owed.items);
    close_books(old);
    return b;
}

#define NOISE 0.05f

TEST(each_pixel_gets_the_probe_and_its_first_samples_once_in_any_order_of_events) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        random_stream random = {seed};
        books *b = open_books(100, seed % 2 ? NOISE : 0);
        while (!b->scheduler.is_done) meddle(b, &random);
        uint64_t paths = 0;
        for (uint32_t i = 0; i < PIXELS; i++) {
            uint32_t pixel = (Y + i / WIDTH) << 16 | (X + i % WIDTH);
            uint64_t sum = 0;
            for (uint32_t sample = 0; sample < b->counts[i]; sample++) sum += sample_of(pixel, sample);
            assert_int_equal(b->sums[ALL_CHANNELS * i + CHANNEL_COLOR], sum);
            assert_int_equal(b->sums[ALL_CHANNELS * i + CHANNEL_PROBE], sample_of(pixel, PROBE_SAMPLE));
            paths += b->counts[i];
        }
        assert_int_equal(b->scheduler.paths_accepted, paths);
        assert_true(seed % 2 ? b->counts[0] < b->counts[PIXELS - 1] : paths == 100ull * PIXELS);
        assert_is_the_lone_film(b);
        close_books(b);
    }
}

TEST(a_fast_workers_unit_is_cut_down_for_a_slow_one) {
    books *b = open_books(1000, 0);
    trace_and_accept(b, take(b, 1e12));
    lease all = take(b, 1e12);
    assert_int_equal(all.paths, 1000 * PIXELS);
    scheduler_give_back(&b->scheduler, all.number);
    for (random_stream random = {1}; !b->scheduler.is_done;) {
        double paths = expf(random_between(&random, logf(WIDTH), 8));
        lease t = take(b, paths);
        assert_in_range(t.paths, 1, 2 * paths);
        trace_and_accept(b, t);
    }
    assert_is_the_lone_film(b);
    close_books(b);
}

TEST(a_render_goes_on_from_a_resume_state_made_at_any_moment) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        random_stream random = {seed};
        books *b = open_books(100, seed % 2 ? NOISE : 0);
        while (!b->scheduler.is_done) {
            meddle(b, &random);
            if (random_bits(&random) % 16 == 0) b = resume(b, 100, RUTILE_OK);
        }
        assert_is_the_lone_film(b);
        close_books(b);
    }
}

TEST(a_finished_render_goes_on_to_more_samples_but_not_to_fewer) {
    for (uint32_t samples = 9; samples < 45; samples++) {
        books *b = open_books(samples, samples % 4 ? NOISE : 0);
        finish(b);
        b = resume(b, samples, RUTILE_OK);
        assert_true(b->scheduler.is_done);
        b = resume(b, 100, RUTILE_OK);
        finish(b);
        assert_is_the_lone_film(b);
        close_books(resume(b, 99, RUTILE_BAD_ARGUMENT));
    }
}

TEST(a_render_that_is_cut_short_is_even) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        random_stream random = {seed};
        books *b = open_books(100000, 0);
        for (uint64_t step = 0; !b->scheduler.is_done; step++) {
            if (step >= 10 * seed) scheduler_cut_short(&b->scheduler);
            meddle(b, &random);
        }
        assert_in_range(b->counts[0], 1, 10000);
        b->desc.samples = b->counts[0];
        assert_is_the_lone_film(b);
        close_books(b);
    }
}
