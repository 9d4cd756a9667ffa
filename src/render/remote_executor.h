/* The interface by which other machines join a render. The TCP server and MPI each implement it.
 *
 * A remote executor runs on its own thread. It leases units from the same scheduler as the local devices, sends them to
 * its workers, and delivers their sums to the film. Between such shared renders it may instead hand its workers whole
 * pictures from a queue: see cluster/picture_queue.h. */
#ifndef RENDER_REMOTE_EXECUTOR_H
#define RENDER_REMOTE_EXECUTOR_H

#include "render/scheduler.h"
#include "render/speed.h"

typedef struct tracing tracing;
typedef struct remote_executor remote_executor;
typedef struct picture_queue picture_queue;

/* The pointers stay valid until `end` returns. */
typedef struct remote_executor_job {
    tracing *tracing;
    const staged_scene *staged; /* with its digests */
    const rutile_render_desc *desc;
    film_sums film; /* for its window and its channels */
} remote_executor_job;

/* The base struct: each implementation's state starts with it. */
struct remote_executor {
    /* Called on the render's thread, as `end` is. No unit is leased before it returns, so it may wait for workers,
     * calling remote_executor_report_waiting meanwhile. If it fails, `end` is not called. */
    rutile_status (*begin)(remote_executor *self, const remote_executor_job *job, rutile_error *error);
    /* Units or pictures may be available. Called from any thread, perhaps with the render's lock held, so it must only
     * signal the executor's thread. */
    void (*wake)(remote_executor *self);
    /* The film is done, or the render has stopped. On return the executor no longer uses the job, and has filled in
     * `workers`. */
    void (*end)(remote_executor *self);
    /* Starts to lease pictures from the queue. Called on the render's thread, after a first shared render. Returns
     * false if it cannot. */
    bool (*begin_pictures)(remote_executor *self, picture_queue *queue);
    /* Cancels the pictures that are leased. On return the executor no longer uses the queue. */
    void (*end_pictures)(remote_executor *self);
    const rutile_worker *workers; /* until the next `begin` */
    uint32_t worker_count;
};

/* The functions below may be called from any thread, between `begin` and `end`. */

/* The worker that asks for a unit, and how its speed compares with the executor's other workers. */
typedef struct remote_worker {
    const worker_speed *speed;
    double others; /* the other workers' total speed, in paths per second */
    bool is_fastest;
} remote_worker;

/* Leases a unit for a worker, and lists its running pixels in `pixels`, which `work` points into. Returns false if the
 * worker should get none now. Sums that workers hold back must then be delivered, since the round cannot end without
 * them. */
bool remote_executor_acquire(tracing *t, remote_worker requester, lease *taken, pixel_list *pixels, pixel_work *work);

/* Adds several units' sums to the film, and accepts their leases, which must be distinct. `sums` covers a rectangle of
 * the film's window that contains them all. Returns false, with no change, if any lease has ended. */
bool remote_executor_deliver(tracing *t, const uint64_t *numbers, size_t count, film_sums sums, trace_stats stats);

/* Ends a lease without a result. Its unit will be leased again, and this lease can no longer be delivered. */
void remote_executor_requeue(tracing *t, uint64_t number);

/* Seconds until the time limit; infinite without one. */
double remote_executor_seconds_left(tracing *t);

/* Reports that no remote worker is left, so that local devices stop sizing their units to share the work. */
void remote_executor_lost_all(tracing *t);

/* Call if `begin` has waited for the whole time limit. The render then ends as soon as each pixel has a sample. */
void remote_executor_expire_time_limit(tracing *t);

/* Call while no remote worker is tracing. Ends the render if it has no local device and its time limit passed at least
 * `grace` seconds ago. Returns true if that leaves a picture; if a pixel has no sample, the render fails instead. */
bool remote_executor_end_if_overdue(tracing *t, double grace);

/* Reports progress while `begin` waits, on its thread. Returns RUTILE_CANCELLED if the caller wants to stop. */
rutile_status remote_executor_report_waiting(tracing *t, rutile_error *error);

/* Ends the render with this failure. */
void remote_executor_fail(tracing *t, const rutile_error *why);

#endif
