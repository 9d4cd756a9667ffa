/* The root rank's thread for whole pictures: it leases one picture of a queue at a time for each worker rank. */
#ifndef MPI_PICTURES_H
#define MPI_PICTURES_H

#include "base/os/thread.h"
#include "cluster/picture_queue.h"
#include "mpi/protocol.h"

#include <stdatomic.h>

typedef struct picture_rank {
    picture_worker worker;
    bool owes_film;
    MPI_Request end;
} picture_rank;

typedef struct picture_dispatcher {
    picture_queue *queue; /* NULL unless the thread runs */
    int count;            /* worker ranks */
    picture_rank *ranks;  /* from rank 1. The caller sets each worker's name and device */
    bulk_bytes received;
    os_thread thread;
    atomic_bool must_end;
} picture_dispatcher;

/* Set `count` and `ranks` first. Returns false if the thread cannot start. */
bool picture_dispatcher_start(picture_dispatcher *d, picture_queue *queue);

/* Cancels the pictures that are leased, and waits until the ranks are ready for another job. */
void picture_dispatcher_stop(picture_dispatcher *d);

#endif
