/* The state shared by picture_queue.c, which serves the thread that renders, and picture_leases.c, which serves the
 * workers. An executor's lock is always taken before the queue's. */
#ifndef CLUSTER_PICTURE_QUEUE_STATE_H
#define CLUSTER_PICTURE_QUEUE_STATE_H

#include "base/os/thread.h"
#include "cluster/picture_queue.h"

#include <sys/queue.h>

struct queued_picture {
    TAILQ_ENTRY(queued_picture) links;
    staged_render render;
    scene_transfer scene;
    picture_request request;
    uint64_t bytes; /* of memory, with its result */
    bool is_large;  /* it is never leased */
    bool is_leased;
    rutile_progress progress;      /* of this lease */
    double leased_at, advanced_at; /* the second is when the progress last grew */
    double paths;                  /* an estimate of all that it needs; 0 until it is known */
    rutile_picture *result;        /* NULL until it is done */
};

struct picture_queue {
    rutile_session *session;
    uint64_t memory_limit;

    /* These change only while the queue is stopped. */
    bool is_running, has_local_thread;
    os_thread local_thread;
    char devices[MAX_DEVICES * DEVICE_ID_SIZE]; /* the ids of the session's own */
    worker_list local_devices;                  /* the same, with no paths */

    os_mutex lock; /* guards the rest, and the queued pictures from `is_leased` on */
    os_condition changed;
    TAILQ_HEAD(picture_list, queued_picture) pictures; /* the oldest first */
    size_t count;
    uint64_t bytes;
    ARRAY(picture_worker *) workers;
    picture_worker local;    /* the session's own devices */
    bool must_stop;          /* nothing more is leased */
    bool has_local_failed;   /* those devices must be opened again */
    double untraced_seconds; /* the part of the last lease that went on transfers, building and denoising */
};

/* The thread that traces on the session's own devices until `must_stop`. `queue` is the picture_queue. */
void *picture_leases_run_local(void *queue);

/* True if workers are idle, and sharing each unfinished picture would end sooner than waiting. It needs the lock. */
bool picture_leases_favour_sharing(const picture_queue *q);

#endif
