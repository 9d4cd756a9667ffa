/* The server's side of whole pictures: each joined worker leases one picture of the queue at a time. A worker answers
 * every PICTURE with one FILM, and gets no other picture until it has. */
#include "cluster/server_state.h"

#include "base/os/clock.h"

static void send_picture(peer *p) {
    const picture_request *request = queued_picture_request(p->whole.worker.picture);
    p->whole.job = ++p->server->last_job_number;
    p->whole.is_cancelled = false;
    p->whole.sent_at = seconds_now();
    p->upload = (scene_upload){0};
    size_t result_size = whole_picture_max_size(request->window, request->manifest.job.film_channels);
    p->connection.max_payload = MAX(p->connection.max_payload, MAX_FIELD_BYTES + result_size);
    connection_send(&p->connection, &(packet){.id = PACKET_PICTURE,
                                              .job = p->whole.job,
                                              .bulk = (const uint8_t *)request,
                                              .bulk_size = sizeof *request});
}

void dispatch_cancel_picture(peer *p) {
    rutile_server *s = p->server;
    peer_picture *whole = &p->whole;
    if (whole->worker.picture &&
        seconds_now() >= MAX(whole->sent_at, p->connection.heard_at) + whole->timeout_seconds) {
        dispatch_report_late(p, &whole->timeout_seconds);
        picture_queue_requeue(s->queue, &whole->worker);
    }
    if (whole->job != 0 && !whole->worker.picture && !whole->is_cancelled) {
        connection_send(&p->connection, &(packet){.id = PACKET_CANCEL});
        whole->is_cancelled = true;
    }
    if (whole->knows_of_queue && !s->queue) {
        connection_send(&p->connection, &(packet){.id = PACKET_STATE, .is_rendering = false});
        whole->knows_of_queue = false;
    }
}

void dispatch_lease_picture(peer *p) {
    picture_queue *queue = p->server->queue;
    peer_picture *whole = &p->whole;
    if (!whole->worker.is_joined) {
        whole->worker = (picture_worker){p->info.name, p->info.device, .paths_a_second = whole->worker.paths_a_second};
        whole->timeout_seconds = MAX(whole->timeout_seconds, p->server->desc.late_seconds);
        if (!picture_queue_join(queue, &whole->worker)) return;
        connection_send(&p->connection, &(packet){.id = PACKET_STATE, .is_rendering = true});
        whole->knows_of_queue = true;
    }
    if (whole->job == 0 && picture_queue_lease(queue, &whole->worker)) send_picture(p);
}

void dispatch_leave_queue(peer *p) {
    if (p->whole.worker.is_joined) picture_queue_leave(p->server->queue, &p->whole.worker);
}

static void handle_film(peer *p, const packet *result) {
    p->whole.job = 0;
    if (!p->whole.worker.picture) return;
    uint64_t paths;
    rutile_error error;
    rutile_status status =
        picture_queue_deliver(p->server->queue, &p->whole.worker, result->bulk, result->bulk_size, &paths, &error);
    if (status == RUTILE_BAD_FILE) peer_refuse(p, "its picture cannot be used: %s", error.message);
    if (status != RUTILE_OK) return;
    p->units++;
    p->paths += paths;
}

void dispatch_receive_for_picture(peer *p, const packet *received) {
    if (received->id == PACKET_FILM) handle_film(p, received);
    if (!p->whole.worker.picture) return;
    if (received->id == PACKET_FETCH_ARRAYS) dispatch_fetch(p, received->arrays);
    if (received->id == PACKET_PROGRESS)
        picture_queue_note_progress(
            p->server->queue, &p->whole.worker,
            (rutile_progress){.fraction = 1e-6 * received->progress.millionths,
                              .seconds_left = 1e-3 * (double)received->progress.milliseconds_left,
                              .paths_a_second = (double)received->progress.paths_a_second});
}
