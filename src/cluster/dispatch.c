/* Each member gets the job, the arrays that it lacks, and then units. A connection keeps its order, so whatever a
 * member sends after READY is about the units that it has had since. */
#include "cluster/server_state.h"

#include "base/error.h"
#include "base/threads.h"

#include <string.h>

/* One is traced while the others cover the way there and back. */
enum { UNITS_IN_FLIGHT = 3, MOST_FEWEST_PATHS = 1 << 24 };

#define SHORTEST_UNIT_SECONDS 0.1
#define LONGEST_UNIT_SECONDS 1.0
#define UNITS_A_SECOND 1000.0 /* of all members together. Beyond it their units grow longer */

static bool is_at(const peer *p, rutile_activity activity) {
    return peer_is_in_job(p) && p->share.activity == activity;
}

static void run_out_of_memory(rutile_server *s) { remote_executor_fail(s->job.tracing, &MEMORY_ERROR); }

/* ---- The scene ---- */

static void send_job(peer *p) {
    const rutile_server *s = p->server;
    const rutile_render_desc *desc = s->job.desc;
    p->share = (peer_share){.job = s->job_number,
                            .activity = RUTILE_ACTIVITY_FETCHING,
                            .speed = {.fewest_paths = MIN(MAX(p->card.fewest_paths, 1), MOST_FEWEST_PATHS)},
                            .patience = s->desc.late_seconds};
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

static void catch_up(peer *p) {
    if (p->share.job != 0 && !peer_is_in_job(p)) {
        connection_send(&p->connection, &(packet){.id = PACKET_CANCEL});
        connection_send(&p->connection, &(packet){.id = PACKET_STATE, .is_rendering = false});
        p->share.job = 0;
    }
    if (p->share.job == 0 && p->server->job.tracing && p->wants_jobs) send_job(p);
}

void dispatch_send_pieces(peer *p) {
    rutile_server *s = p->server;
    peer_share *share = &p->share;
    while (peer_is_in_job(p) && share->arrays_owed != 0 && connection_has_room(&p->connection)) {
        uint32_t array = (uint32_t)__builtin_ctzll(share->arrays_owed);
        packed_piece piece;
        rutile_error error;
        if (scene_transfer_piece(&s->scene_transfer, array, share->next_piece, &piece, &error) != RUTILE_OK) {
            peer_refuse(p, "%s", error.message);
            return;
        }
        connection_send(&p->connection, &(packet){.id = PACKET_PIECE,
                                                  .job = share->job,
                                                  .piece = {array, share->next_piece},
                                                  .bulk = piece.bytes,
                                                  .bulk_size = piece.size});
        if (++share->next_piece < manifest_piece_count(&s->scene_transfer.manifest, array)) continue;
        share->arrays_owed &= share->arrays_owed - 1;
        share->next_piece = 0;
    }
}

static void take_fetch(peer *p, array_set wanted) {
    if (p->share.has_fetched) {
        peer_refuse(p, "it asked for the scene twice");
        return;
    }
    p->share.has_fetched = true;
    p->share.arrays_owed = wanted;
    dispatch_send_pieces(p);
}

static void take_ready(peer *p) {
    rutile_server *s = p->server;
    if (p->share.credit == 0) {
        if (!workers_add(&s->credits, (rutile_worker){p->card.name, p->card.device, 0})) {
            run_out_of_memory(s);
            return;
        }
        p->share.credit = s->credits.count;
    }
    p->share.activity = RUTILE_ACTIVITY_RENDERING;
    pthread_cond_broadcast(&s->loop.changed);
}

/* ---- Units out ---- */

static work_unit area_of_first(const peer_share *share, uint32_t count) {
    work_unit area = {0};
    for (uint32_t i = 0; i < count; i++) area = area_union(area, share->held[i].unit);
    return area;
}

static bool send_unit(peer *p, remote_executor_asker asker) {
    rutile_server *s = p->server;
    peer_share *share = &p->share;
    lease taken;
    pixel_work work;
    if (!remote_executor_take(s->job.tracing, asker, &taken, &s->pixels, &work)) return false;
    if (!mask_pack(taken.unit, work, &s->scratch)) {
        run_out_of_memory(s);
        return false;
    }
    if (share->held_count == 0) share->late_at = seconds_now() + share->patience;
    share->held[share->held_count++] = taken;
    if (taken.unit.first_sample != PROBE_SAMPLE)
        s->sample = MAX(s->sample, taken.unit.first_sample + taken.unit.sample_count);
    /* The limit never falls, since the sums of cancelled units may be on their way. */
    size_t size = sums_size(area_of_first(share, share->held_count), s->job.film.channels);
    p->connection.most_payload = MAX(p->connection.most_payload, MOST_FIELD_BYTES + ZSTD_compressBound(size));
    connection_send(&p->connection, &(packet){.id = PACKET_UNIT,
                                              .job = share->job,
                                              .unit = {.lease = taken.number, .area = taken.unit},
                                              .bulk = s->scratch.items,
                                              .bulk_size = s->scratch.count});
    return true;
}

/* Everyone gets a first unit before anyone gets a second. */
static void deal(rutile_server *s) {
    double all = 0, fastest = 0;
    for (size_t i = 0; i < s->peers.count; i++) {
        const peer *p = s->peers.items[i];
        double speed = is_at(p, RUTILE_ACTIVITY_RENDERING) ? p->share.speed.paths_a_second : 0;
        all += speed;
        fastest = MAX(fastest, speed);
    }
    if (all == 0 && s->job.tracing) remote_executor_lost_all(s->job.tracing);
    for (uint32_t depth = 0; depth < UNITS_IN_FLIGHT; depth++) {
        for (size_t i = 0; i < s->peers.count; i++) {
            peer *p = s->peers.items[i];
            const peer_share *share = &p->share;
            if (!is_at(p, RUTILE_ACTIVITY_RENDERING) || share->held_count - share->traced_count != depth ||
                share->held_count == MOST_HELD_UNITS)
                continue;
            double own = share->speed.paths_a_second;
            if (!send_unit(p, (remote_executor_asker){&share->speed, all - own, own == fastest}) && own == fastest)
                return;
        }
    }
}

void dispatch_release(peer *p) {
    for (uint32_t i = 0; i < p->share.held_count && peer_is_in_job(p); i++)
        remote_executor_give_back(p->server->job.tracing, p->share.held[i].number);
    p->share.held_count = p->share.traced_count = 0;
}

/* It is given longer each time, so that a render ends even if its smallest unit is late. */
static void pass_over(peer *p) {
    server_tell(p->server, RUTILE_CLUSTER_LATE, p->address, "%s at %s has been silent for %g s; others take its work",
                p->card.name, p->address, p->share.patience);
    dispatch_release(p);
    p->share.activity = RUTILE_ACTIVITY_LATE;
    p->share.patience *= 2;
    connection_send(&p->connection, &(packet){.id = PACKET_CANCEL});
}

/* A member that is receiving the scene gets as long as a silent one, beyond the limit. */
static void keep_time_limit(rutile_server *s) {
    double grace = 0;
    for (size_t i = 0; i < s->peers.count; i++) {
        const peer *p = s->peers.items[i];
        if (p->standing != PEER_MEMBER) continue;
        if (is_at(p, RUTILE_ACTIVITY_RENDERING)) return;
        if (is_at(p, RUTILE_ACTIVITY_FETCHING)) grace = s->desc.late_seconds;
    }
    if (remote_executor_end_if_overdue(s->job.tracing, grace))
        server_tell(
            s, RUTILE_CLUSTER_WARNING, "",
            "warning: the time limit passed with no worker left, so some rows may have more samples than others");
}

void dispatch_tend(rutile_server *s) {
    double now = seconds_now();
    for (size_t i = 0; i < s->peers.count; i++) {
        peer *p = s->peers.items[i];
        if (p->standing == PEER_MEMBER) catch_up(p);
        if (peer_is_in_job(p) && p->share.held_count > 0 && now >= p->share.late_at) pass_over(p);
    }
    deal(s);
    if (s->job.tracing) keep_time_limit(s);
}

/* ---- Results in ---- */

static double unit_seconds(const peer *p) {
    double shortest = MAX(p->server->member_count / UNITS_A_SECOND, SHORTEST_UNIT_SECONDS);
    return MIN(MAX(1e-6 * p->card.unit_microseconds, shortest), LONGEST_UNIT_SECONDS);
}

static void take_traced(peer *p, const packet *traced) {
    peer_share *share = &p->share;
    if (share->traced_count == share->held_count || share->held[share->traced_count].number != traced->unit.lease) {
        peer_refuse(p, "it traced a unit that was not its next");
        return;
    }
    const lease *done = &share->held[share->traced_count++];
    share->speed.unit_seconds = unit_seconds(p);
    if (done->unit.first_sample != PROBE_SAMPLE)
        speed_learn(&share->speed, done->paths, 1e-6 * (double)traced->unit.microseconds);
    share->late_at = seconds_now() + share->patience;
}

static const char *fault_in_sums(const peer_share *share, const packet *result) {
    if (result->sums.count != share->traced_count) return "are not of the units that it has traced";
    for (uint32_t i = 0; i < share->traced_count; i++)
        if (result->sums.leases[i] != share->held[i].number) return "are not of the units that it has traced";
    work_unit area = area_of_first(share, share->traced_count);
    return memcmp(&area, &result->sums.area, sizeof area) == 0 ? NULL : "are not of the pixels that it was given";
}

static void take_sums(peer *p, const packet *result) {
    rutile_server *s = p->server;
    peer_share *share = &p->share;
    const char *fault = fault_in_sums(share, result);
    size_t size = sums_size(result->sums.area, s->job.film.channels);
    s->scratch.count = 0;
    if (!fault && !ARRAY_RESERVE(s->scratch, size)) {
        run_out_of_memory(s);
        return;
    }
    if (!fault && !sums_unpack(s->unpacker, result->bulk, result->bulk_size, s->scratch.items, size))
        fault = "are damaged, or of the wrong size";
    if (fault) {
        peer_refuse(p, "its results %s", fault);
        return;
    }
    uint32_t count = share->traced_count;
    remote_executor_deliver(s->job.tracing, result->sums.leases, count,
                            (film_sums){result->sums.area, s->job.film.channels, (uint64_t *)s->scratch.items},
                            (work_tally){.rays = result->sums.rays, .nonfinite = result->sums.nonfinite});
    for (const lease *done = share->held; done < share->held + count; done++) {
        uint32_t paths = done->unit.first_sample == PROBE_SAMPLE ? 0 : done->paths;
        p->paths += paths;
        s->credits.items[share->credit - 1].paths += paths;
    }
    p->units += count;
    share->held_count -= count;
    share->traced_count = 0;
    memmove(share->held, share->held + count, share->held_count * sizeof *share->held);
    share->late_at = seconds_now() + share->patience;
}

void dispatch_receive(peer *p, const packet *received) {
    loop_ring(&p->server->loop);
    p->wants_jobs |= received->id == PACKET_FETCH_SCENE;
    if (!peer_is_in_job(p) || received->job != p->share.job) return;
    bool is_late = p->share.activity == RUTILE_ACTIVITY_LATE;
    if (received->id == PACKET_FETCH_ARRAYS) take_fetch(p, received->arrays);
    if (received->id == PACKET_READY) take_ready(p);
    if (received->id == PACKET_TRACED && !is_late) take_traced(p, received);
    if (received->id == PACKET_SUMS && !is_late) take_sums(p, received);
}
