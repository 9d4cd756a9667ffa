/* The worker's tracing thread: it receives a scene, traces units or the whole picture, and sends back the sums. */
#include "cluster/client.h"

#include "base/error.h"
#include "base/os/clock.h"
#include "base/os/host.h"
#include "base/os/memory.h"
#include "base/os/thread.h"
#include "cluster/channel.h"
#include "cluster/original.h"
#include "cluster/whole_picture.h"
#include "render/speed.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Reading back a GPU's sums copies its whole film, so a GPU sends the sums of up to this many seconds of units
 * together. */
#define HOLD_SECONDS 2.0

/* With so few units waiting, the round is probably ending. Sums are then sent sooner, while there is still work to hide
 * their transfer. */
enum { FEW_UNITS = 2 };
#define LAST_HOLD_SECONDS 0.4

/* A GPU's smallest unit fills it this many times, so that its first units last until the server has heard of them. */
enum { GPU_FILLS_A_UNIT = 4 };

struct rutile_client {
    channel channel;
    device *device;
    os_thread thread;
    bool is_running;
    os_mutex status_lock;
    rutile_client_status status;
    rutile_client_status status_copy;

    /* Used only by the tracing thread. */
    uint32_t connection_id;  /* of the last packet received */
    packet job;              /* the JOB or PICTURE packet, without its bulk */
    picture_request request; /* of a PICTURE */
    bool is_fetching, is_loaded;
    array_cache cache;
    staged_scene staged;
    film_sums film;
    pixel_list pixels;
    worker_speed speed;
    packet held; /* the SUMS packet being accumulated */
    trace_stats stats;
    double held_since;
    original_work original;
};

static rutile_status protocol_error(const rutile_client *c, const char *what, rutile_error *error) {
    return FAIL(error, RUTILE_NETWORK_FAILED, "%s sent %s", c->channel.desc.server, what);
}

static void update_status(rutile_client *c, rutile_activity activity, uint64_t paths_traced) {
    const staged_scene *staged = c->original.scene ? &c->original.staged : &c->staged;
    mutex_lock(&c->status_lock);
    c->status.activity = activity;
    c->status.triangles = staged->placed_triangles;
    c->status.instances = staged->instances.count;
    c->status.lights = staged->lamps.count + staged->suns.count;
    c->status.paths_a_second = c->speed.paths_a_second;
    c->status.units += paths_traced > 0;
    c->status.paths += paths_traced;
    mutex_unlock(&c->status_lock);
}

static void count_new_scene(rutile_client *c, rutile_activity activity) {
    update_status(c, activity, 0);
    mutex_lock(&c->status_lock);
    c->status.scenes++;
    mutex_unlock(&c->status_lock);
}

static void enqueue(rutile_client *c, queued_packet *queued) {
    queued->connection_id = c->connection_id;
    queued->packet.job = c->job.job;
    channel_send(&c->channel, queued);
}

static rutile_status send_packet(rutile_client *c, const packet *p, rutile_error *error) {
    queued_packet *queued = queued_packet_create(p);
    if (!queued) return FAIL_MEMORY(error);
    enqueue(c, queued);
    return RUTILE_OK;
}

/* ---- Sums ---- */

/* Copies the held units' area of the film to `to`, unless that is NULL, and then clears it. */
static rutile_status take_out_sums(rutile_client *c, uint8_t *to, rutile_error *error) {
    work_unit area = c->held.sums.area, window = c->film.window;
    if (c->device->kind->collect) TRY(c->device->kind->collect(c->device, &c->stats, error));
    size_t row_size = sums_size(area, c->film.channels) / area.height;
    for (size_t y = 0; y < area.height; y++) {
        uint64_t *row = c->film.sums + c->film.channels * ((y + area.y - window.y) * window.width + area.x - window.x);
        if (to) memcpy(to + y * row_size, row, row_size);
        memset(row, 0, row_size);
    }
    return RUTILE_OK;
}

