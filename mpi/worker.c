/* A worker rank: it traces the work units (pixels and a range of samples) or the whole pictures that the root sends.
 * After a failure it still takes part in every collective call, so that no other rank deadlocks. */
#include "base/error.h"
#include "base/os/clock.h"
#include "base/processor.h"
#include "mpi/placement.h"
#include "mpi/protocol.h"

#include <stdlib.h>
#include <string.h>

#define PROGRESS_SECONDS 0.15

typedef struct worker_rank {
    job_message job;
    device *device;
    char asked_device[DEVICE_ID_SIZE];
    uint32_t asked_threads;
    array_cache cache;
    staged_scene staged;
    film_sums film;
    work_message *work_message; /* a receive buffer with room for the whole window's mask */
    pixel_list pixels;
    double progress_at; /* when the next report on a whole picture is due */
    rutile_error failure;
} worker_rank;

static bool has_failed(const worker_rank *w) { return w->failure.status != RUTILE_OK; }

static void close_device(worker_rank *w) {
    if (w->device) w->device->kind->close(w->device);
    w->device = NULL;
}

/* Waits for a message, and returns its size. `to` must have room for it. */
static size_t receive_from_root(int tag, void *to) {
    MPI_Status status;
    int size;
    await_message(ROOT_RANK, tag, &status);
    MPI_Get_count(&status, MPI_BYTE, &size);
    MPI_Recv(to, size, MPI_BYTE, ROOT_RANK, tag, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
    return (size_t)size;
}

/* ---- Starting a job ---- */

static rutile_status open_device(worker_rank *w) {
    const job_message *job = &w->job;
    if (w->device && strcmp(w->asked_device, job->device) == 0 && w->asked_threads == job->threads) return RUTILE_OK;
    close_device(w);
    memcpy(w->asked_device, job->device, sizeof w->asked_device);
    w->asked_threads = job->threads;
    return open_device_of_rank(job->device, job->threads, &w->device, &w->failure);
}

static rutile_status prepare(worker_rank *w) {
    const job_message *job = &w->job;
    TRY(processor_check(&w->failure));
    TRY(open_device(w));
    w->film = (film_sums){job->window, job->manifest.job.film_channels, NULL};
    w->film.sums = array_zeroed(film_word_count(w->film), sizeof *w->film.sums);
    w->work_message = malloc(sizeof *w->work_message + mask_size(job->window));
    if (!w->film.sums || !w->work_message) return FAIL_MEMORY(&w->failure);
    w->cache.limit = manifest_total_size(&job->manifest);
    return array_cache_expect(&w->cache, &job->manifest, &w->failure);
}

static uint8_t piece_buffer[MAX_PACKED_PIECE];

static void receive_arrays(worker_rank *w) {
    array_set missing_here = has_failed(w) ? 0 : w->cache.missing, missing_anywhere = allreduce_missing(missing_here);
    for (uint32_t array = 0; array < TRANSFERRED_ARRAY_COUNT; array++) {
        for (uint32_t i = 0; (missing_anywhere >> array & 1) && i < manifest_piece_count(&w->job.manifest, array);
             i++) {
            packed_piece piece = {piece_buffer, 0};
            broadcast_piece(&piece);
            if ((missing_here >> array & 1) && !has_failed(w))
                array_cache_add_piece(&w->cache, array, i, piece_buffer, piece.size, &w->failure);
        }
    }
}

static rutile_status load(worker_rank *w) {
    TRY(scene_transfer_assemble(&w->cache, &w->staged, &w->failure));
    device_job job = {&w->staged, w->film, w->job.pipeline, .submission_limit = w->job.submission_limit};
    return w->device->kind->load(w->device, &job, &w->failure);
}

static void report_ready(const worker_rank *w) {
    ready_message own = {.failure = w->failure};
    name_own_rank(own.name);
    if (!has_failed(w)) {
        memcpy(own.device, w->device->id, sizeof own.device);
        own.min_paths = w->device->min_paths;
        own.unit_seconds = w->device->unit_seconds;
    }
    gather_ready_messages(&own, NULL);
}

/* ---- Work messages ---- */

static rutile_status use_device(worker_rank *w, size_t mask_bytes, trace_stats *stats) {
    const device_kind *kind = w->device->kind;
    if (w->work_message->kind == WORK_COLLECT)
        return kind->collect ? kind->collect(w->device, stats, &w->failure) : RUTILE_OK;
    work_unit unit = w->work_message->unit;
    TRY(mask_unpack(unit, w->work_message->pixel_mask, mask_bytes, &w->pixels, &w->failure));
    pixel_work work = {w->pixels.items, (uint32_t)w->pixels.count, unit.first_sample, unit.sample_count};
    return kind->trace(w->device, work, stats, &w->failure);
}

static void work_and_reply(worker_rank *w, size_t mask_bytes) {
    reply answer = {0};
    double start = seconds_now();
    if (!has_failed(w)) w->failure.status = use_device(w, mask_bytes, &answer.stats);
    answer.seconds = seconds_now() - start;
    answer.failure = w->failure;
    MPI_Send(&answer, sizeof answer, MPI_BYTE, ROOT_RANK, TAG_REPLY, MPI_COMM_WORLD);
}

static void reduce_to_root(worker_rank *w) {
    film_sums rows = film_rows(w->film, w->work_message->unit);
    reduce_sums(rows, false);
    memset(rows.sums, 0, film_word_count(rows) * sizeof *rows.sums);
}

static void receive_work(worker_rank *w) {
    while (true) {
        size_t size = receive_from_root(TAG_WORK, w->work_message);
        if (w->work_message->kind == WORK_END) return;
        if (w->work_message->kind == WORK_REDUCE)
            reduce_to_root(w);
        else
            work_and_reply(w, size - sizeof *w->work_message);
    }
}

static void do_job(worker_rank *w) {
    w->failure = (rutile_error){0};
    w->failure.status = prepare(w);
    receive_arrays(w);
    if (!has_failed(w)) w->failure.status = load(w);
    report_ready(w);
    if (!has_failed(w)) receive_work(w);

    if (has_failed(w)) close_device(w);
    stage_free(&w->staged);
    free(w->film.sums);
    free(w->work_message);
    w->film.sums = NULL;
    w->work_message = NULL;
}

/* ---- Whole pictures ---- */

/* Every piece that was asked for is received, even after a failure, since the root waits for that. */
static rutile_status fetch_scene(worker_rank *w, const manifest *m) {
    w->cache.limit = manifest_total_size(m);
    TRY(array_cache_expect(&w->cache, m, &w->failure));
    array_set wanted = w->cache.missing;
    MPI_Send(&wanted, 1, MPI_UINT64_T, ROOT_RANK, TAG_FETCH, MPI_COMM_WORLD);
    rutile_status status = RUTILE_OK;
    for (uint32_t array = 0; array < TRANSFERRED_ARRAY_COUNT; array++) {
        for (uint32_t i = 0; (wanted >> array & 1) && i < manifest_piece_count(m, array); i++) {
            size_t size = receive_from_root(TAG_PIECE, piece_buffer);
            if (status == RUTILE_OK)
                status = array_cache_add_piece(&w->cache, array, i, piece_buffer, size, &w->failure);
        }
    }
    TRY(status);
    return scene_transfer_assemble(&w->cache, &w->staged, &w->failure);
}

/* While a picture is traced, the only request that can come is the empty one. */
static bool send_progress(const rutile_progress *progress, void *rank) {
    worker_rank *w = rank;
    if (progress->fraction == 1 || seconds_now() >= w->progress_at) {
        MPI_Send(progress, sizeof *progress, MPI_BYTE, ROOT_RANK, TAG_PROGRESS, MPI_COMM_WORLD);
        w->progress_at = seconds_now() + PROGRESS_SECONDS;
    }
    int is_cancelled;
    MPI_Iprobe(ROOT_RANK, TAG_PICTURE, MPI_COMM_WORLD, &is_cancelled, MPI_STATUS_IGNORE);
    return !is_cancelled;
}

static void do_pictures(worker_rank *w) {
    for (picture_request request; receive_from_root(TAG_PICTURE, &request) > 0;) {
        bulk_bytes packed = {0};
        rutile_status status = w->device ? fetch_scene(w, &request.manifest) : RUTILE_NO_DEVICE;
        if (status == RUTILE_OK)
            status = whole_picture_answer(w->device, (picture_job){&request, &w->staged, send_progress, w}, &packed,
                                          &(uint64_t){0}, &w->failure);
        if (status != RUTILE_OK && status != RUTILE_CANCELLED) close_device(w);
        stage_free(&w->staged);
        MPI_Request sending;
        MPI_Isend(packed.items, status == RUTILE_OK ? (int)packed.count : 0, MPI_BYTE, ROOT_RANK, TAG_FILM,
                  MPI_COMM_WORLD, &sending);
        await_request(&sending);
        free(packed.items);
    }
}

void worker_rank_run(void) {
    worker_rank w = {0};
    for (broadcast_job(&w.job); w.job.kind != JOB_SHUTDOWN; broadcast_job(&w.job))
        (w.job.kind == JOB_SHARED ? do_job : do_pictures)(&w);
    close_device(&w);
    array_cache_free(&w.cache);
    free(w.pixels.items);
}
