/* The server's lifetime, its remote_executor callbacks and its status. server_state.h lists the other parts. */
#include "cluster/server_state.h"

#include "base/c_locale.h"
#include "base/error.h"
#include "base/os/clock.h"
#include "base/os/thread.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define REPORT_SECONDS 0.1

void server_report(rutile_server *s, rutile_cluster_event_kind kind, const char *address, const char *format, ...) {
    if (!s->desc.on_event) return;
    char message[2 * REASON_SIZE];
    va_list arguments;
    va_start(arguments, format);
    c_locale_vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    s->desc.on_event(&(rutile_cluster_event){kind, address, message}, s->desc.user);
}

static void tick(void *context) {
    rutile_server *s = context;
    handshake_tick(s);
    dispatch_tick(s);
    if (s->is_closing && s->peers.count == 0) event_base_loopbreak(s->loop.base);
}

/* ---- As a remote executor ---- */

static uint32_t ready_count(const rutile_server *s) {
    uint32_t count = 0;
    for (size_t i = 0; i < s->peers.count; i++)
        count +=
            peer_is_in_job(s->peers.items[i]) && s->peers.items[i]->assignment.activity == RUTILE_ACTIVITY_RENDERING;
    return count;
}

static rutile_status await_workers(rutile_server *s, rutile_error *error) {
    uint32_t wanted = s->desc.wait_for;
    if (wanted + s->joined_count == 0 && s->job.desc->device && strcmp(s->job.desc->device, "none") == 0)
        server_report(s, RUTILE_CLUSTER_WAITING, "", "waiting for a worker");
    if (s->joined_count < wanted)
        server_report(s, RUTILE_CLUSTER_WAITING, "", "waiting for %u worker%s", wanted, wanted == 1 ? "" : "s");
    for (double end = seconds_now() + remote_executor_seconds_left(s->job.tracing); ready_count(s) < wanted;) {
        if (seconds_now() >= end) {
            server_report(s, RUTILE_CLUSTER_WARNING, "",
                          "warning: the time limit passed while waiting for workers, with %u of %u ready",
                          ready_count(s), wanted);
            remote_executor_expire_time_limit(s->job.tracing);
            break;
        }
        mutex_unlock(&s->loop.lock);
        rutile_status status = remote_executor_report_waiting(s->job.tracing, error);
        mutex_lock(&s->loop.lock);
        TRY(status);
        if (ready_count(s) < wanted) loop_await(&s->loop, REPORT_SECONDS);
    }
    s->desc.wait_for = 0;
    return RUTILE_OK;
}

static void end_job(remote_executor *self) {
    rutile_server *s = (rutile_server *)self;
    mutex_lock(&s->loop.lock);
    s->job = (remote_executor_job){0};
    scene_transfer_free(&s->scene_transfer);
    self->workers = s->job_workers.items;
    self->worker_count = (uint32_t)s->job_workers.count;
    mutex_unlock(&s->loop.lock);
    loop_wake(&s->loop);
}

static rutile_status begin_job(remote_executor *self, const remote_executor_job *job, rutile_error *error) {
    rutile_server *s = (rutile_server *)self;
    scene_transfer hashed;
    scene_transfer_create(job->staged, &hashed);
    mutex_lock(&s->loop.lock);
    workers_free(&s->job_workers);
    s->scene_transfer = hashed;
    s->job = *job;
    s->job_number = ++s->last_job_number;
    s->sample = 0;
    loop_wake(&s->loop);
    rutile_status status = await_workers(s, error);
    mutex_unlock(&s->loop.lock);
    if (status != RUTILE_OK) end_job(self);
    return status;
}

static bool begin_pictures(remote_executor *self, picture_queue *queue) {
    rutile_server *s = (rutile_server *)self;
    mutex_lock(&s->loop.lock);
    s->queue = queue;
    mutex_unlock(&s->loop.lock);
    loop_wake(&s->loop);
    return true;
}

static void end_pictures(remote_executor *self) {
    rutile_server *s = (rutile_server *)self;
    mutex_lock(&s->loop.lock);
    for (size_t i = 0; i < s->peers.count; i++) dispatch_leave_queue(s->peers.items[i]);
    s->queue = NULL;
    mutex_unlock(&s->loop.lock);
    loop_wake(&s->loop);
}

