/* The CPU adds to the film while it traces, and a GPU only when its sums are collected. They take turns at the film,
 * and a GPU that waits for its turn goes on tracing. */
#include "render/tracing_state.h"

#include "base/error.h"
#include "base/threads.h"
#include "render/checkpoint_writer.h"
#include "render/picture.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* A lost GPU takes about so many seconds of work with it, or more where collecting would take above that share. */
#define COLLECT_SECONDS 3.0
#define COLLECT_SHARE 0.02

/* For someone who watches, units are short. Previews are a share of the time so far apart, within bounds, and copying
 * takes at most another share. */
#define WATCHED_UNIT_SECONDS 0.02
#define PREVIEW_GROWTH 0.4
#define SHORTEST_PREVIEW_SECONDS 0.1
#define LONGEST_PREVIEW_SECONDS 2.0
#define PREVIEW_SHARE 0.1

enum { REPORTS_A_SECOND = 10 };

rutile_status report_progress(const rutile_render_desc *desc, rutile_progress progress, rutile_error *error) {
    if (!desc->progress || desc->progress(&progress, desc->user) || progress.fraction == 1) return RUTILE_OK;
    return FAIL(error, RUTILE_CANCELLED, "the render was stopped");
}

void tracing_announce(tracing *t) {
    pthread_cond_broadcast(&t->changed);
    if (t->remote_executor) t->remote_executor->wake(t->remote_executor);
}

void tracing_stop(tracing *t, const rutile_error *why) {
    if (t->failure.status == RUTILE_OK || t->failure.status == RUTILE_CANCELLED) t->failure = *why;
    tracing_announce(t);
}

void tracing_note(tracing *t, work_tally tally, bool is_in_film) {
    rutile_stats *stats = &t->picture->stats;
    stats->submissions += tally.submissions;
    stats->late_submissions += tally.late_submissions;
    stats->longest_submission_ms = MAX(stats->longest_submission_ms, 1000 * tally.longest_submission);
    if (t->scheduler->is_probing) {
        t->start = seconds_now();
    } else if (is_in_film) {
        stats->rays += tally.rays;
        stats->nonfinite += tally.nonfinite;
    }
}

double tracing_seconds_left(const tracing *t) {
    return t->scheduler->is_probing || t->start == 0 ? t->time_limit : t->start + t->time_limit - seconds_now();
}

bool tracing_covers_every_pixel(const tracing *t) {
    const film *f = &t->picture->film;
    for (size_t i = film_pixel_count(f); i-- > 0;)
        if (f->counts[i] == 0) return false;
    return true;
}

void tracing_still_film(tracing *t) {
    t->copiers++;
    while (t->is_film_busy) pthread_cond_wait(&t->changed, &t->lock);
    t->copiers--;
    pthread_cond_broadcast(&t->changed);
}

/* ---- Progress ---- */

/* By the forecast of paths or by the time limit, whichever comes first. It never goes back. */
static rutile_progress progress_now(tracing *t) {
    double held = 0, seconds = seconds_now() - t->start;
    for (uint32_t i = 0; i < t->worker_count; i++) held += (double)t->workers[i].held_paths;
    double done = (double)t->scheduler->paths_accepted + held;
    if (done == 0) return (rutile_progress){t->fraction, -1, t->device_group->ids, 0};
    double left = seconds * MAX(scheduler_paths_to_go(t->scheduler) - held, 1) / done;
    left = MIN(left, MAX(t->time_limit - seconds, 1e-3));
    t->fraction = MAX(t->fraction, seconds / (seconds + left));
    return (rutile_progress){t->fraction, left, t->device_group->ids, done / seconds};
}

static bool is_watched(const tracing *t) { return t->scheduler->job.desc->preview != NULL; }

static double preview_interval(const tracing *t) {
    return MIN(MAX(PREVIEW_GROWTH * (seconds_now() - t->start), SHORTEST_PREVIEW_SECONDS), LONGEST_PREVIEW_SECONDS);
}

/* NULL unless one is due. */
static rutile_picture *take_preview(tracing *t) {
    if (!is_watched(t) || seconds_now() < t->preview_at || t->scheduler->paths_accepted == t->previewed_paths ||
        !tracing_covers_every_pixel(t))
        return NULL;
    tracing_still_film(t);
    double start = seconds_now();
    memcpy(t->picture->device, t->device_group->ids, sizeof t->picture->device);
    rutile_picture *copy = picture_copy(t->picture);
    t->previewed_paths = t->scheduler->paths_accepted;
    t->preview_at = start + MAX(preview_interval(t), (seconds_now() - start) / PREVIEW_SHARE);
    return copy;
}

