/* What the leader and its followers say to each other.
 *
 * All ranks start a job together: a briefing and the arrays that anyone lacks are broadcast, and a greeting is gathered
 * from each. Then the leader sends each follower orders, which it carries out in turn. A follower keeps its sums until
 * all ranks add theirs up in a reduction, so the leader receives one film however many they are. */
#ifndef MPI_PROTOCOL_H
#define MPI_PROTOCOL_H

#include "cluster/bulk.h"
#include "cluster/scene_transfer.h"
#include "device/device.h"
#include "mpi/ranks.h"

#include <mpi.h>

enum { TAG_WORK = 1, TAG_REPLY, RANK_NAME_SIZE = MPI_MAX_PROCESSOR_NAME + 32 };

typedef struct job_message {
    bool is_shutdown; /* and then there is no job */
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
    WORK_TRACE,   /* the unit, and reply */
    WORK_COLLECT, /* the device's sums, and reply */
    WORK_REDUCE,  /* the unit's rows, with all ranks */
    WORK_END,
} work_kind;

typedef struct work_message {
    work_kind kind;
    work_unit unit;
    uint8_t running[]; /* from mask_pack */
} work_message;

typedef struct reply {
    double seconds;
    trace_stats stats;
    rutile_error failure;
} reply;

/* The part of a film in some of its rows. */
static inline film_sums film_rows(film_sums film, work_unit rows) {
    size_t before = (size_t)(rows.y - film.window.y) * film.window.width;
    return (film_sums){rows, film.channels, film.sums + before * film.channels};
}

static inline size_t film_word_count(film_sums film) {
    return (size_t)film.window.width * film.window.height * film.channels;
}

void name_own_rank(char name[RANK_NAME_SIZE]);

/* MPI waits by spinning, which takes a processor from the ranks that have work. These sleep. */
void await_request(MPI_Request *request);
void await_message(int source, int tag, MPI_Status *status);

/* Every rank calls those below. */

void broadcast_job(job_message *b);

/* The arrays that any rank lacks. */
array_set allreduce_missing(array_set own);

/* `piece` has room for MAX_PACKED_PIECE on a follower. */
void broadcast_piece(packed_piece *piece);

/* `all` has a place for each rank, on the leader. */
void gather_ready_messages(const ready_message *own, ready_message *all);

/* Adds the followers' sums to the leader's. */
void reduce_sums(film_sums own, bool is_root);

#endif
