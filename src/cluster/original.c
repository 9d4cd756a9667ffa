/* Loads the original ray tracer's JSON scenes, and answers its tile requests. */
#include "cluster/original.h"

#include "base/error.h"
#include "formats/formats.h"
#include "settings/presets.h"
#include "settings/settings.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { PIXEL_SIZE = 3 * sizeof(float), MAX_TILE_PIXELS = 1 << 24 };

static void drop_scene(original_work *w) {
    film_free(&w->film);
    stage_free(&w->staged);
    if (!w->scene) return;
    settings_destroy(w->scene->settings);
    scene_destroy(w->scene);
    w->scene = NULL;
}

static void pass_on_warnings(channel *link, const warning_list *warnings) {
    for (size_t i = 0; i < warnings->count; i++) channel_warn(link, warnings->items[i]);
}

static rutile_status read_scene(original_work *w, channel *link, byte_span json, rutile_error *error) {
    char name[REASON_SIZE];
    snprintf(name, sizeof name, "the scene from %s", link->desc.server);
    TRY(scene_create(&w->scene, error));
    TRY(settings_create(&w->scene->settings, error));
    w->scene->settings->values.load.threads = w->scene->settings->values.render.threads = link->desc.threads;
    TRY(formats_read_received_json(name, json, w->scene, error));
    pass_on_warnings(link, &w->scene->warnings);
    return RUTILE_OK;
}

rutile_status original_take_scene(original_work *w, channel *link, const packet *p, rutile_error *error) {
    drop_scene(w);
    TRY(read_scene(w, link, (byte_span){p->bulk, p->scene_size}, error));
    rutile_render_desc desc = preset_applied(w->scene->settings->values.render);
    desc.clamp_indirect = 0;
    TRY(stage_create(w->scene, &desc, &w->staged, error));
    pass_on_warnings(link, &w->staged.warnings);
    TRY(film_create(&w->staged, (rutile_window){0, 0, desc.width, desc.height}, 1, &w->film, error));
    if (!w->device) TRY(device_open("cpu", link->desc.threads, &w->device, error));
    return w->device->kind->load(w->device, &(device_job){.staged = &w->staged, .film = w->film.pixels}, error);
}

/* Why a tile request is invalid, or NULL. */
static const char *fault_of(const original_work *w, const packet *p) {
    if (!w->scene) return "came before the scene";
    if (p->tile.start_x >= p->tile.end_x || p->tile.start_y >= p->tile.end_y) return "is empty";
    if (p->tile.end_x > w->film.frame_width || p->tile.end_y > w->film.frame_height) return "lies outside the picture";
    if ((p->tile.end_x - p->tile.start_x) * (p->tile.end_y - p->tile.start_y) > MAX_TILE_PIXELS) return "is too large";
    return p->tile.sample < RUTILE_MAX_SAMPLES ? NULL : "asks for a sample beyond the last";
}

/* Moves a pixel's single sample from the film to `to`, as big-endian floats. Premultiplied colour is already composited
 * over black, as the original expects. */
static void take_out_pixel(film *f, uint32_t pixel, uint8_t to[PIXEL_SIZE]) {
    size_t index = (size_t)pixel_y(pixel) * f->frame_width + pixel_x(pixel);
    f->counts[index] = 1;
    vec4 color = film_pixel(f, index);
    memset(f->pixels.sums + index * f->pixels.channels, 0, f->pixels.channels * sizeof *f->pixels.sums);
    const uint32_t words[] = {htonl(float_bits(color.x)), htonl(float_bits(color.y)), htonl(float_bits(color.z))};
    memcpy(to, words, sizeof words);
}

rutile_status original_answer_request(original_work *w, channel *link, const queued_packet *request, uint64_t *paths,
                                      rutile_error *error) {
    const packet *p = &request->packet;
    const char *fault = fault_of(w, p);
    *paths = 0;
    if (fault) {
        char warning[REASON_SIZE];
        snprintf(warning, sizeof warning, "tile %u %s, and is dropped", p->tile.id, fault);
        channel_warn(link, warning);
        return RUTILE_OK;
    }
    work_unit area = {p->tile.start_x, p->tile.start_y, .width = p->tile.end_x - p->tile.start_x,
                      .height = p->tile.end_y - p->tile.start_y};
    TRY(mask_unpack(area, NULL, 0, &w->pixels, error));
    pixel_work work = {w->pixels.items, (uint32_t)w->pixels.count, p->tile.sample, 1};
    TRY(w->device->kind->trace(w->device, work, &(trace_stats){0}, error));

    queued_packet *queued =
        queued_packet_create(&(packet){.id = PACKET_TILE, .tile = p->tile, .bulk_size = w->pixels.count * PIXEL_SIZE});
    if (!queued) return FAIL_MEMORY(error);
    for (size_t i = 0; i < w->pixels.count; i++)
        take_out_pixel(&w->film, work.pixels[i], queued->bulk + i * PIXEL_SIZE);
    queued->connection_id = request->connection_id;
    channel_send(link, queued);
    *paths = work.pixel_count;
    return RUTILE_OK;
}

void original_free(original_work *w) {
    if (w->device) w->device->kind->close(w->device);
    drop_scene(w);
    free(w->pixels.items);
    *w = (original_work){0};
}
