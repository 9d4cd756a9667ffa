/* The queue as its workers see it: leases, progress and results, and the estimate of whether sharing would be quicker.
 */
#include "cluster/picture_queue_state.h"

#include "base/error.h"
#include "base/os/clock.h"

#include <string.h>

/* What sharing a picture adds to its transfers, building and denoising: the round trips of its rounds. */
#define SHARING_SECONDS 0.5

/* A picture that has not advanced for longer than this is expected to take the excess once more. That frees it from a
 * worker whose device hangs, though the worker still answers. */
#define PATIENCE_SECONDS 30.0

/* ---- Workers ---- */

static void end_lease(picture_queue *q, picture_worker *worker) {
    if (worker->picture) worker->picture->is_leased = false;
    worker->picture = NULL;
    condition_broadcast(&q->changed);
}

bool picture_queue_join(picture_queue *q, picture_worker *worker) {
    mutex_lock(&q->lock);
    worker->is_joined = ARRAY_PUSH(q->workers, worker);
    condition_broadcast(&q->changed);
    mutex_unlock(&q->lock);
    return worker->is_joined;
}

void picture_queue_leave(picture_queue *q, picture_worker *worker) {
    mutex_lock(&q->lock);
    end_lease(q, worker);
    worker->is_joined = worker->is_available = false;
    size_t kept = 0;
    for (size_t i = 0; i < q->workers.count; i++)
        if (q->workers.items[i] != worker) q->workers.items[kept++] = q->workers.items[i];
    q->workers.count = kept;
    mutex_unlock(&q->lock);
}

void picture_queue_fail(picture_queue *q) {
    mutex_lock(&q->lock);
    q->must_stop = true;
    condition_broadcast(&q->changed);
    mutex_unlock(&q->lock);
}

/* ---- Leases ---- */

static queued_picture *oldest_waiting(const picture_queue *q) {
    queued_picture *picture = TAILQ_FIRST(&q->pictures);
    while (picture && (picture->is_leased || picture->result)) picture = TAILQ_NEXT(picture, links);
    return picture && !picture->is_large ? picture : NULL;
}

static bool begin_lease(picture_queue *q, picture_worker *worker) {
    queued_picture *picture = worker->picture = q->must_stop ? NULL : oldest_waiting(q);
    worker->is_available = !picture;
    if (!picture) return false;
    picture->is_leased = true;
    picture->progress = (rutile_progress){0};
    picture->leased_at = picture->advanced_at = seconds_now();
    return true;
}

bool picture_queue_lease(picture_queue *q, picture_worker *worker) {
    mutex_lock(&q->lock);
    bool is_leased = begin_lease(q, worker);
    mutex_unlock(&q->lock);
    return is_leased;
}

const picture_request *queued_picture_request(const queued_picture *picture) { return &picture->request; }

scene_transfer *queued_picture_scene(queued_picture *picture) { return &picture->scene; }

void picture_queue_note_progress(picture_queue *q, picture_worker *worker, rutile_progress progress) {
    mutex_lock(&q->lock);
    queued_picture *picture = worker->picture;
    if (progress.fraction > picture->progress.fraction) picture->advanced_at = seconds_now();
    picture->progress = (rutile_progress){.fraction = MIN(progress.fraction, 1), MAX(progress.seconds_left, 0)};
    if (progress.paths_a_second > 0) worker->paths_a_second = progress.paths_a_second;
    if (progress.fraction > 0 && progress.fraction < 1)
        picture->paths = progress.paths_a_second * progress.seconds_left / (1 - progress.fraction);
    mutex_unlock(&q->lock);
}

void picture_queue_requeue(picture_queue *q, picture_worker *worker) {
    mutex_lock(&q->lock);
    end_lease(q, worker);
    mutex_unlock(&q->lock);
}

/* ---- Results ---- */

/* Lists every worker, as a shared render does, so that a sequence's statistics can tell apart those of one name. */
static bool list_workers(const picture_queue *q, const picture_worker *tracer, rutile_picture *result) {
    bool is_local = tracer == &q->local;
    bool has_memory = !is_local || device_group_list_workers(&q->session->device_group, &result->workers);
    for (size_t i = 0; i < q->local_devices.count && !is_local; i++)
        has_memory &= workers_add(&result->workers, q->local_devices.items[i]);
    for (size_t i = 0; i < q->workers.count; i++) {
        const picture_worker *worker = q->workers.items[i];
        uint64_t paths = worker == tracer ? result->stats.paths : 0;
        if (worker != &q->local)
            has_memory &= workers_add(&result->workers, (rutile_worker){worker->name, worker->device, paths});
    }
    memcpy(result->device, is_local ? q->session->device_group.ids : q->devices, sizeof result->device);
    return has_memory;
}

