#include "render/scheduler.h"

#include "base/error.h"
#include "base/threads.h"

#include <stdlib.h>
#include <string.h>

/* A unit is cut down if it holds more than so many times the paths that were asked for. */
#define MOST_EXCESS 2.0

static size_t first_pixel(const scheduler *l, work_unit unit) {
    return (size_t)(unit.y - l->plan.window.y) * unit.width;
}

static uint64_t paths_in(const scheduler *l, work_unit unit) {
    size_t pixels = (size_t)unit.width * unit.height, running = 0;
    if (!l->adaptive.running) return pixels * unit.sample_count;
    const uint8_t *marks = l->adaptive.running + first_pixel(l, unit);
    for (size_t i = 0; i < pixels; i++) running += marks[i] != 0;
    return running * unit.sample_count;
}

static uint64_t paths_below(const scheduler *l, uint32_t row, uint32_t samples) {
    rutile_window w = l->plan.window;
    return paths_in(l, (work_unit){w.x, w.y + row, w.width, w.height - row, 0, samples});
}

/* ---- Rounds ---- */

static void take_stock(scheduler *l) {
    work_plan *plan = &l->plan;
    uint64_t running = paths_below(l, 0, 1);
    plan->running_share = (double)running / (double)film_pixel_count(l->job.film);
    l->paths_to_take = running * (plan->samples - plan->pass_end);
    if (plan->next_row > 0) l->paths_to_take += paths_below(l, plan->next_row, plan->pass_end - plan->pass_start);
    for (size_t i = 0; i < l->waiting.count; i++) l->paths_to_take += paths_in(l, l->waiting.items[i]);
    l->adaptive.paths_to_go = MAX(l->adaptive.paths_to_go, (double)l->paths_to_take);
}

static void plan_round(scheduler *l, uint32_t start) {
    work_unit own = l->job.film->pixels.window;
    l->round_start = start;
    l->waiting.count = 0;
    l->plan = (work_plan){.window = {own.x, own.y, own.width, own.height},
                          .samples = l->is_probing ? 1 : adaptive_round_end(l->job.desc, start),
                          .pass_start = start,
                          .pass_end = start};
}

static void end_round(scheduler *l) {
    const scheduler_job *job = &l->job;
    uint32_t samples = l->is_probing ? 0 : l->plan.samples;
    l->is_done = l->is_cut_short || samples == job->desc->samples || l->plan.running_share == 0;
    if (l->is_done) return;
    if (samples > 0 && job->judge) job->judge(job->context, &l->adaptive, job->film, samples);
    if (samples > 0 && !job->judge) adaptive_judge(&l->adaptive, job->film, samples, thread_count(job->desc->threads));
    l->is_probing = false;
    plan_round(l, samples);
    take_stock(l);
}

static void end_finished_rounds(scheduler *l) {
    while (!l->is_done && l->paths_to_take == 0 && l->out.count == 0) end_round(l);
}

rutile_status scheduler_open(scheduler *l, scheduler_job job, rutile_error *error) {
    *l = (scheduler){.job = job, .is_probing = film_holds(job.film, RUTILE_AOV_ID)};
    TRY(adaptive_create(job.desc, film_pixel_count(job.film), &l->adaptive, error));
    plan_round(l, 0);
    take_stock(l);
    return RUTILE_OK;
}

void scheduler_close(scheduler *l) {
    adaptive_free(&l->adaptive);
    free(l->waiting.items);
    free(l->out.items);
    *l = (scheduler){0};
}

void scheduler_cut_short(scheduler *l) {
    if (l->is_cut_short || l->is_probing || l->plan.pass_end == 0) return;
    l->is_cut_short = true;
    l->plan.samples = l->plan.pass_end;
    take_stock(l);
    end_finished_rounds(l);
}

double scheduler_paths_to_go(const scheduler *l) { return l->is_done ? 0 : MAX(l->adaptive.paths_to_go, 1); }

/* ---- Leases ---- */

/* The rest waits. One cut across the rows and one across the samples are all that a take makes. */
enum { MOST_CUTS = 2 };

static work_unit cut_down(scheduler *l, work_unit unit, double paths) {
    double share = paths / (double)MAX(paths_in(l, unit), 1);
    if (MOST_EXCESS * share < 1 && unit.height > 1 && share * unit.sample_count < 1) {
        work_unit rest = unit;
        unit.height = (uint32_t)MAX(share * unit.height, 1);
        rest.y += unit.height;
        rest.height -= unit.height;
        l->waiting.items[l->waiting.count++] = rest;
        share = paths / (double)MAX(paths_in(l, unit), 1);
    }
    if (MOST_EXCESS * share < 1 && unit.sample_count > 1) {
        work_unit rest = unit;
        unit.sample_count = (uint32_t)MAX(share * unit.sample_count, 1);
        rest.first_sample += unit.sample_count;
        rest.sample_count -= unit.sample_count;
        l->waiting.items[l->waiting.count++] = rest;
    }
    return unit;
}

rutile_status scheduler_take(scheduler *l, double paths, lease *taken, rutile_error *error) {
    *taken = (lease){0};
    while (l->paths_to_take > 0 && taken->paths == 0) {
        /* With room for all that is out, giving back cannot fail. */
        if (!ARRAY_RESERVE(l->out, 1) || !ARRAY_RESERVE(l->waiting, l->out.count + 1 + MOST_CUTS))
            return FAIL_MEMORY(error);
        work_unit next = l->waiting.count > 0 ? l->waiting.items[--l->waiting.count] : plan_next(&l->plan, paths);
        taken->unit = cut_down(l, next, paths);
        taken->paths = (uint32_t)paths_in(l, taken->unit);
    }
    if (taken->paths == 0) return RUTILE_OK;
    if (l->is_probing) taken->unit.first_sample = PROBE_SAMPLE;
    taken->number = ++l->last_number;
    l->out.items[l->out.count++] = *taken;
    l->paths_to_take -= taken->paths;
    return RUTILE_OK;
}