static rutile_status flush_sums(rutile_client *c, bool is_wanted, rutile_error *error) {
    if (c->held.sums.count == 0) return RUTILE_OK;
    c->held.id = PACKET_SUMS;
    c->held.bulk_size = sums_size(c->held.sums.area, c->film.channels);
    queued_packet *queued = is_wanted ? queued_packet_create(&c->held) : NULL;
    if (is_wanted && !queued) return FAIL_MEMORY(error);
    rutile_status status = take_out_sums(c, queued ? queued->bulk : NULL, error);
    if (queued && status == RUTILE_OK) {
        queued->packet.sums.rays = c->stats.rays;
        queued->packet.sums.nonfinite = c->stats.nonfinite;
        enqueue(c, queued);
    } else {
        free(queued);
    }
    memset(&c->held, 0, sizeof c->held);
    c->stats = (trace_stats){0};
    return status;
}

static rutile_status trace_unit(rutile_client *c, const packet *p, rutile_error *error) {
    work_unit area = p->unit.area;
    if (!c->is_loaded || p->job != c->job.job) return protocol_error(c, "a unit before its scene", error);
    if (!area_holds(c->film.window, area)) return protocol_error(c, "a unit outside the picture", error);
    TRY(mask_unpack(area, p->bulk, p->bulk_size, &c->pixels, error));
    uint64_t paths = (uint64_t)c->pixels.count * area.sample_count;
    if (paths == 0 || paths > INT32_MAX) return protocol_error(c, "a unit that is empty or too large", error);

    update_status(c, RUTILE_ACTIVITY_RENDERING, 0);
    double start = seconds_now();
    pixel_work work = {c->pixels.items, (uint32_t)c->pixels.count, area.first_sample, area.sample_count};
    TRY(c->device->kind->trace(c->device, work, &c->stats, error));
    double end = seconds_now();
    if (area.first_sample != PROBE_SAMPLE) {
        speed_update(&c->speed, (double)paths, end - start);
        update_status(c, RUTILE_ACTIVITY_RENDERING, paths);
    }

    if (c->held.sums.count == 0) c->held_since = start;
    c->held.sums.leases[c->held.sums.count++] = p->unit.lease;
    c->held.sums.area = area_union(c->held.sums.area, area);
    uint64_t microseconds = (uint64_t)(1e6 * (end - start));
    return send_packet(c, &(packet){.id = PACKET_TRACED, .unit = {p->unit.lease, .microseconds = microseconds}}, error);
}

static bool should_send_sums(rutile_client *c) {
    if (!c->device->kind->collect || c->held.sums.count >= MAX_HELD_UNITS / 2) return true;
    size_t waiting = channel_packets_waiting(&c->channel);
    return waiting == 0 || seconds_now() - c->held_since >= (waiting <= FEW_UNITS ? LAST_HOLD_SECONDS : HOLD_SECONDS);
}

/* ---- Whole pictures ---- */

/* While a picture is traced, the only news is a CANCEL or the worker's end. */
static bool note_progress(const rutile_progress *progress, void *client) {
    rutile_client *c = client;
    packet heartbeat = {.id = PACKET_PROGRESS,
                        .job = c->job.job,
                        .progress = {(uint32_t)(1e6 * progress->fraction),
                                     (uint64_t)(1e3 * MAX(progress->seconds_left, 0)),
                                     (uint64_t)progress->paths_a_second}};
    channel_set_heartbeat(&c->channel, &heartbeat, c->connection_id);
    c->speed.paths_a_second = progress->paths_a_second;
    if (progress->fraction > 0) update_status(c, RUTILE_ACTIVITY_RENDERING, 0);
    return !channel_has_news(&c->channel);
}

static rutile_status send_film(rutile_client *c, bulk_bytes packed, rutile_error *error) {
    channel_set_heartbeat(&c->channel, NULL, 0);
    queued_packet *queued = queued_packet_create(&(packet){.id = PACKET_FILM, .bulk_size = packed.count});
    if (!queued) return FAIL_MEMORY(error);
    if (packed.count > 0) memcpy(queued->bulk, packed.items, packed.count);
    enqueue(c, queued);
    return RUTILE_OK;
}

static rutile_status trace_picture(rutile_client *c, rutile_error *error) {
    bulk_bytes packed = {0};
    uint64_t paths = 0;
    rutile_status status = whole_picture_answer(c->device, (picture_job){&c->request, &c->staged, note_progress, c},
                                                &packed, &paths, error);
    update_status(c, RUTILE_ACTIVITY_IDLE, paths);
    if (status == RUTILE_OK || status == RUTILE_CANCELLED) status = send_film(c, packed, error);
    free(packed.items);
    return status;
}