static void wake(remote_executor *self) { loop_wake(&((rutile_server *)self)->loop); }

remote_executor *server_remote_executor(rutile_server *s) { return &s->base; }

/* ---- Creating and destroying ---- */

static rutile_status start(rutile_server *s, const rutile_server_desc *desc, rutile_error *error) {
    TRY(loop_open(&s->loop, tick, s, error));
    TRY(tls_open(&s->keys, desc->secret, desc->insecure, error));
    if (!(s->decompressor = ZSTD_createDCtx())) return FAIL_MEMORY(error);
    TRY(handshake_open(s, desc->listen ? desc->listen : ":0", error));
    return loop_start(&s->loop, error);
}

rutile_status server_create(const rutile_server_desc *desc, rutile_server **created, rutile_error *error) {
    rutile_server *s = calloc(1, sizeof *s);
    if (!s) return FAIL_MEMORY(error);
    s->base = (remote_executor){.begin = begin_job,
                                .wake = wake,
                                .end = end_job,
                                .begin_pictures = begin_pictures,
                                .end_pictures = end_pictures};
    s->desc = *desc;
    s->desc.listen = s->desc.secret = NULL;
    rutile_status status = start(s, desc, error);
    if (status == RUTILE_OK)
        *created = s;
    else
        server_destroy(s);
    return status;
}

void server_destroy(rutile_server *s) {
    mutex_lock(&s->loop.lock);
    s->is_closing = true;
    mutex_unlock(&s->loop.lock);
    loop_join(&s->loop);
    handshake_close(s);
    loop_close(&s->loop);
    tls_close(&s->keys);
    ZSTD_freeDCtx(s->decompressor);
    workers_free(&s->job_workers);
    free(s->peers.items);
    free(s->pixels.items);
    free(s->scratch.items);
    free(s);
}

/* ---- Status ---- */

typedef struct worker_row {
    rutile_server_worker shown;
    char address[ADDRESS_SIZE];
    worker_info info;
} worker_row;

typedef struct status_block {
    rutile_server_status shown;
    char address[ADDRESS_SIZE];
    worker_row rows[]; /* followed by a pointer to each row */
} status_block;

static rutile_activity activity_of(const peer *p) {
    if (peer_is_in_job(p)) return p->assignment.activity;
    if (p->whole.worker.picture)
        return p->upload.has_fetched && p->upload.arrays == 0 ? RUTILE_ACTIVITY_RENDERING : RUTILE_ACTIVITY_FETCHING;
    return p->server->queue && p->whole.job != 0 ? RUTILE_ACTIVITY_LATE : RUTILE_ACTIVITY_IDLE;
}

static void fill_status(const rutile_server *s, status_block *block) {
    const rutile_server_worker **pointers = (const rutile_server_worker **)(block->rows + s->joined_count);
    memcpy(block->address, s->address, ADDRESS_SIZE);
    block->shown = (rutile_server_status){block->address, s->port,         s->job.tracing || s->queue,
                                          s->sample,      s->joined_count, pointers};
    worker_row *row = block->rows;
    for (size_t i = 0; i < s->peers.count; i++) {
        const peer *p = s->peers.items[i];
        if (p->state != PEER_JOINED) continue;
        memcpy(row->address, p->address, ADDRESS_SIZE);
        row->info = p->info;
        row->shown = (rutile_server_worker){.address = row->address,
                                            .name = row->info.name,
                                            .device = row->info.device,
                                            .activity = activity_of(p),
                                            .paths_a_second = s->queue ? p->whole.worker.paths_a_second
                                                                       : p->assignment.speed.paths_a_second,
                                            .units = p->units,
                                            .paths = p->paths};
        *pointers++ = &row++->shown;
    }
}

rutile_server_status *server_status(rutile_server *s) {
    mutex_lock(&s->loop.lock);
    status_block *block = malloc(sizeof *block + s->joined_count * (sizeof(worker_row) + sizeof(void *)));
    if (block) fill_status(s, block);
    mutex_unlock(&s->loop.lock);
    return (rutile_server_status *)block;
}
