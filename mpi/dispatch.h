/* The root rank's dispatcher thread. While a job is traced, it keeps each worker rank supplied with units, and reduces
 * their sums into the film. */
#ifndef MPI_DISPATCH_H
#define MPI_DISPATCH_H

#include "base/os/thread.h"
#include "mpi/protocol.h"
#include "render/remote_executor.h"

/* Double buffering: a worker's next unit has arrived by the time it finishes the current one. */
enum { UNITS_IN_FLIGHT = 2 };

typedef struct sent_unit {
    ARRAY(uint8_t) message;
    MPI_Request request;
    uint32_t paths; /* 0 for a probe unit, which is not used to measure speed */
} sent_unit;

typedef struct rank_state {
    worker_speed speed;
    sent_unit units[UNITS_IN_FLIGHT]; /* a ring buffer */
    uint64_t sent, answered;
    uint64_t held_paths;
} rank_state;

typedef struct dispatcher {
    remote_executor_job job;
    int count;         /* worker ranks; the next two arrays start at rank 1 */
    rank_state *ranks; /* the caller sets each speed's first two fields */
    rutile_worker *workers;
    film_sums reduced_sums; /* zero between reductions */

    pixel_list pixels;
    size_t units_in_flight;
    ARRAY(uint64_t) held; /* leases that were sent, and are not yet reduced */
    work_unit held_rows;
    bulk_bytes mask;
    trace_stats held_stats;
    double start, reduce_at;
    bool has_failed;

    os_mutex lock; /* guards the two flags below */
    os_condition changed;
    bool is_woken, must_end;
} dispatcher;

/* The thread's entry point; `context` is the dispatcher. It returns after dispatcher_wake with `must_end`. */
void *dispatcher_run(void *context);
void dispatcher_wake(dispatcher *d, bool must_end);

#endif
