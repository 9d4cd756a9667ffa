/* The server's work distribution: each joined worker gets the job, the scene arrays that it lacks, and then units. TCP
 * keeps packets in order, so whatever a worker sends after READY is about the units sent to it since. */
#include "cluster/server_state.h"

#include "base/error.h"
#include "base/os/clock.h"
#include "base/os/thread.h"

#include <string.h>

/* Units are pipelined: a worker traces one while the others hide the network's round trip, and the time that its last
 * sums take to arrive. It has SECONDS_IN_FLIGHT of work, within these numbers of units. */
enum { FEWEST_IN_FLIGHT = 3, MOST_IN_FLIGHT = 6, MIN_PATHS_LIMIT = 1 << 24 };
#define SECONDS_IN_FLIGHT 0.6

#define MIN_UNIT_SECONDS 0.1
#define MAX_UNIT_SECONDS 1.0
#define UNITS_A_SECOND 1000.0 /* over all workers; beyond it, units are made longer */

static bool has_activity(const peer *p, rutile_activity activity) {
    return peer_is_in_job(p) && p->assignment.activity == activity;
}

static void run_out_of_memory(rutile_server *s) { remote_executor_fail(s->job.tracing, &MEMORY_ERROR); }

/* ---- The scene ---- */

static void send_job(peer *p) {
    const rutile_server *s = p->server;
    const rutile_render_desc *desc = s->job.desc;
    p->assignment = (peer_job){.job = s->job_number,
                               .activity = RUTILE_ACTIVITY_FETCHING,
                               .speed = {.min_paths = MIN(MAX(p->info.min_paths, 1), MIN_PATHS_LIMIT)},
                               .timeout_seconds = s->desc.late_seconds};
    p->upload = (scene_upload){0};
    uint8_t bytes[MANIFEST_SIZE];
    manifest_write(&s->scene_transfer.manifest, bytes);
    uint32_t submission_microseconds = (uint32_t)MIN(1e3 * desc->max_submission_ms, UINT32_MAX);
    connection_send(&p->connection, &(packet){.id = PACKET_JOB,
                                              .job = s->job_number,
                                              .film = {s->job.film.window, desc->pipeline, submission_microseconds},
                                              .bulk = bytes,
                                              .bulk_size = sizeof bytes});
    connection_send(&p->connection, &(packet){.id = PACKET_STATE, .is_rendering = true});
}

static void sync_job(peer *p) {
    if (p->assignment.job != 0 && !peer_is_in_job(p)) {
        connection_send(&p->connection, &(packet){.id = PACKET_CANCEL});
        connection_send(&p->connection, &(packet){.id = PACKET_STATE, .is_rendering = false});
        p->assignment.job = 0;
    }
    if (p->assignment.job == 0 && p->server->job.tracing) send_job(p);
}

void dispatch_send_pieces(peer *p) {
    queued_picture *picture = p->whole.worker.picture;
    scene_transfer *scene = picture ? queued_picture_scene(picture) : &p->server->scene_transfer;
    scene_upload *upload = &p->upload;
    while ((picture || peer_is_in_job(p)) && upload->arrays != 0 && connection_has_room(&p->connection)) {
        uint32_t array = (uint32_t)__builtin_ctzll(upload->arrays);
        packed_piece piece;
        rutile_error error;
        if (scene_transfer_piece(scene, array, upload->next_piece, &piece, &error) != RUTILE_OK) {
            peer_refuse(p, "%s", error.message);
            return;
        }
        connection_send(&p->connection, &(packet){.id = PACKET_PIECE,
                                                  .job = picture ? p->whole.job : p->assignment.job,
                                                  .piece = {array, upload->next_piece},
                                                  .bulk = piece.bytes,
                                                  .bulk_size = piece.size});
        if (++upload->next_piece < manifest_piece_count(&scene->manifest, array)) continue;
        upload->arrays &= upload->arrays - 1;
        upload->next_piece = 0;
    }
}

void dispatch_fetch(peer *p, array_set wanted) {
    if (p->upload.has_fetched) {
        peer_refuse(p, "it asked for the scene twice");
        return;
    }
    p->upload = (scene_upload){.has_fetched = true, .arrays = wanted};
    dispatch_send_pieces(p);
}

static void handle_ready(peer *p) {
    rutile_server *s = p->server;
    if (p->assignment.worker_number == 0) {
        if (!workers_add(&s->job_workers, (rutile_worker){p->info.name, p->info.device, 0})) {
            run_out_of_memory(s);
            return;
        }
        p->assignment.worker_number = s->job_workers.count;
    }
    p->assignment.activity = RUTILE_ACTIVITY_RENDERING;
    condition_broadcast(&s->loop.changed);
}