/* ---- Scenes ---- */

static rutile_status load_if_complete(rutile_client *c, rutile_error *error) {
    if (c->cache.missing != 0) return RUTILE_OK;
    c->is_fetching = false;
    update_status(c, RUTILE_ACTIVITY_BUILDING, 0);
    TRY(scene_transfer_assemble(&c->cache, &c->staged, error));
    if (c->job.id == PACKET_PICTURE) return trace_picture(c, error);
    work_unit window = c->job.film.window;
    if (!area_holds((work_unit){.width = c->staged.job.frame_width, .height = c->staged.frame_height}, window) ||
        c->job.film.pipeline > RUTILE_PIPELINE_WAVEFRONT)
        return protocol_error(c, "a job that does not fit its scene", error);
    free(c->film.sums);
    uint32_t channels = c->staged.job.film_channels;
    c->film = (film_sums){window, channels, array_zeroed(sums_size(window, channels), 1)};
    if (!c->film.sums) return FAIL_MEMORY(error);
    device_job job = {&c->staged, c->film, c->job.film.pipeline,
                      .submission_limit = 1e-6 * c->job.film.submission_microseconds};
    TRY(c->device->kind->load(c->device, &job, error));
    c->is_loaded = true;
    c->speed = (worker_speed){0};
    update_status(c, RUTILE_ACTIVITY_IDLE, 0);
    return send_packet(c, &(packet){.id = PACKET_READY}, error);
}

static rutile_status handle_job(rutile_client *c, const packet *p, rutile_error *error) {
    TRY(flush_sums(c, false, error));
    stage_free(&c->staged);
    c->job = *p;
    c->is_loaded = false;
    c->is_fetching = true;
    manifest m;
    if (p->id == PACKET_PICTURE) {
        if (p->bulk_size != sizeof c->request) return protocol_error(c, "a picture that cannot be read", error);
        memcpy(&c->request, p->bulk, sizeof c->request);
        note_progress(&(rutile_progress){0}, c);
    }
    TRY(manifest_read(p->bulk, p->id == PACKET_PICTURE ? MANIFEST_SIZE : p->bulk_size, &m, error));
    /* The current scene may exceed the cache's configured limit, but not the machine's memory. */
    uint64_t memory = physical_memory_bytes();
    c->cache.limit = MIN(MAX(c->channel.desc.cache_bytes, manifest_total_size(&m)), memory);
    TRY(array_cache_expect(&c->cache, &m, error));
    count_new_scene(c, RUTILE_ACTIVITY_FETCHING);
    TRY(send_packet(c, &(packet){.id = PACKET_FETCH_ARRAYS, .arrays = c->cache.missing}, error));
    return load_if_complete(c, error);
}

static rutile_status handle_piece(rutile_client *c, const packet *p, rutile_error *error) {
    if (!c->is_fetching || p->job != c->job.job) return protocol_error(c, "an array that was not asked for", error);
    TRY(array_cache_add_piece(&c->cache, p->piece.array, p->piece.number, p->bulk, p->bulk_size, error));
    return load_if_complete(c, error);
}

static rutile_status cancel(rutile_client *c, rutile_error *error) {
    TRY(flush_sums(c, false, error));
    if (c->is_fetching && c->job.id == PACKET_PICTURE) TRY(send_film(c, (bulk_bytes){0}, error));
    c->is_fetching = false;
    update_status(c, RUTILE_ACTIVITY_IDLE, 0);
    return c->is_loaded ? send_packet(c, &(packet){.id = PACKET_READY}, error) : RUTILE_OK;
}

/* ---- The tracing thread ---- */

static rutile_status handle_packet(rutile_client *c, const packet *p, rutile_error *error) {
    if (p->id == PACKET_JOB || p->id == PACKET_PICTURE) TRY(handle_job(c, p, error));
    if (p->id == PACKET_PIECE) TRY(handle_piece(c, p, error));
    if (p->id == PACKET_UNIT) TRY(trace_unit(c, p, error));
    if (p->id == PACKET_CANCEL) TRY(cancel(c, error));
    return should_send_sums(c) ? flush_sums(c, true, error) : RUTILE_OK;
}

