#include "mpi/pictures.h"

#include "base/os/clock.h"

#include <stdlib.h>

#define POLL_SECONDS 0.002

static void send_pictures(picture_dispatcher *d) {
    for (int i = 0; i < d->count; i++) {
        picture_rank *rank = &d->ranks[i];
        if (rank->owes_film || !picture_queue_lease(d->queue, &rank->worker)) continue;
        MPI_Send(queued_picture_request(rank->worker.picture), sizeof(picture_request), MPI_BYTE, i + 1, TAG_PICTURE,
                 MPI_COMM_WORLD);
        rank->owes_film = true;
    }
}

/* A piece that cannot be compressed is sent empty, since the rank waits for it. The rank then fails. */
static void send_arrays(scene_transfer *scene, array_set wanted, int rank) {
    for (uint32_t array = 0; array < TRANSFERRED_ARRAY_COUNT; array++) {
        for (uint32_t i = 0; (wanted >> array & 1) && i < manifest_piece_count(&scene->manifest, array); i++) {
            packed_piece piece;
            if (scene_transfer_piece(scene, array, i, &piece, NULL) != RUTILE_OK) piece = (packed_piece){0};
            MPI_Send(piece.bytes, (int)piece.size, MPI_BYTE, rank, TAG_PIECE, MPI_COMM_WORLD);
        }
    }
}

/* An empty film means that the rank failed or was cancelled. The shared render that follows reports a lasting failure.
 */
static void receive_film(picture_dispatcher *d, const MPI_Status *status) {
    picture_rank *rank = &d->ranks[status->MPI_SOURCE - 1];
    int size;
    MPI_Get_count(status, MPI_BYTE, &size);
    if (!ARRAY_RESERVE(d->received, (size_t)size)) MPI_Abort(MPI_COMM_WORLD, EXIT_FAILURE);
    MPI_Recv(d->received.items, size, MPI_BYTE, status->MPI_SOURCE, TAG_FILM, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    rank->owes_film = false;
    if (size == 0) picture_queue_requeue(d->queue, &rank->worker);
    if (size == 0 || picture_queue_deliver(d->queue, &rank->worker, d->received.items, (size_t)size, &(uint64_t){0},
                                           NULL) != RUTILE_OK)
        picture_queue_fail(d->queue);
}

/* Returns false if no message has come. */
static bool receive_message(picture_dispatcher *d) {
    MPI_Status status;
    int has_come;
    MPI_Iprobe(MPI_ANY_SOURCE, MPI_ANY_TAG, MPI_COMM_WORLD, &has_come, &status);
    if (!has_come) return false;
    int rank = status.MPI_SOURCE;
    picture_worker *worker = &d->ranks[rank - 1].worker;
    if (status.MPI_TAG == TAG_FETCH) {
        array_set wanted;
        MPI_Recv(&wanted, 1, MPI_UINT64_T, rank, TAG_FETCH, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        send_arrays(queued_picture_scene(worker->picture), wanted, rank);
    } else if (status.MPI_TAG == TAG_PROGRESS) {
        rutile_progress progress;
        MPI_Recv(&progress, sizeof progress, MPI_BYTE, rank, TAG_PROGRESS, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        picture_queue_note_progress(d->queue, worker, progress);
    } else {
        receive_film(d, &status);
    }
    return true;
}

static void end_pictures(picture_dispatcher *d) {
    for (int i = 0; i < d->count; i++)
        MPI_Isend(NULL, 0, MPI_BYTE, i + 1, TAG_PICTURE, MPI_COMM_WORLD, &d->ranks[i].end);
    for (int i = 0; i < d->count; i++) {
        while (d->ranks[i].owes_film)
            if (!receive_message(d)) sleep_seconds(POLL_SECONDS);
        await_request(&d->ranks[i].end);
    }
    for (int i = d->count; i-- > 0;) picture_queue_leave(d->queue, &d->ranks[i].worker);
}

static void *run(void *context) {
    picture_dispatcher *d = context;
    broadcast_job(&(job_message){.kind = JOB_PICTURES});
    for (int i = 0; i < d->count; i++)
        if (!picture_queue_join(d->queue, &d->ranks[i].worker)) picture_queue_fail(d->queue);
    while (!d->must_end) {
        send_pictures(d);
        if (!receive_message(d)) sleep_seconds(POLL_SECONDS);
    }
    end_pictures(d);
    return NULL;
}

bool picture_dispatcher_start(picture_dispatcher *d, picture_queue *queue) {
    d->queue = queue;
    d->must_end = false;
    if (thread_start(&d->thread, run, d) != 0) d->queue = NULL;
    return d->queue;
}

void picture_dispatcher_stop(picture_dispatcher *d) {
    d->must_end = true;
    thread_join(d->thread);
    d->queue = NULL;
    free(d->received.items);
    d->received = (bulk_bytes){0};
}