static int by_number(const void *number, const void *item) {
    uint64_t a = *(const uint64_t *)number, b = ((const lease *)item)->number;
    return (a > b) - (a < b);
}

const lease *scheduler_find(const scheduler *l, uint64_t number) {
    return l->out.count > 0 ? bsearch(&number, l->out.items, l->out.count, sizeof(lease), by_number) : NULL;
}

rutile_status scheduler_list_pixels(const scheduler *l, work_unit unit, pixel_list *pixels, pixel_work *work,
                                    rutile_error *error) {
    pixels->count = 0;
    if (!ARRAY_RESERVE(*pixels, (size_t)unit.width * unit.height)) return FAIL_MEMORY(error);
    size_t index = first_pixel(l, unit);
    for (uint32_t y = unit.y; y < unit.y + unit.height; y++)
        for (uint32_t x = unit.x; x < unit.x + unit.width; x++, index++)
            if (!l->adaptive.running || l->adaptive.running[index]) pixels->items[pixels->count++] = y << 16 | x;
    *work = (pixel_work){pixels->items, (uint32_t)pixels->count, unit.first_sample, unit.sample_count};
    return RUTILE_OK;
}

static bool end_lease(scheduler *l, uint64_t number, lease *ended) {
    const lease *found = scheduler_find(l, number);
    if (!found) return false;
    *ended = *found;
    size_t index = (size_t)(found - l->out.items);
    memmove(l->out.items + index, found + 1, (--l->out.count - index) * sizeof *found);
    return true;
}

static void count_samples(scheduler *l, lease accepted) {
    work_unit unit = accepted.unit;
    size_t first = first_pixel(l, unit), end = first + (size_t)unit.width * unit.height;
    const uint8_t *running = l->adaptive.running;
    uint32_t *counts = l->job.film->counts;
    for (size_t i = first; i < end; i++) counts[i] += !running || running[i] ? unit.sample_count : 0;
    l->paths_accepted += accepted.paths;
    l->adaptive.paths_to_go -= accepted.paths;
}

bool scheduler_accept(scheduler *l, uint64_t number) {
    lease accepted;
    if (!end_lease(l, number, &accepted)) return false;
    if (!l->is_probing) count_samples(l, accepted);
    end_finished_rounds(l);
    return true;
}

bool scheduler_give_back(scheduler *l, uint64_t number) {
    lease returned;
    if (!end_lease(l, number, &returned)) return false;
    l->waiting.items[l->waiting.count++] = returned.unit;
    l->paths_to_take += returned.paths;
    return true;
}

/* ---- Bookmarks ---- */

rutile_status scheduler_resume_state(const scheduler *l, resume_state *mark, rutile_error *error) {
    *mark = (resume_state){l->is_probing, l->round_start, l->plan.pass_start, l->plan.pass_end, l->plan.next_row, {0}};
    if (!ARRAY_RESERVE(mark->owed, l->waiting.count + l->out.count)) return FAIL_MEMORY(error);
    for (size_t i = 0; i < l->waiting.count; i++) mark->owed.items[mark->owed.count++] = l->waiting.items[i];
    for (size_t i = 0; i < l->out.count; i++) mark->owed.items[mark->owed.count++] = l->out.items[i].unit;
    return RUTILE_OK;
}

static bool lies_behind_the_plan(const scheduler *l, work_unit unit) {
    rutile_window w = l->plan.window;
    bool has_its_rows =
        unit.x == w.x && unit.width == w.width && unit.y >= w.y && (uint64_t)unit.y + unit.height <= w.y + w.height;
    bool has_its_samples = l->is_probing ? unit.sample_count == 1
                                         : unit.first_sample >= l->round_start &&
                                               (uint64_t)unit.first_sample + unit.sample_count <= l->plan.pass_end;
    return has_its_rows && has_its_samples && (uint64_t)unit.width * unit.height * unit.sample_count <= INT32_MAX;
}

rutile_status scheduler_resume(scheduler *l, const resume_state *mark, rutile_error *error) {
    bool fits = l->is_probing || !mark->is_probing;
    l->is_probing = mark->is_probing;
    plan_round(l, mark->round_start);
    l->plan.pass_start = mark->pass_start;
    l->plan.pass_end = mark->pass_end;
    l->plan.next_row = mark->next_row;
    fits &= mark->round_start <= mark->pass_start && mark->pass_start <= mark->pass_end &&
            mark->pass_end <= l->plan.samples && mark->next_row < l->plan.window.height;
    for (size_t i = 0; i < mark->owed.count; i++) {
        fits &= lies_behind_the_plan(l, mark->owed.items[i]);
        if (!ARRAY_PUSH(l->waiting, mark->owed.items[i])) return FAIL_MEMORY(error);
    }
    if (!fits) return FAIL(error, RUTILE_BAD_ARGUMENT, "the stored film has samples that this render would not take");
    l->adaptive.paths_to_go = (double)paths_below(l, 0, l->job.desc->samples - mark->pass_end);
    take_stock(l);
    end_finished_rounds(l);
    return RUTILE_OK;
}
