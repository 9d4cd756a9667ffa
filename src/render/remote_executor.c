/* The render's side of remote_executor.h: each function takes the render's lock and calls the scheduler. */
#include "render/remote_executor.h"

#include "base/error.h"
#include "base/os/clock.h"
#include "base/os/thread.h"
#include "render/tracing_state.h"

/* Each pass sends back one film's worth of sums, so the pass length sets the network traffic, however many workers
 * there are. */
#define PASS_SECONDS 2.0

static double paths_for(const tracing *t, remote_worker requester) {
    if (!t->remote_executor || tracing_is_over(t) || t->scheduler->paths_to_lease == 0) return 0;
    if (t->scheduler->is_probing) return PROBE_UNITS * requester.speed->min_paths;
    for (const worker *w = t->workers; w < t->workers + t->worker_count; w++) {
        requester.others += w->speed.paths_a_second;
        requester.is_fastest &= requester.speed->paths_a_second >= w->speed.paths_a_second;
    }
    return speed_next_unit(requester.speed, (double)t->scheduler->paths_to_lease, requester.others,
                           requester.is_fastest);
}

bool remote_executor_acquire(tracing *t, remote_worker requester, lease *taken, pixel_list *pixels, pixel_work *work) {
    mutex_lock(&t->lock);
    t->remote_executor_speed = requester.others + requester.speed->paths_a_second;
    scheduler_lengthen_passes(t->scheduler, PASS_SECONDS * t->remote_executor_speed);
    double paths = paths_for(t, requester);
    rutile_error error;
    rutile_status status = paths > 0 ? scheduler_acquire(t->scheduler, paths, taken, &error) : RUTILE_OK;
    if (paths > 0 && status == RUTILE_OK)
        status = scheduler_list_pixels(t->scheduler, taken->unit, pixels, work, &error);
    if (status != RUTILE_OK) tracing_stop(t, &error);
    mutex_unlock(&t->lock);
    return paths > 0 && status == RUTILE_OK;
}

/* Adds atomically, since the CPU may be tracing the same pixels. */
static void add_sums(film_sums to, film_sums from) {
    size_t width = (size_t)from.window.width * from.channels;
    for (size_t y = 0; y < from.window.height; y++) {
        uint64_t *row =
            to.sums + to.channels * ((y + from.window.y - to.window.y) * to.window.width + from.window.x - to.window.x);
        for (size_t i = 0; i < width; i++)
            if (from.sums[y * width + i] != 0) __atomic_fetch_add(&row[i], from.sums[y * width + i], __ATOMIC_RELAXED);
    }
}

bool remote_executor_deliver(tracing *t, const uint64_t *numbers, size_t count, film_sums sums, trace_stats stats) {
    mutex_lock(&t->lock);
    while (t->is_collecting) condition_wait(&t->changed, &t->lock);
    bool are_out = true;
    for (size_t i = 0; i < count; i++) are_out &= scheduler_find(t->scheduler, numbers[i]) != NULL;
    if (are_out) {
        add_sums(t->scheduler->job.film->pixels, sums);
        tracing_add_stats(t, stats, true);
        if (tracing_seconds_left(t) <= 0) scheduler_cut_short(t->scheduler);
        for (size_t i = 0; i < count; i++) scheduler_accept(t->scheduler, numbers[i]);
        tracing_notify(t);
    }
    mutex_unlock(&t->lock);
    return are_out;
}

void remote_executor_requeue(tracing *t, uint64_t number) {
    mutex_lock(&t->lock);
    if (scheduler_requeue(t->scheduler, number)) tracing_notify(t);
    mutex_unlock(&t->lock);
}

double remote_executor_seconds_left(tracing *t) {
    mutex_lock(&t->lock);
    double seconds = tracing_seconds_left(t);
    mutex_unlock(&t->lock);
    return seconds;
}

void remote_executor_lost_all(tracing *t) {
    mutex_lock(&t->lock);
    t->remote_executor_speed = 0;
    mutex_unlock(&t->lock);
}

void remote_executor_expire_time_limit(tracing *t) {
    mutex_lock(&t->lock);
    t->time_limit = 0;
    mutex_unlock(&t->lock);
}

bool remote_executor_end_if_overdue(tracing *t, double grace) {
    mutex_lock(&t->lock);
    bool ends = t->remote_executor && t->worker_count == 0 && !tracing_is_over(t) &&
                seconds_now() >= t->start + t->time_limit + grace;
    bool has_picture = ends && tracing_covers_every_pixel(t);
    if (has_picture) {
        scheduler_end_now(t->scheduler);
        tracing_notify(t);
    } else if (ends) {
        rutile_error error;
        error_set(&error, RUTILE_NETWORK_FAILED,
                  "the time limit of %g s passed with no worker, before there was a picture",
                  t->scheduler->job.desc->time_limit);
        tracing_stop(t, &error);
    }
    mutex_unlock(&t->lock);
    return has_picture;
}

rutile_status remote_executor_report_waiting(tracing *t, rutile_error *error) {
    return report_progress(t->scheduler->job.desc, (rutile_progress){0, -1, t->device_group->ids, 0}, error);
}

void remote_executor_fail(tracing *t, const rutile_error *why) {
    mutex_lock(&t->lock);
    tracing_stop(t, why);
    mutex_unlock(&t->lock);
}