static rutile_status handle_original_packet(rutile_client *c, const queued_packet *queued, rutile_error *error) {
    uint64_t paths = 0;
    if (queued->packet.id == PACKET_SCENE) {
        count_new_scene(c, RUTILE_ACTIVITY_BUILDING);
        TRY(original_take_scene(&c->original, &c->channel, &queued->packet, error));
    }
    if (queued->packet.id == PACKET_TILE_REQUEST) {
        update_status(c, RUTILE_ACTIVITY_RENDERING, 0);
        TRY(original_answer_request(&c->original, &c->channel, queued, &paths, error));
    }
    update_status(c, RUTILE_ACTIVITY_IDLE, paths);
    return RUTILE_OK;
}

static void *work(void *context) {
    rutile_client *c = context;
    rutile_error error;
    for (queued_packet *queued; (queued = channel_receive(&c->channel)); free(queued)) {
        if (queued->connection_id != c->connection_id) original_free(&c->original);
        c->connection_id = queued->connection_id;
        rutile_status status =
            queued->is_original ? handle_original_packet(c, queued, &error) : handle_packet(c, &queued->packet, &error);
        if (status != RUTILE_OK) channel_end(&c->channel, &error);
    }
    return NULL;
}

/* Under `auto`, a device that is not bit-exact is replaced by the CPU, since a server would refuse it. */
static rutile_status open_device(const rutile_client_desc *desc, device_opener *open, device **opened,
                                 rutile_error *error) {
    TRY(open(desc->device, desc->threads, opened, error));
    if ((*opened)->is_exact || (desc->device && strcmp(desc->device, "auto") != 0)) return RUTILE_OK;
    (*opened)->kind->close(*opened);
    return open("cpu", desc->threads, opened, error);
}

static worker_info worker_info_of(const device *own) {
    worker_info info = {.protocol = PROTOCOL,
                        .is_exact = own->is_exact,
                        .min_paths = own->min_paths * (own->is_gpu ? GPU_FILLS_A_UNIT : 1),
                        .unit_microseconds = (uint32_t)(1e6 * own->unit_seconds)};
    snprintf(info.kernel_id, sizeof info.kernel_id, "%s", rutile_kernel_id());
    memcpy(info.device, own->id, sizeof info.device);
    host_name(info.name, sizeof info.name);
    return info;
}

rutile_status client_create(const rutile_client_desc *desc, device_opener *open, rutile_client **created,
                            rutile_error *error) {
    device *own;
    TRY(open_device(desc, open, &own, error));
    rutile_client *c = calloc(1, sizeof *c);
    if (!c) {
        own->kind->close(own);
        return FAIL_MEMORY(error);
    }
    c->device = own;
    c->status_lock = (os_mutex)MUTEX_INITIALIZER;
    c->status.activity = RUTILE_ACTIVITY_IDLE;
    worker_info info = worker_info_of(own);
    rutile_status status = channel_open(&c->channel, desc, &info, error);
    if (status == RUTILE_OK) status = start_deaf_thread(&c->thread, work, c, error);
    c->is_running = status == RUTILE_OK;
    if (c->is_running)
        *created = c;
    else
        client_destroy(c);
    return status;
}

void client_destroy(rutile_client *c) {
    if (c->is_running) {
        channel_end(&c->channel, &(rutile_error){0});
        thread_join(c->thread);
    }
    channel_close(&c->channel);
    mutex_destroy(&c->status_lock);
    c->device->kind->close(c->device);
    stage_free(&c->staged);
    original_free(&c->original);
    array_cache_free(&c->cache);
    free(c->film.sums);
    free(c->pixels.items);
    free(c);
}

const rutile_client_status *client_watch(rutile_client *c, double seconds) {
    channel_await_end(&c->channel, seconds);
    mutex_lock(&c->status_lock);
    c->status_copy = c->status;
    mutex_unlock(&c->status_lock);
    channel_describe(&c->channel, &c->status_copy);
    return &c->status_copy;
}
