/* The messages between the root rank and the worker ranks.
 *
 * All ranks start a job together: a job_message and the arrays that any rank lacks are broadcast, and a ready_message
 * is gathered from each. Then the root sends each worker work_messages, which it handles in order. A worker keeps its
 * sums until all ranks add theirs up with MPI_Reduce, so the root receives one film however many ranks there are.
 *
 * After a job_message of JOB_PICTURES, the root talks to each worker by itself. It sends a picture_request, the worker
 * asks for the arrays that it lacks, and the root sends their pieces. The worker then reports its progress, and at last
 * the packed result, which is empty if it failed or was cancelled. An empty request cancels and ends all that. */
#ifndef MPI_PROTOCOL_H
#define MPI_PROTOCOL_H

#include "cluster/whole_picture.h"
#include "device/device.h"
#include "mpi/ranks.h"

#include <mpi.h>

enum { TAG_WORK = 1, TAG_REPLY, TAG_PICTURE, TAG_FETCH, TAG_PIECE, TAG_PROGRESS, TAG_FILM };
enum { RANK_NAME_SIZE = MPI_MAX_PROCESSOR_NAME + 32 };

typedef enum job_kind {
    JOB_SHARED,   /* all ranks trace one picture */
    JOB_PICTURES, /* each traces whole pictures, on the device of the last shared job */
    JOB_SHUTDOWN, /* the workers exit */
} job_kind;

typedef struct job_message {
    job_kind kind; /* the other fields are only for JOB_SHARED */
    char device[DEVICE_ID_SIZE];
    uint32_t threads;
    rutile_pipeline pipeline;
    double submission_limit;
    work_unit window;
    manifest manifest;
} job_message;

typedef struct ready_message {
    char name[RANK_NAME_SIZE], device[DEVICE_ID_SIZE];
    double min_paths, unit_seconds;
    rutile_error failure;
} ready_message;

typedef enum work_kind {
    WORK_TRACE,   /* trace the unit, and reply */
    WORK_COLLECT, /* read back the device's sums, and reply */
    WORK_REDUCE,  /* join an MPI_Reduce of the unit's rows */
    WORK_END,
} work_kind;

typedef struct work_message {
    work_kind kind;
    work_unit unit;
    uint8_t pixel_mask[]; /* from mask_pack */
} work_message;

typedef struct reply {
    double seconds;
    trace_stats stats;
    rutile_error failure;
} reply;

/* A view of some whole rows of a film. */
static inline film_sums film_rows(film_sums film, work_unit rows) {
    size_t before = (size_t)(rows.y - film.window.y) * film.window.width;
    return (film_sums){rows, film.channels, film.sums + before * film.channels};
}

static inline size_t film_word_count(film_sums film) {
    return (size_t)film.window.width * film.window.height * film.channels;
}

void name_own_rank(char name[RANK_NAME_SIZE]);

/* MPI's blocking calls spin, which takes a core from the ranks that have work. These two poll and sleep. */
void await_request(MPI_Request *request);
void await_message(int source, int tag, MPI_Status *status);

/* The functions below are collective: every rank must call them. */

void broadcast_job(job_message *b);

/* Returns the union of the arrays that the ranks lack. */
array_set allreduce_missing(array_set own);

/* On a worker, `piece` must have room for MAX_PACKED_PIECE bytes. */
void broadcast_piece(packed_piece *piece);

/* On the root, `all` has an entry for each rank. */
void gather_ready_messages(const ready_message *own, ready_message *all);

/* Adds the workers' sums to the root's. */
void reduce_sums(film_sums own, bool is_root);

#endif
