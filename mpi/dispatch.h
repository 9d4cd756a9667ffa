/* The leader's part while a job is traced: it keeps each follower in work, and brings their sums in. */
#ifndef MPI_DISPATCH_H
#define MPI_DISPATCH_H

#include "base/os/thread.h"
#include "mpi/protocol.h"
#include "render/remote_executor.h"

/* The next unit is there when a follower ends its last. */
enum { UNITS_IN_FLIGHT = 2 };

typedef struct sent_unit {
    ARRAY(uint8_t) message;
    MPI_Request request;
    uint32_t paths; /* 0 for the probe, which says nothing of a device's speed */
} sent_unit;

typedef struct rank_state {
    worker_speed speed;
    sent_unit units[UNITS_IN_FLIGHT]; /* a ring */
    uint64_t sent, answered;
    uint64_t held_paths;
} rank_state;

typedef struct dispatcher {
    remote_executor_job job;
    int count;         /* of followers. Those below have one for each, so rank 1's is the first */
    rank_state *ranks; /* these start with their speeds' first two fields */
    rutile_worker *workers;
    film_sums reduced_sums; /* zero between reductions */

    pixel_list pixels;
    size_t units_in_flight;
    ARRAY(uint64_t) held; /* leases whose sums the followers have, or are making */
    work_unit held_rows;
    bulk_bytes mask;
    trace_stats held_stats;
    double start, reduce_at;
    bool has_failed;

    os_mutex lock; /* of the two below */
    os_condition changed;
    bool is_woken, must_end;
} dispatcher;

/* A thread's function, for a dispatcher. It returns some time after dispatcher_wake has told it to end. */
void *dispatcher_run(void *context);
void dispatcher_wake(dispatcher *d, bool must_end);

#endif