/* Ends the lease. Without a result, or without the memory to keep it, the picture is requeued. */
static bool accept_result(picture_queue *q, picture_worker *worker, rutile_picture *result) {
    mutex_lock(&q->lock);
    bool is_kept = result && list_workers(q, worker, result);
    if (is_kept) {
        worker->picture->result = result;
        q->untraced_seconds = MAX(seconds_now() - worker->picture->leased_at - result->stats.render_seconds, 0);
        worker->paths_a_second = (double)result->stats.paths / MAX(result->stats.render_seconds, 1e-6);
    }
    end_lease(q, worker);
    mutex_unlock(&q->lock);
    if (result && !is_kept) picture_destroy(result);
    return is_kept;
}

static picture_job job_of(const queued_picture *picture) {
    return (picture_job){.request = &picture->request, .staged = &picture->render.staged};
}

rutile_status picture_queue_deliver(picture_queue *q, picture_worker *worker, const uint8_t *packed, size_t size,
                                    uint64_t *paths, rutile_error *error) {
    rutile_picture *result;
    rutile_status status = whole_picture_unpack(job_of(worker->picture), packed, size, &result, error);
    *paths = result ? result->stats.paths : 0;
    if (accept_result(q, worker, result)) return RUTILE_OK;
    if (status == RUTILE_BAD_FILE) return status;
    picture_queue_fail(q);
    return FAIL_MEMORY(error);
}

/* ---- The session's own devices ---- */

static bool note_local_progress(const rutile_progress *progress, void *queue) {
    picture_queue *q = queue;
    picture_queue_note_progress(q, &q->local, *progress);
    mutex_lock(&q->lock);
    bool goes_on = !q->must_stop;
    mutex_unlock(&q->lock);
    return goes_on;
}

/* Returns false if the devices cannot take another picture. */
static bool trace_locally(picture_queue *q) {
    device_group *group = &q->session->device_group;
    picture_job job = job_of(q->local.picture);
    job.progress = note_local_progress;
    job.user = q;
    rutile_picture *result;
    rutile_error error;
    rutile_status status = whole_picture_trace(group, job, &result, &error);
    bool is_accepted = accept_result(q, &q->local, result);
    return (is_accepted || status == RUTILE_CANCELLED) && group->members[0].device;
}

void *picture_leases_run_local(void *queue) {
    picture_queue *q = queue;
    mutex_lock(&q->lock);
    while (!q->must_stop) {
        if (!begin_lease(q, &q->local)) {
            condition_wait(&q->changed, &q->lock);
            continue;
        }
        mutex_unlock(&q->lock);
        bool goes_on = trace_locally(q);
        mutex_lock(&q->lock);
        if (!goes_on) q->must_stop = q->has_local_failed = true;
    }
    mutex_unlock(&q->lock);
    return NULL;
}

/* ---- Whether to share ---- */

/* The paths per second of all workers that answer. One whose speed is unknown counts as the mean of the others. */
static double total_speed(const picture_queue *q) {
    double sum = 0, known = 0, all = 0;
    for (size_t i = 0; i < q->workers.count; i++) {
        const picture_worker *worker = q->workers.items[i];
        if (!worker->picture && !worker->is_available) continue;
        sum += worker->paths_a_second;
        known += worker->paths_a_second > 0;
        all++;
    }
    return known > 0 ? sum * all / known : 0;
}

bool picture_leases_favour_sharing(const picture_queue *q) {
    bool is_any_idle = false;
    for (size_t i = 0; i < q->workers.count; i++) is_any_idle |= q->workers.items[i]->is_available;
    if (!is_any_idle || oldest_waiting(q)) return false;
    double speed = total_speed(q), now = seconds_now(), waiting = 0, sharing = 0;
    for (const queued_picture *picture = TAILQ_FIRST(&q->pictures); picture; picture = TAILQ_NEXT(picture, links)) {
        if (!picture->is_leased) continue;
        double left = picture->progress.fraction < 1 ? picture->progress.seconds_left + q->untraced_seconds : 0;
        waiting = MAX(waiting, MAX(left, now - picture->advanced_at - PATIENCE_SECONDS));
        sharing += SHARING_SECONDS + q->untraced_seconds + (speed > 0 ? picture->paths / speed : 0);
    }
    return sharing < waiting;
}
