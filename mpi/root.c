/* The root rank: it makes the worker ranks a render's remote executor, and starts and ends each of their jobs. */
#include "base/error.h"
#include "base/os/thread.h"
#include "mpi/dispatch.h"
#include "mpi/pictures.h"
#include "mpi/placement.h"
#include "render/render.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct root_executor {
    remote_executor base;
    int rank_count;
    ready_message *ready_messages; /* this and the next are indexed by rank; entry 0 is unused */
    rutile_worker *workers;
    dispatcher dispatcher;
    os_thread thread;
    picture_dispatcher pictures;
} root_executor;

static rutile_status write_job_message(const remote_executor_job *job, job_message *b, rutile_error *error) {
    const rutile_render_desc *desc = job->desc;
    const char *name = !desc->device || strcmp(desc->device, "none") == 0 ? "auto" : desc->device;
    if (strchr(name, ','))
        return FAIL(error, RUTILE_NO_DEVICE, "%s: a rank has one device, so start a rank for each", name);
    snprintf(b->device, sizeof b->device, "%s", name);
    b->threads = desc->threads;
    b->pipeline = desc->pipeline;
    b->submission_limit = 1e-3 * desc->max_submission_ms;
    b->window = job->film.window;
    return RUTILE_OK;
}

/* Broadcasts the job and the arrays that any rank lacks. A piece that cannot be compressed is sent empty, since the
 * workers wait for it. */
static rutile_status send_scene(const staged_scene *staged, job_message *b, rutile_error *error) {
    scene_transfer scene;
    rutile_status status = RUTILE_OK;
    scene_transfer_create(staged, &scene);
    b->manifest = scene.manifest;
    broadcast_job(b);
    array_set missing = allreduce_missing(0);
    for (uint32_t array = 0; array < TRANSFERRED_ARRAY_COUNT; array++) {
        for (uint32_t i = 0; (missing >> array & 1) && i < manifest_piece_count(&b->manifest, array); i++) {
            packed_piece piece;
            if (status == RUTILE_OK) status = scene_transfer_piece(&scene, array, i, &piece, error);
            broadcast_piece(status == RUTILE_OK ? &piece : &(packed_piece){0});
        }
    }
    scene_transfer_free(&scene);
    return status;
}

static rutile_status start_dispatcher(root_executor *root, const remote_executor_job *job, rutile_error *error) {
    dispatcher *d = &root->dispatcher;
    d->job = *job;
    d->ranks = array_zeroed((size_t)d->count, sizeof *d->ranks);
    d->reduced_sums = job->film;
    d->reduced_sums.sums = array_zeroed(film_word_count(job->film), sizeof *d->reduced_sums.sums);
    if (!d->ranks || !d->reduced_sums.sums) return FAIL_MEMORY(error);
    for (int rank = 1; rank < root->rank_count; rank++) {
        const ready_message *g = &root->ready_messages[rank];
        if (g->failure.status != RUTILE_OK)
            return FAIL(error, g->failure.status, "%s: %s", g->name, g->failure.message);
        root->workers[rank] = (rutile_worker){g->name, g->device, 0};
        d->ranks[rank - 1].speed = (worker_speed){.min_paths = g->min_paths, .unit_seconds = g->unit_seconds};
    }
    return thread_start(&root->thread, dispatcher_run, d) == 0 ? RUTILE_OK : FAIL_MEMORY(error);
}

/* A worker that failed to start is not waiting for messages, so it gets no WORK_END. */
static void end_job(root_executor *root) {
    dispatcher *d = &root->dispatcher;
    for (int rank = 1; rank < root->rank_count; rank++)
        if (root->ready_messages[rank].failure.status == RUTILE_OK)
            MPI_Send(&(work_message){.kind = WORK_END}, sizeof(work_message), MPI_BYTE, rank, TAG_WORK, MPI_COMM_WORLD);
    for (int i = 0; d->ranks && i < d->count; i++)
        for (int unit = 0; unit < UNITS_IN_FLIGHT; unit++) free(d->ranks[i].units[unit].message.items);
    free(d->ranks);
    free(d->reduced_sums.sums);
    free(d->pixels.items);
    free(d->held.items);
    free(d->mask.items);
    condition_destroy(&d->changed);
    mutex_destroy(&d->lock);
}

static rutile_status begin(remote_executor *self, const remote_executor_job *job, rutile_error *error) {
    root_executor *root = (root_executor *)self;
    job_message b = {0};
    TRY(write_job_message(job, &b, error));
    root->dispatcher = (dispatcher){.count = root->rank_count - 1,
                                    .workers = root->workers + 1,
                                    .lock = MUTEX_INITIALIZER,
                                    .changed = CONDITION_INITIALIZER};
    rutile_status status = send_scene(job->staged, &b, error);
    gather_ready_messages(&(ready_message){0}, root->ready_messages);
    if (status == RUTILE_OK) status = start_dispatcher(root, job, error);
    if (status != RUTILE_OK) end_job(root);
    self->worker_count = status == RUTILE_OK ? (uint32_t)root->dispatcher.count : 0;
    return status;
}

/* The thread for whole pictures polls. */
static void wake(remote_executor *self) {
    root_executor *root = (root_executor *)self;
    if (!root->pictures.queue) dispatcher_wake(&root->dispatcher, false);
}

static void end(remote_executor *self) {
    root_executor *root = (root_executor *)self;
    dispatcher_wake(&root->dispatcher, true);
    thread_join(root->thread);
    end_job(root);
}

static bool begin_pictures(remote_executor *self, picture_queue *queue) {
    root_executor *root = (root_executor *)self;
    for (int rank = 1; rank < root->rank_count; rank++) {
        picture_worker *worker = &root->pictures.ranks[rank - 1].worker;
        worker->name = root->ready_messages[rank].name;
        worker->device = root->ready_messages[rank].device;
    }
    return picture_dispatcher_start(&root->pictures, queue);
}

static void end_pictures(remote_executor *self) { picture_dispatcher_stop(&((root_executor *)self)->pictures); }

rutile_status root_open(rutile_session **session, rutile_error *error) {
    int count;
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    TRY(rutile_session_create(session, error));
    (*session)->open = open_device_of_rank;
    if (count == 1) return RUTILE_OK;
    root_executor *root = array_zeroed(1, sizeof *root);
    (*session)->remote_executor = (remote_executor *)root;
    if (root) {
        *root = (root_executor){
            .base = {.begin = begin,
                     .wake = wake,
                     .end = end,
                     .begin_pictures = begin_pictures,
                     .end_pictures = end_pictures},
            .rank_count = count,
            .ready_messages = array_zeroed((size_t)count, sizeof *root->ready_messages),
            .workers = array_zeroed((size_t)count, sizeof *root->workers),
            .pictures = {.count = count - 1, .ranks = array_zeroed((size_t)count, sizeof(picture_rank))}};
    }
    if (!root || !root->ready_messages || !root->workers || !root->pictures.ranks) {
        root_close(*session);
        return FAIL_MEMORY(error);
    }
    root->base.workers = root->workers + 1;
    return RUTILE_OK;
}

void root_close(rutile_session *session) {
    root_executor *root = (root_executor *)session->remote_executor;
    rutile_session_destroy(session);
    if (!root) return;
    free(root->ready_messages);
    free(root->workers);
    free(root->pictures.ranks);
    free(root);
}

void root_stop_workers(void) { broadcast_job(&(job_message){.kind = JOB_SHUTDOWN}); }