/* ---- Units out ---- */

static work_unit area_of_first(const peer_job *assignment, uint32_t count) {
    work_unit area = {0};
    for (uint32_t i = 0; i < count; i++) area = area_union(area, assignment->held[i].unit);
    return area;
}

static double unit_seconds(const peer *p) {
    double shortest = MAX(p->server->joined_count / UNITS_A_SECOND, MIN_UNIT_SECONDS);
    return MIN(MAX(1e-6 * p->info.unit_microseconds, shortest), MAX_UNIT_SECONDS);
}

static uint32_t units_in_flight(const peer *p) {
    return MAX((uint32_t)(SECONDS_IN_FLIGHT / unit_seconds(p) + 0.5), FEWEST_IN_FLIGHT);
}

static bool send_unit(peer *p, remote_worker requester) {
    rutile_server *s = p->server;
    peer_job *assignment = &p->assignment;
    lease taken;
    pixel_work work;
    if (!remote_executor_acquire(s->job.tracing, requester, &taken, &s->pixels, &work)) return false;
    if (!mask_pack(taken.unit, work, &s->scratch)) {
        run_out_of_memory(s);
        return false;
    }
    if (assignment->held_count == 0) assignment->late_at = seconds_now() + assignment->timeout_seconds;
    assignment->held[assignment->held_count++] = taken;
    if (taken.unit.first_sample != PROBE_SAMPLE)
        s->sample = MAX(s->sample, taken.unit.first_sample + taken.unit.sample_count);
    /* The payload limit never shrinks, since the sums of cancelled units may still arrive. */
    size_t size = sums_size(area_of_first(assignment, assignment->held_count), s->job.film.channels);
    p->connection.max_payload = MAX(p->connection.max_payload, MAX_FIELD_BYTES + ZSTD_compressBound(size));
    connection_send(&p->connection, &(packet){.id = PACKET_UNIT,
                                              .job = assignment->job,
                                              .unit = {.lease = taken.number, .area = taken.unit},
                                              .bulk = s->scratch.items,
                                              .bulk_size = s->scratch.count});
    return true;
}

/* Tops up each worker's pipeline. Every worker gets a first unit before any gets a second. */
static void send_units(rutile_server *s) {
    double all = 0, fastest = 0;
    for (size_t i = 0; i < s->peers.count; i++) {
        const peer *p = s->peers.items[i];
        double speed = has_activity(p, RUTILE_ACTIVITY_RENDERING) ? p->assignment.speed.paths_a_second : 0;
        all += speed;
        fastest = MAX(fastest, speed);
    }
    if (all == 0 && s->job.tracing) remote_executor_lost_all(s->job.tracing);
    for (uint32_t depth = 0; depth < MOST_IN_FLIGHT; depth++) {
        for (size_t i = 0; i < s->peers.count; i++) {
            peer *p = s->peers.items[i];
            const peer_job *assignment = &p->assignment;
            if (!has_activity(p, RUTILE_ACTIVITY_RENDERING) || depth >= units_in_flight(p) ||
                assignment->held_count - assignment->traced_count != depth || assignment->held_count == MAX_HELD_UNITS)
                continue;
            double own = assignment->speed.paths_a_second;
            if (!send_unit(p, (remote_worker){&assignment->speed, all - own, own == fastest}) && own == fastest) return;
        }
    }
}

void dispatch_release(peer *p) {
    for (uint32_t i = 0; i < p->assignment.held_count && peer_is_in_job(p); i++)
        remote_executor_requeue(p->server->job.tracing, p->assignment.held[i].number);
    p->assignment.held_count = p->assignment.traced_count = 0;
}

void dispatch_report_late(const peer *p, double *timeout_seconds) {
    server_report(p->server, RUTILE_CLUSTER_LATE, p->address, "%s at %s has been silent for %g s; others take its work",
                  p->info.name, p->address, *timeout_seconds);
    *timeout_seconds *= 2;
}

/* Requeues a silent worker's units. */
static void time_out(peer *p) {
    dispatch_report_late(p, &p->assignment.timeout_seconds);
    dispatch_release(p);
    p->assignment.activity = RUTILE_ACTIVITY_LATE;
    connection_send(&p->connection, &(packet){.id = PACKET_CANCEL});
}

/* Ends an overdue render that has no tracing worker. A worker that is still fetching the scene gets `late_seconds`
 * beyond the limit. */
