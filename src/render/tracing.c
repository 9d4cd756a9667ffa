#include "render/tracing.h"

#include "base/error.h"
#include "base/threads.h"
#include "render/plan.h"

#include <stdlib.h>

/* A unit may be this many times the last, since cheap rows of sky can be followed by costly ones. */
#define UNIT_GROWTH 2.0

rutile_status report_progress(const tracing *t, double fraction, double seconds_left) {
    rutile_progress progress = {fraction, seconds_left, t->device->id};
    if (!t->desc->progress || t->desc->progress(&progress, t->desc->user) || fraction == 1) return RUTILE_OK;
    return FAIL(t->error, RUTILE_CANCELLED, "the render was stopped");
}

static rutile_window window_of(const film *f) {
    work_unit own = f->pixels.window;
    return (rutile_window){own.x, own.y, own.width, own.height};
}

static rutile_status running_pixels(tracing *t, work_unit unit, pixel_work *work) {
    rutile_window window = window_of(t->film);
    t->pixels.count = 0;
    if (!ARRAY_RESERVE(t->pixels, (size_t)unit.width * unit.height)) return FAIL_MEMORY(t->error);
    for (uint32_t y = unit.y; y < unit.y + unit.height; y++)
        for (uint32_t x = unit.x; x < unit.x + unit.width; x++)
            if (!t->adaptive.running || t->adaptive.running[(size_t)(y - window.y) * window.width + x - window.x])
                t->pixels.items[t->pixels.count++] = y << 16 | x;
    *work = (pixel_work){t->pixels.items, (uint32_t)t->pixels.count, unit.first_sample, unit.sample_count};
    return RUTILE_OK;
}

static rutile_status trace_probe(tracing *t) {
    for (work_plan plan = {.window = window_of(t->film), .samples = 1}; !plan_is_done(&plan);) {
        pixel_work work;
        TRY(running_pixels(t, plan_next(&plan, 16.0 * t->device->fewest_paths), &work));
        work.first_sample = PROBE_SAMPLE;
        TRY(t->device->kind->trace(t->device, work, &(work_tally){0}, t->error));
    }
    return t->device->kind->collect ? t->device->kind->collect(t->device, &(work_tally){0}, t->error) : RUTILE_OK;
}

/* By the forecast of paths or by the time limit, whichever comes first. It never goes back. */
static rutile_status report_unit(tracing *t, double now) {
    double done = (double)t->stats->paths, seconds = now - t->start;
    double left = seconds * MAX(t->adaptive.paths_to_go, 1) / done;
    if (t->desc->time_limit > 0) left = MIN(left, MAX(t->desc->time_limit - seconds, 1e-3));
    t->fraction = MAX(t->fraction, seconds / (seconds + left));
    return report_progress(t, t->fraction, left);
}

static void note_tally(const tracing *t, work_tally tally) {
    t->stats->rays += tally.rays;
    t->stats->nonfinite += tally.nonfinite;
    t->stats->longest_submission_ms = MAX(t->stats->longest_submission_ms, 1000 * tally.longest_submission);
}

static rutile_status trace_unit(tracing *t, work_unit unit) {
    device *tracer = t->device;
    pixel_work work;
    work_tally tally = {0};
    TRY(running_pixels(t, unit, &work));
    if (work.pixel_count == 0) return RUTILE_OK;
    double unit_start = seconds_now();
    TRY(tracer->kind->trace(tracer, work, &tally, t->error));
    double now = seconds_now(), seconds = MAX(now - unit_start, 1e-6);

    uint32_t paths = work.pixel_count * work.sample_count;
    film_count(t->film, work);
    t->stats->paths += paths;
    note_tally(t, tally);
    t->adaptive.paths_to_go -= paths;
    double speed = MIN(paths / seconds, UNIT_GROWTH * (double)t->stats->paths / (now - t->start));
    t->unit_paths = MAX(MIN(speed * tracer->unit_seconds, UNIT_GROWTH * t->unit_paths), tracer->fewest_paths);
    return report_unit(t, now);
}

static bool is_out_of_time(const tracing *t) {
    return t->desc->time_limit > 0 && seconds_now() - t->start >= t->desc->time_limit;
}

static rutile_status collect(const tracing *t) {
    work_tally tally = {0};
    if (t->device->kind->collect) TRY(t->device->kind->collect(t->device, &tally, t->error));
    note_tally(t, tally);
    return RUTILE_OK;
}

static rutile_status trace_rounds(tracing *t) {
    size_t running = film_pixel_count(t->film);
    for (uint32_t samples = 0; running > 0;) {
        work_plan plan = {.window = window_of(t->film),
                          .samples = adaptive_round_end(t->desc, samples),
                          .round_end = samples,
                          .running_share = (double)running / (double)film_pixel_count(t->film)};
        t->adaptive.paths_to_go = MAX(t->adaptive.paths_to_go, (double)running * (plan.samples - samples));
        while (!plan_is_done(&plan)) {
            TRY(trace_unit(t, plan_next(&plan, t->unit_paths)));
            if (plan.next_row == 0 && is_out_of_time(t)) return RUTILE_OK;
        }
        samples = plan.samples;
        if (samples == t->desc->samples) break;
        TRY(collect(t));
        running = t->judge ? t->judge(t->context, &t->adaptive, t->film, samples) : adaptive_judge(&t->adaptive, t->film, samples, t->device->threads);
    }
    return RUTILE_OK;
}

rutile_status trace_film(tracing *t) {
    rutile_status status = adaptive_create(t->desc, film_pixel_count(t->film), &t->adaptive, t->error);
    if (status == RUTILE_OK && film_holds(t->film, RUTILE_AOV_ID)) status = trace_probe(t);
    t->start = seconds_now();
    t->unit_paths = t->device->fewest_paths;
    if (status == RUTILE_OK) status = trace_rounds(t);
    adaptive_free(&t->adaptive);
    free(t->pixels.items);
    if (status != RUTILE_OK && status != RUTILE_CANCELLED) return status;
    TRY(collect(t));
    return status == RUTILE_OK ? report_progress(t, 1, 0) : status;
}