static void report(tracing *t) {
    const rutile_render_desc *desc = t->scheduler->job.desc;
    rutile_picture *preview = take_preview(t);
    rutile_progress progress = progress_now(t);
    rutile_error error;
    pthread_mutex_unlock(&t->lock);
    if (preview) desc->preview(preview, desc->user);
    rutile_status status = report_progress(desc, progress, &error);
    pthread_mutex_lock(&t->lock);
    if (status != RUTILE_OK && t->failure.status == RUTILE_OK) tracing_stop(t, &error);
}

static void await_change(tracing *t) { wait_at_most(&t->changed, &t->lock, 1.0 / REPORTS_A_SECOND); }

/* ---- One worker ---- */

static void start_worker(const tracing *t, worker *w) {
    const device *own = w->member->device;
    w->speed = (worker_speed){.fewest_paths = own->fewest_paths, .unit_seconds = own->unit_seconds};
    if (is_watched(t)) w->speed.unit_seconds = MIN(own->unit_seconds, WATCHED_UNIT_SECONDS);
    w->collect_at = seconds_now() + (is_watched(t) ? SHORTEST_PREVIEW_SECONDS : COLLECT_SECONDS);
}

/* The units in hand are now in the film, or else are lost. */
static void hand_in(tracing *t, worker *w, bool are_in_film) {
    tracing_note(t, w->tally, are_in_film);
    if (are_in_film) w->member->paths += w->held_paths;
    for (size_t i = 0; i < w->held.count; i++)
        (are_in_film ? scheduler_accept : scheduler_give_back)(t->scheduler, w->held.items[i].number);
    w->held.count = w->held_paths = 0;
    w->tally = (work_tally){0};
    w->wants_film = false;
    tracing_announce(t);
}

static rutile_status collect(tracing *t, worker *w) {
    device *own = w->member->device;
    t->is_film_busy = t->is_collecting = true;
    pthread_mutex_unlock(&t->lock);
    double start = seconds_now();
    rutile_status status = own->kind->collect(own, &w->tally, &w->error);
    double end = seconds_now();
    pthread_mutex_lock(&t->lock);
    t->is_film_busy = t->is_collecting = false;
    w->collect_at = end + (is_watched(t) ? MAX(preview_interval(t), (end - start) / PREVIEW_SHARE)
                                         : MAX(COLLECT_SECONDS, (end - start) / COLLECT_SHARE));
    if (status == RUTILE_OK) hand_in(t, w, true);
    return status;
}

static rutile_status trace_unit(tracing *t, worker *w, double paths) {
    device *own = w->member->device;
    bool adds_to_film = !own->kind->collect;
    lease taken;
    if (!ARRAY_RESERVE(w->held, 1)) return FAIL_MEMORY(&w->error);
    TRY(scheduler_take(t->scheduler, paths, &taken, &w->error));
    w->held.items[w->held.count++] = taken;
    if (adds_to_film) t->is_film_busy = true;

    pthread_mutex_unlock(&t->lock);
    double start = seconds_now();
    pixel_work work;
    rutile_status status = scheduler_list_pixels(t->scheduler, taken.unit, &w->pixels, &work, &w->error);
    if (status == RUTILE_OK) status = own->kind->trace(own, work, &w->tally, &w->error);
    double end = seconds_now();
    pthread_mutex_lock(&t->lock);

    if (adds_to_film) t->is_film_busy = false;
    TRY(status);
    if (!t->scheduler->is_probing) {
        w->held_paths += taken.paths;
        speed_learn(&w->speed, taken.paths, end - start);
        if (tracing_seconds_left(t) <= 0) scheduler_cut_short(t->scheduler);
    }
    if (adds_to_film) hand_in(t, w, true);
    return RUTILE_OK;
}

