/* Other machines, as one remote executor in a render. It works on a thread of its own, takes units from the same
 * scheduler as the devices here, and delivers their sums. */
#ifndef RENDER_REMOTE_EXECUTOR_H
#define RENDER_REMOTE_EXECUTOR_H

#include "render/scheduler.h"
#include "render/speed.h"

typedef struct tracing tracing;
typedef struct remote_executor remote_executor;

/* What it points at lasts until `end` returns. */
typedef struct remote_executor_job {
    tracing *tracing;
    const staged_scene *staged; /* with its digests */
    const rutile_render_desc *desc;
    film_sums film; /* for its window and its channels */
} remote_executor_job;

/* Each kind's own state starts with this. */
struct remote_executor {
    /* This and `end` are called on the render's own thread. No unit goes out before it returns, so it may wait for
     * workers, calling remote_executor_report_waiting meanwhile. After a failure there is no `end`. */
    rutile_status (*begin)(remote_executor *self, const remote_executor_job *job, rutile_error *error);
    /* There may be units to take. Any thread calls it, with the render locked: it only signals the remote executor's
     * own. */
    void (*wake)(remote_executor *self);
    /* The film is done, or the render has stopped. On return the remote executor uses the job no more, and has listed
     * `workers`. */
    void (*end)(remote_executor *self);
    const rutile_worker *workers; /* until the next `begin` */
    uint32_t worker_count;
};

/* The functions below may be called from any thread, between `begin` and `end`. */

/* One of the remote executor's workers, among the rest of them. */
typedef struct remote_worker {
    const worker_speed *speed;
    double others; /* their paths a second */
    bool is_fastest;
} remote_worker;

/* A unit for it, and its work, whose pixels lie in `pixels`. False if it should take none now: whoever then keeps sums
 * to themselves must deliver them, since the round cannot end without. */
bool remote_executor_acquire(tracing *t, remote_worker requester, lease *taken, pixel_list *pixels, pixel_work *work);

/* The sums of some units together, over a rectangle of the film's window that holds them all. False, with no change,
 * unless each of those leases, which must differ, is still out. */
bool remote_executor_deliver(tracing *t, const uint64_t *numbers, size_t count, film_sums sums, trace_stats stats);

/* It goes out again under another lease, and this one can no longer be delivered. */
void remote_executor_requeue(tracing *t, uint64_t number);

/* Until the time limit; infinite without one. */
double remote_executor_seconds_left(tracing *t);

/* None of its workers is left to share out work with. */
void remote_executor_lost_all(tracing *t);

/* For a `begin` that has waited for the whole time limit: the render ends as soon as each pixel has a sample. */
void remote_executor_expire_time_limit(tracing *t);

/* None of its workers is tracing. If the render has no device of its own, and its time limit passed `grace` seconds ago
 * or more, it ends: with the picture as it is, for which this returns true, or with a failure if a pixel has no sample.
 */
bool remote_executor_end_if_overdue(tracing *t, double grace);

/* For a `begin` that waits, on its thread. It fails if the caller wants to stop. */
rutile_status remote_executor_report_waiting(tracing *t, rutile_error *error);

/* Ends the render with this failure. */
void remote_executor_fail(tracing *t, const rutile_error *why);

#endif
