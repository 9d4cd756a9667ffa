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

enum { TAG_ORDER = 1, TAG_REPLY, NAME_ROOM = MPI_MAX_PROCESSOR_NAME + 32 };

typedef struct briefing {
    bool is_dismissal; /* and then there is no job */
    char device[DEVICE_ID_SIZE];
    uint32_t threads;
    rutile_pipeline pipeline;
    double submission_limit;
    work_unit window;
    manifest manifest;
} briefing;

typedef struct greeting {
    char name[NAME_ROOM], device[DEVICE_ID_SIZE];
    double fewest_paths, unit_seconds;
    rutile_error failure;
} greeting;

typedef enum order_kind {
    ORDER_TRACE,   /* the unit, and reply */
    ORDER_COLLECT, /* the device's sums, and reply */
    ORDER_REDUCE,  /* the unit's rows, with all ranks */
    ORDER_END,
} order_kind;

typedef struct order {
    order_kind kind;
    work_unit unit;
    uint8_t running[]; /* from mask_pack */
} order;

typedef struct reply {
    double seconds;
    work_tally tally;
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

void name_own_rank(char name[NAME_ROOM]);

/* MPI waits by spinning, which takes a processor from the ranks that have work. These sleep. */
void await_request(MPI_Request *request);
void await_message(int source, int tag, MPI_Status *status);

/* Every rank calls those below. */

void share_briefing(briefing *b);

/* The arrays that any rank lacks. */
array_set share_missing(array_set own);

/* `piece` has room for MAX_PACKED_PIECE on a follower. */
void share_piece(packed_piece *piece);

/* `all` has a place for each rank, on the leader. */
void gather_greetings(const greeting *own, greeting *all);

/* Adds the followers' sums to the leader's. */
void reduce_sums(film_sums own, bool is_leader);

#endif