/* 0 if it should take none now. */
static double next_unit_paths(const tracing *t, const worker *w) {
    double others = t->remote_executor_speed;
    bool is_fastest = true, is_film_spoken_for = t->is_film_busy || t->copiers > 0;
    for (const worker *other = t->workers; other < t->workers + t->worker_count; other++) {
        if (other == w) continue;
        others += other->speed.paths_a_second;
        is_fastest &= w->speed.paths_a_second >= other->speed.paths_a_second;
        is_film_spoken_for |= other->wants_film;
    }
    if (tracing_is_over(t) || t->scheduler->paths_to_take == 0) return 0;
    if (is_film_spoken_for && !w->member->device->kind->collect) return 0;
    if (t->scheduler->is_probing) return PROBE_UNITS * w->speed.fewest_paths;
    return speed_next_unit(&w->speed, (double)t->scheduler->paths_to_take, others, is_fastest);
}

static rutile_status take_step(tracing *t, worker *w) {
    double paths = next_unit_paths(t, w);
    w->wants_film |= w->held.count > 0 && (paths == 0 || seconds_now() >= w->collect_at);
    if (w->wants_film && !t->is_film_busy && t->copiers == 0) return collect(t, w);
    if (paths > 0) return trace_unit(t, w, paths);
    await_change(t);
    return RUTILE_OK;
}

static void recover(tracing *t, worker *w) {
    hand_in(t, w, false);
    if (device_group_replace(t->device_group, &w->member, &w->error) == RUTILE_OK)
        start_worker(t, w);
    else
        tracing_stop(t, &w->error);
}

/* No worker leaves before the end, so the caller's thread is one of them. */
static void run_worker(void *context, size_t index) {
    tracing *t = context;
    worker *w = &t->workers[index];
    pthread_mutex_lock(&t->lock);
    start_worker(t, w);
    while (!tracing_is_over(t) || w->held.count > 0) {
        w->error.status = take_step(t, w);
        if (w->error.status != RUTILE_OK) recover(t, w);
        if (pthread_equal(pthread_self(), t->caller) && !tracing_is_over(t)) report(t);
    }
    pthread_mutex_unlock(&t->lock);
    free(w->pixels.items);
    free(w->held.items);
}

/* The caller's thread, when it has no device. */
static void watch(tracing *t) {
    pthread_mutex_lock(&t->lock);
    for (double next = 0; !tracing_is_over(t); await_change(t)) {
        if (seconds_now() < next) continue;
        next = seconds_now() + 1.0 / REPORTS_A_SECOND;
        report(t);
    }
    pthread_mutex_unlock(&t->lock);
}

static rutile_status run_with_remote_executor(tracing *t, remote_executor *others, const staged_scene *staged,
                                              rutile_error *error) {
    if (others)
        TRY(others->begin(
            others, &(remote_executor_job){t, staged, t->scheduler->job.desc, t->scheduler->job.film->pixels}, error));
    pthread_mutex_lock(&t->lock);
    t->start = seconds_now();
    t->remote_executor = others;
    tracing_announce(t);
    pthread_mutex_unlock(&t->lock);
    if (t->worker_count == 0) watch(t);
    parallel_for(t->worker_count, t->worker_count, run_worker, t);
    if (others) others->end(others);
    return t->failure.status == RUTILE_OK ? RUTILE_OK : FAIL(error, t->failure.status, "%s", t->failure.message);
}

static rutile_status run_with_checkpoint_writer(tracing *t, remote_executor *others, checkpoint *kept,
                                                rutile_error *error) {
    checkpoint_writer k;
    if (kept) TRY(checkpoint_writer_start(&k, t, kept, error));
    rutile_status status = run_with_remote_executor(t, others, t->device_group->job.staged, error);
    if (kept) checkpoint_writer_end(&k);
    return status;
}

rutile_status trace_film(scheduler *l, device_group *c, remote_executor *others, checkpoint *kept,
                         rutile_picture *picture, rutile_error *error) {
    tracing t = {.scheduler = l,
                 .device_group = c,
                 .picture = picture,
                 .time_limit = l->job.desc->time_limit > 0 ? l->job.desc->time_limit : INFINITY,
                 .caller = pthread_self(),
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .changed = PTHREAD_COND_INITIALIZER};
    for (uint32_t i = 0; i < c->count; i++)
        if (c->members[i].device) t.workers[t.worker_count++].member = &c->members[i];
    rutile_status status = run_with_checkpoint_writer(&t, others, kept, error);
    pthread_cond_destroy(&t.changed);
    pthread_mutex_destroy(&t.lock);
    picture->stats.paths = l->paths_accepted;
    TRY(status);
    return report_progress(
        l->job.desc, (rutile_progress){1, 0, c->ids, (double)l->paths_accepted / (seconds_now() - t.start)}, error);
}
