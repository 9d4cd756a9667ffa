/* The followers as a render's remote executor: how each of their jobs starts and ends. */
#include "base/error.h"
#include "mpi/dispatch.h"
#include "mpi/placement.h"
#include "render/render.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct leader {
    remote_executor base;
    int rank_count;
    greeting *greetings; /* this and the next have one for each rank, the leader's own unused */
    rutile_worker *workers;
    dispatcher dispatcher;
    pthread_t thread;
} leader;

static rutile_status write_briefing(const remote_executor_job *job, briefing *b, rutile_error *error) {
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

/* A piece that cannot be packed goes out empty, since the followers wait for it. */
static rutile_status send_scene(const staged_scene *staged, briefing *b, rutile_error *error) {
    scene_transfer scene;
    rutile_status status = RUTILE_OK;
    scene_transfer_create(staged, &scene);
    b->manifest = scene.manifest;
    share_briefing(b);
    array_set missing = share_missing(0);
    for (uint32_t array = 0; array < TRANSFERRED_ARRAY_COUNT; array++) {
        for (uint32_t i = 0; (missing >> array & 1) && i < manifest_piece_count(&b->manifest, array); i++) {
            packed_piece piece;
            if (status == RUTILE_OK) status = scene_transfer_piece(&scene, array, i, &piece, error);
            share_piece(status == RUTILE_OK ? &piece : &(packed_piece){0});
        }
    }
    scene_transfer_free(&scene);
    return status;
}

static rutile_status start_dispatcher(leader *l, const remote_executor_job *job, rutile_error *error) {
    dispatcher *d = &l->dispatcher;
    d->job = *job;
    d->followers = array_zeroed((size_t)d->count, sizeof *d->followers);
    d->arrivals = job->film;
    d->arrivals.sums = array_zeroed(film_word_count(job->film), sizeof *d->arrivals.sums);
    if (!d->followers || !d->arrivals.sums) return FAIL_MEMORY(error);
    for (int rank = 1; rank < l->rank_count; rank++) {
        const greeting *g = &l->greetings[rank];
        if (g->failure.status != RUTILE_OK)
            return FAIL(error, g->failure.status, "%s: %s", g->name, g->failure.message);
        l->workers[rank] = (rutile_worker){g->name, g->device, 0};
        d->followers[rank - 1].speed = (worker_speed){.fewest_paths = g->fewest_paths, .unit_seconds = g->unit_seconds};
    }
    return pthread_create(&l->thread, NULL, dispatcher_run, d) == 0 ? RUTILE_OK : FAIL_MEMORY(error);
}

/* A follower that could not start waits for no orders. */
static void end_job(leader *l) {
    dispatcher *d = &l->dispatcher;
    for (int rank = 1; rank < l->rank_count; rank++)
        if (l->greetings[rank].failure.status == RUTILE_OK)
            MPI_Send(&(order){.kind = ORDER_END}, sizeof(order), MPI_BYTE, rank, TAG_ORDER, MPI_COMM_WORLD);
    for (int i = 0; d->followers && i < d->count; i++)
        for (int unit = 0; unit < UNITS_IN_FLIGHT; unit++) free(d->followers[i].units[unit].message.items);
    free(d->followers);
    free(d->arrivals.sums);
    free(d->pixels.items);
    free(d->held.items);
    free(d->mask.items);
    pthread_cond_destroy(&d->changed);
    pthread_mutex_destroy(&d->lock);
}

static rutile_status begin(remote_executor *self, const remote_executor_job *job, rutile_error *error) {
    leader *l = (leader *)self;
    briefing b = {0};
    TRY(write_briefing(job, &b, error));
    l->dispatcher = (dispatcher){.count = l->rank_count - 1,
                                 .workers = l->workers + 1,
                                 .lock = PTHREAD_MUTEX_INITIALIZER,
                                 .changed = PTHREAD_COND_INITIALIZER};
    rutile_status status = send_scene(job->staged, &b, error);
    gather_greetings(&(greeting){0}, l->greetings);
    if (status == RUTILE_OK) status = start_dispatcher(l, job, error);
    if (status != RUTILE_OK) end_job(l);
    self->worker_count = status == RUTILE_OK ? (uint32_t)l->dispatcher.count : 0;
    return status;
}

static void wake(remote_executor *self) { dispatcher_wake(&((leader *)self)->dispatcher, false); }

static void end(remote_executor *self) {
    leader *l = (leader *)self;
    dispatcher_wake(&l->dispatcher, true);
    pthread_join(l->thread, NULL);
    end_job(l);
}

rutile_status leader_open(rutile_session **session, rutile_error *error) {
    int count;
    MPI_Comm_size(MPI_COMM_WORLD, &count);
    TRY(rutile_session_create(session, error));
    (*session)->open = open_device_of_rank;
    if (count == 1) return RUTILE_OK;
    leader *l = array_zeroed(1, sizeof *l);
    (*session)->remote_executor = (remote_executor *)l;
    if (l) {
        *l = (leader){.base = {.begin = begin, .wake = wake, .end = end},
                      .rank_count = count,
                      .greetings = array_zeroed((size_t)count, sizeof *l->greetings),
                      .workers = array_zeroed((size_t)count, sizeof *l->workers)};
    }
    if (!l || !l->greetings || !l->workers) {
        leader_close(*session);
        return FAIL_MEMORY(error);
    }
    l->base.workers = l->workers + 1;
    return RUTILE_OK;
}

void leader_close(rutile_session *session) {
    leader *l = (leader *)session->remote_executor;
    rutile_session_destroy(session);
    if (!l) return;
    free(l->greetings);
    free(l->workers);
    free(l);
}

void leader_dismiss(void) { share_briefing(&(briefing){.is_dismissal = true}); }