static void enforce_time_limit(rutile_server *s) {
    double grace = 0;
    for (size_t i = 0; i < s->peers.count; i++) {
        const peer *p = s->peers.items[i];
        if (p->state != PEER_JOINED) continue;
        if (has_activity(p, RUTILE_ACTIVITY_RENDERING)) return;
        if (has_activity(p, RUTILE_ACTIVITY_FETCHING)) grace = s->desc.late_seconds;
    }
    if (remote_executor_end_if_overdue(s->job.tracing, grace))
        server_report(
            s, RUTILE_CLUSTER_WARNING, "",
            "warning: the time limit passed with no worker left, so some rows may have more samples than others");
}

void dispatch_tick(rutile_server *s) {
    double now = seconds_now();
    for (size_t i = 0; i < s->peers.count; i++) {
        peer *p = s->peers.items[i];
        if (p->state != PEER_JOINED) continue;
        dispatch_cancel_picture(p);
        sync_job(p);
        if (peer_is_in_job(p) && p->assignment.held_count > 0 && now >= p->assignment.late_at) time_out(p);
    }
    for (size_t i = 0; i < s->peers.count && s->queue; i++)
        if (s->peers.items[i]->state == PEER_JOINED) dispatch_lease_picture(s->peers.items[i]);
    send_units(s);
    if (s->job.tracing) enforce_time_limit(s);
}

/* ---- Results in ---- */

static void handle_traced(peer *p, const packet *traced) {
    peer_job *assignment = &p->assignment;
    if (assignment->traced_count == assignment->held_count ||
        assignment->held[assignment->traced_count].number != traced->unit.lease) {
        peer_refuse(p, "it traced a unit that was not its next");
        return;
    }
    const lease *done = &assignment->held[assignment->traced_count++];
    assignment->speed.unit_seconds = unit_seconds(p);
    if (done->unit.first_sample != PROBE_SAMPLE)
        speed_update(&assignment->speed, done->paths, 1e-6 * (double)traced->unit.microseconds);
    assignment->late_at = seconds_now() + assignment->timeout_seconds;
}

static const char *fault_in_sums(const peer_job *assignment, const packet *result) {
    if (result->sums.count != assignment->traced_count) return "are not of the units that it has traced";
    for (uint32_t i = 0; i < assignment->traced_count; i++)
        if (result->sums.leases[i] != assignment->held[i].number) return "are not of the units that it has traced";
    work_unit area = area_of_first(assignment, assignment->traced_count);
    return memcmp(&area, &result->sums.area, sizeof area) == 0 ? NULL : "are not of the pixels that it was given";
}

static void handle_sums(peer *p, const packet *result) {
    rutile_server *s = p->server;
    peer_job *assignment = &p->assignment;
    const char *fault = fault_in_sums(assignment, result);
    size_t size = sums_size(result->sums.area, s->job.film.channels);
    s->scratch.count = 0;
    if (!fault && !ARRAY_RESERVE(s->scratch, size)) {
        run_out_of_memory(s);
        return;
    }
    if (!fault && !sums_unpack(s->decompressor, result->bulk, result->bulk_size, s->scratch.items, size))
        fault = "are damaged, or of the wrong size";
    if (fault) {
        peer_refuse(p, "its results %s", fault);
        return;
    }
    uint32_t count = assignment->traced_count;
    remote_executor_deliver(s->job.tracing, result->sums.leases, count,
                            (film_sums){result->sums.area, s->job.film.channels, (uint64_t *)s->scratch.items},
                            (trace_stats){.rays = result->sums.rays, .nonfinite = result->sums.nonfinite});
    for (const lease *done = assignment->held; done < assignment->held + count; done++) {
        uint32_t paths = done->unit.first_sample == PROBE_SAMPLE ? 0 : done->paths;
        p->paths += paths;
        s->job_workers.items[assignment->worker_number - 1].paths += paths;
    }
    p->units += count;
    assignment->held_count -= count;
    assignment->traced_count = 0;
    memmove(assignment->held, assignment->held + count, assignment->held_count * sizeof *assignment->held);
    assignment->late_at = seconds_now() + assignment->timeout_seconds;
}

void dispatch_receive(peer *p, const packet *received) {
    if (received->id != PACKET_PROGRESS) loop_wake(&p->server->loop);
    if (p->whole.job != 0 && received->job == p->whole.job) dispatch_receive_for_picture(p, received);
    if (!peer_is_in_job(p) || received->job != p->assignment.job) return;
    bool is_late = p->assignment.activity == RUTILE_ACTIVITY_LATE;
    if (received->id == PACKET_FETCH_ARRAYS) dispatch_fetch(p, received->arrays);
    if (received->id == PACKET_READY) handle_ready(p);
    if (received->id == PACKET_TRACED && !is_late) handle_traced(p, received);
    if (received->id == PACKET_SUMS && !is_late) handle_sums(p, received);
}
