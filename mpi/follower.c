/* A rank that traces what it is told to. After a failure it still takes part in all that the others wait for. */
#include "base/error.h"
#include "base/processor.h"
#include "base/threads.h"
#include "mpi/placement.h"
#include "mpi/protocol.h"

#include <stdlib.h>
#include <string.h>

typedef struct follower {
    briefing job;
    device *device;
    char asked_device[DEVICE_ID_SIZE];
    uint32_t asked_threads;
    array_cache cache;
    staged_scene staged;
    film_sums film;
    order *order; /* with room for the whole window */
    pixel_list pixels;
    rutile_error failure;
} follower;

static bool has_failed(const follower *f) { return f->failure.status != RUTILE_OK; }

static void close_device(follower *f) {
    if (f->device) f->device->kind->close(f->device);
    f->device = NULL;
}

/* ---- Starting a job ---- */

static rutile_status open_device(follower *f) {
    const briefing *job = &f->job;
    if (f->device && strcmp(f->asked_device, job->device) == 0 && f->asked_threads == job->threads) return RUTILE_OK;
    close_device(f);
    memcpy(f->asked_device, job->device, sizeof f->asked_device);
    f->asked_threads = job->threads;
    return open_device_of_rank(job->device, job->threads, &f->device, &f->failure);
}

static rutile_status prepare(follower *f) {
    const briefing *job = &f->job;
    TRY(processor_check(&f->failure));
    TRY(open_device(f));
    f->film = (film_sums){job->window, job->manifest.job.film_channels, NULL};
    f->film.sums = array_zeroed(film_word_count(f->film), sizeof *f->film.sums);
    f->order = malloc(sizeof *f->order + mask_size(job->window));
    if (!f->film.sums || !f->order) return FAIL_MEMORY(&f->failure);
    f->cache.limit = manifest_total_size(&job->manifest);
    return array_cache_expect(&f->cache, &job->manifest, &f->failure);
}

static void receive_arrays(follower *f) {
    static uint8_t room[MAX_PACKED_PIECE];
    array_set own = has_failed(f) ? 0 : f->cache.missing, all = share_missing(own);
    for (uint32_t array = 0; array < TRANSFERRED_ARRAY_COUNT; array++) {
        for (uint32_t i = 0; (all >> array & 1) && i < manifest_piece_count(&f->job.manifest, array); i++) {
            packed_piece piece = {room, 0};
            share_piece(&piece);
            if ((own >> array & 1) && !has_failed(f))
                array_cache_add_piece(&f->cache, array, i, room, piece.size, &f->failure);
        }
    }
}

static rutile_status load(follower *f) {
    TRY(scene_transfer_assemble(&f->cache, &f->staged, &f->failure));
    device_job job = {&f->staged, f->film, f->job.pipeline, f->job.submission_limit};
    return f->device->kind->load(f->device, &job, &f->failure);
}

static void greet(const follower *f) {
    greeting own = {.failure = f->failure};
    name_own_rank(own.name);
    if (!has_failed(f)) {
        memcpy(own.device, f->device->id, sizeof own.device);
        own.fewest_paths = f->device->fewest_paths;
        own.unit_seconds = f->device->unit_seconds;
    }
    gather_greetings(&own, NULL);
}

/* ---- Orders ---- */

static rutile_status use_device(follower *f, size_t mask_bytes, work_tally *tally) {
    const device_kind *kind = f->device->kind;
    if (f->order->kind == ORDER_COLLECT)
        return kind->collect ? kind->collect(f->device, tally, &f->failure) : RUTILE_OK;
    work_unit unit = f->order->unit;
    TRY(mask_unpack(unit, f->order->running, mask_bytes, &f->pixels, &f->failure));
    pixel_work work = {f->pixels.items, (uint32_t)f->pixels.count, unit.first_sample, unit.sample_count};
    return kind->trace(f->device, work, tally, &f->failure);
}

static void work_and_reply(follower *f, size_t mask_bytes) {
    reply answer = {0};
    double start = seconds_now();
    if (!has_failed(f)) f->failure.status = use_device(f, mask_bytes, &answer.tally);
    answer.seconds = seconds_now() - start;
    answer.failure = f->failure;
    MPI_Send(&answer, sizeof answer, MPI_BYTE, LEADER, TAG_REPLY, MPI_COMM_WORLD);
}

static void hand_in(follower *f) {
    film_sums rows = film_rows(f->film, f->order->unit);
    reduce_sums(rows, false);
    memset(rows.sums, 0, film_word_count(rows) * sizeof *rows.sums);
}

static void take_orders(follower *f) {
    while (true) {
        MPI_Status status;
        int size;
        await_message(LEADER, TAG_ORDER, &status);
        MPI_Get_count(&status, MPI_BYTE, &size);
        MPI_Recv(f->order, size, MPI_BYTE, LEADER, TAG_ORDER, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        if (f->order->kind == ORDER_END) return;
        if (f->order->kind == ORDER_REDUCE)
            hand_in(f);
        else
            work_and_reply(f, (size_t)size - sizeof *f->order);
    }
}

static void do_job(follower *f) {
    f->failure = (rutile_error){0};
    f->failure.status = prepare(f);
    receive_arrays(f);
    if (!has_failed(f)) f->failure.status = load(f);
    greet(f);
    if (!has_failed(f)) take_orders(f);

    if (has_failed(f)) close_device(f);
    stage_free(&f->staged);
    free(f->film.sums);
    free(f->order);
    f->film.sums = NULL;
    f->order = NULL;
}

void follow(void) {
    follower f = {0};
    for (share_briefing(&f.job); !f.job.is_dismissal; share_briefing(&f.job)) do_job(&f);
    close_device(&f);
    array_cache_free(&f.cache);
    free(f.pixels.items);
}
