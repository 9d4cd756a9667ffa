/* A file is the magic, a version, the fields in the order of pass_film, and the XXH3-64 of all that. Numbers are
 * little-endian, and nothing is padded. One set of functions both writes and reads, so the two cannot disagree.
 *
 * Every version stays readable: a change takes a new number, and leaves the passing of older ones as it is. */
#include "render/film_file.h"

#include "base/error.h"
#include "base/file.h"
#include "kernel/channels.h"
#include "settings/defaults.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { VERSION = 2, MAGIC_SIZE = sizeof FILM_MAGIC - 1, HEAD_SIZE = MAGIC_SIZE + 4, CHECKSUM_SIZE = 8 };

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied as they lie in memory");
_Static_assert(CHANNEL_COLOR == 0 && CHANNEL_MATTE == 3 && CHANNEL_UNSHADOWED == 4 && CHANNEL_SHADOWED == 5 &&
                   CHANNEL_DENOISE_FEATURES == 6 && CHANNEL_PROBE == 9 && CHANNEL_BACKDROP == 12 &&
                   ALL_CHANNELS == 15 && (int)DENOISE_FEATURE_STEPS == 1022,
               "these are version 1's channels: other ones need a new version, and old films converted when read");

/* After a failure it passes nothing more. */
typedef struct passage {
    film_bytes *out; /* NULL when reading */
    byte_span in;    /* what is left */
    uint32_t version;
    const char *flaw;
    bool lacks_memory;
} passage;

static bool has_failed(const passage *p) { return p->flaw || p->lacks_memory; }

static void require(passage *p, bool holds, const char *flaw) {
    if (!p->out && !holds && !has_failed(p)) p->flaw = flaw;
}

static void pass_bytes(passage *p, void *bytes, size_t size) {
    require(p, size <= p->in.size, "it ends too soon");
    if (p->out && !ARRAY_RESERVE(*p->out, size + CHECKSUM_SIZE)) p->lacks_memory = true;
    if (has_failed(p) || size == 0) return;
    if (p->out) {
        memcpy(p->out->items + p->out->count, bytes, size);
        p->out->count += size;
    } else {
        memcpy(bytes, p->in.bytes, size);
        p->in = (byte_span){p->in.bytes + size, p->in.size - size};
    }
}

static void pass_u32(passage *p, uint32_t *value) { pass_bytes(p, value, 4); }
static void pass_u64(passage *p, uint64_t *value) { pass_bytes(p, value, 8); }
static void pass_floats(passage *p, float *values, size_t count) { pass_bytes(p, values, 4 * count); }

static void pass_bool(passage *p, bool *value) {
    uint8_t byte = *value;
    pass_bytes(p, &byte, 1);
    *value = byte != 0;
}

/* Gives `items`, or when reading new ones, if the file has the bytes for them. */
static void *pass_array(passage *p, void *items, size_t count, size_t item_size) {
    require(p, count <= p->in.size / item_size, "it ends too soon");
    if (has_failed(p)) return items;
    if (!p->out) items = array_zeroed(count, item_size);
    if (!p->out && !items)
        p->lacks_memory = true;
    else
        pass_bytes(p, items, count * item_size);
    return items;
}

/* The count of a list whose items take at least so many bytes each. Gives the items, which reading leaves zeroed. */
static void *pass_list(passage *p, void *items, size_t *count, size_t item_size, size_t least_bytes) {
    uint32_t stored = (uint32_t)*count;
    pass_u32(p, &stored);
    require(p, stored <= p->in.size / least_bytes, "it ends too soon");
    if (p->out || has_failed(p)) return items;
    items = array_zeroed(stored, item_size);
    p->lacks_memory = !items;
    *count = items ? stored : 0;
    return items;
}

enum { WINDOW_BYTES = 16, UNIT_BYTES = 24 };

static void pass_window(passage *p, rutile_window *w) {
    pass_u32(p, &w->x);
    pass_u32(p, &w->y);
    pass_u32(p, &w->width);
    pass_u32(p, &w->height);
}

static void pass_rectangle(passage *p, work_unit *unit) {
    rutile_window w = {unit->x, unit->y, unit->width, unit->height};
    pass_window(p, &w);
    if (!p->out) *unit = (work_unit){w.x, w.y, w.width, w.height, 0, 0};
}

static void pass_outline(passage *p, rutile_outline *outline) {
    pass_bool(p, &outline->enabled);
    pass_floats(p, &outline->thickness, 1);
    pass_floats(p, outline->color, 3);
    pass_floats(p, &outline->alpha, 1);
    pass_floats(p, &outline->crease_angle, 1);
    pass_bool(p, &outline->external_contour);
    pass_bool(p, &outline->silhouette);
    pass_bool(p, &outline->contour);
    pass_bool(p, &outline->border);
    pass_bool(p, &outline->crease);
}

static void pass_finish(passage *p, rutile_finish_desc *finish) {
    uint32_t view = finish->view;
    pass_u32(p, &view);
    finish->view = (rutile_view)view;
    pass_floats(p, &finish->exposure, 1);
    pass_floats(p, &finish->white_balance, 1);
    pass_u32(p, &finish->bits);
    pass_bool(p, &finish->dither);
    pass_bool(p, &finish->has_background);
    pass_floats(p, finish->background, 3);
    pass_outline(p, &finish->outline);
}

static void pass_exposure(passage *p, film_exposure *exposure) {
    uint32_t outputs = exposure->outputs;
    pass_bool(p, &exposure->has_reading);
    pass_floats(p, &exposure->stops, 1);
    pass_u32(p, &outputs);
    require(p, fabsf(exposure->stops) <= MAX_STOPS && outputs <= METERED_ALL, "its meter's reading is out of range");
    exposure->outputs = (metered_outputs)outputs;
}

static void pass_header(passage *p, film_header *label) {
    pass_bytes(p, label->kernel_id, KERNEL_ID_SIZE);
    require(p, label->kernel_id[KERNEL_ID_SIZE - 1] == 0, "its kernel id has no end");
    require(p, has_failed(p) || strspn(label->kernel_id, "0123456789abcdef") == strlen(label->kernel_id),
            "its kernel id is not hexadecimal");
    pass_u64(p, &label->job);
    pass_window(p, &label->window);
    pass_u32(p, &label->shard.index);
    pass_u32(p, &label->shard.count);
    require(p, label->window.width > 0 && label->window.height > 0, "its window is empty");
    require(p, label->shard.index < MAX(label->shard.count, 1) && label->shard.count <= label->window.height,
            "there is no such shard");
    pass_u32(p, &label->samples);
    pass_u32(p, &label->min_samples);
    pass_floats(p, &label->noise, 1);
    pass_u64(p, &label->triangles);
    pass_bool(p, &label->is_finished);
    pass_bool(p, &label->is_spectral);
    pass_bool(p, &label->wants_denoising);
    pass_finish(p, &label->finish);
    if (p->version >= 2) pass_exposure(p, &label->exposure);
}

static void pass_pixels(passage *p, const film_header *label, film *f) {
    pass_u32(p, &f->frame_width);
    pass_u32(p, &f->frame_height);
    pass_rectangle(p, &f->pixels.window);
    pass_u32(p, &f->pixels.channels);
    pass_floats(p, &f->scale, 1);
    pass_bool(p, &f->is_transparent);
    pass_bool(p, &f->fades_shadow);
    rutile_window frame = {0, 0, f->frame_width, f->frame_height};
    require(p, MAX(frame.width, frame.height) <= RUTILE_MAX_SIDE && frame.width * frame.height <= RUTILE_MAX_PIXELS,
            "its size is beyond the limit");
    require(p, window_holds(frame, label->window) && window_holds(frame, film_window(f)),
            "its window reaches outside its frame");
    require(p, window_holds(film_window(f), film_header_band(label)), "its pixels do not cover its window");
    require(p, f->pixels.channels >= CHANNEL_MATTE && f->pixels.channels <= ALL_CHANNELS, "its channels are unknown");
    require(p, isnormal(f->scale) && f->scale > 0, "its scale is not a positive number");
    f->counts = pass_array(p, f->counts, film_pixel_count(f), 4);
    f->pixels.sums = pass_array(p, f->pixels.sums, film_pixel_count(f) * f->pixels.channels, 8);
}

static void pass_overlays(passage *p, rutile_window picture, raster_list *overlays) {
    overlays->items = pass_list(p, overlays->items, &overlays->count, sizeof(raster), WINDOW_BYTES);
    for (size_t i = 0; i < overlays->count; i++) {
        raster *own = &overlays->items[i];
        pass_window(p, &own->window);
        require(p, window_holds((rutile_window){0, 0, picture.width, picture.height}, own->window),
                "an overlay reaches outside the picture");
        float *rgba = pass_array(p, own->rgba, (size_t)own->window.width * own->window.height, 16);
        if (!p->out) own->rgba = rgba;
    }
}

static void pass_resume_state(passage *p, resume_state *mark) {
    pass_bool(p, &mark->is_probing);
    pass_u32(p, &mark->round_start);
    pass_u32(p, &mark->pass_start);
    pass_u32(p, &mark->pass_end);
    pass_u32(p, &mark->next_row);
    mark->owed.items = pass_list(p, mark->owed.items, &mark->owed.count, sizeof(work_unit), UNIT_BYTES);
    for (size_t i = 0; i < mark->owed.count; i++) {
        pass_rectangle(p, &mark->owed.items[i]);
        pass_u32(p, &mark->owed.items[i].first_sample);
        pass_u32(p, &mark->owed.items[i].sample_count);
    }
}

static void pass_adaptive(passage *p, size_t pixels, adaptive_state *state) {
    bool is_there = state->running != NULL;
    pass_bool(p, &is_there);
    if (!is_there) return;
    pass_u32(p, &state->judged_at);
    state->means = pass_array(p, state->means, pixels, 16);
    state->noisy = pass_array(p, state->noisy, pixels, 1);
    state->running = pass_array(p, state->running, pixels, 1);
}

static void pass_film(passage *p, stored_film *stored) {
    pass_header(p, &stored->label);
    pass_pixels(p, &stored->label, &stored->film);
    pass_overlays(p, stored->label.window, &stored->overlays);
    pass_bool(p, &stored->is_checkpoint);
    if (!stored->is_checkpoint) return;
    pass_resume_state(p, &stored->mark);
    pass_adaptive(p, film_pixel_count(&stored->film), &stored->adaptive);
}

rutile_status film_file_encode(const stored_film *stored, film_bytes *bytes, rutile_error *error) {
    passage p = {.out = bytes, .version = VERSION};
    stored_film own = *stored;
    bytes->count = 0;
    pass_bytes(&p, FILM_MAGIC, MAGIC_SIZE);
    pass_u32(&p, &(uint32_t){VERSION});
    pass_film(&p, &own);
    return p.lacks_memory ? FAIL_MEMORY(error) : RUTILE_OK;
}

/* Gives the size of the file. */
static size_t add_checksum(film_bytes *bytes) {
    uint64_t checksum = XXH3_64bits(bytes->items, bytes->count);
    memcpy(bytes->items + bytes->count, &checksum, CHECKSUM_SIZE); /* pass_bytes left room */
    return bytes->count + CHECKSUM_SIZE;
}

rutile_status film_file_save(film_bytes *bytes, const char *path, rutile_error *error) {
    return file_replace_durably(path, bytes->items, add_checksum(bytes), error);
}

rutile_status film_file_save_locked(film_bytes *bytes, const char *path, file_lock *lock, rutile_error *error) {
    return file_replace_locked(path, bytes->items, add_checksum(bytes), lock, error);
}

static rutile_status decode(byte_span file, stored_film *stored, rutile_error *error) {
    if (file.size < HEAD_SIZE + CHECKSUM_SIZE || memcmp(file.bytes, FILM_MAGIC, MAGIC_SIZE) != 0)
        return FAIL(error, RUTILE_BAD_FILE, "is not a film");
    uint32_t version;
    uint64_t checksum;
    memcpy(&version, file.bytes + MAGIC_SIZE, sizeof version);
    memcpy(&checksum, file.bytes + file.size - CHECKSUM_SIZE, CHECKSUM_SIZE);
    if (version == 0 || version > VERSION)
        return FAIL(error, RUTILE_BAD_FILE, "is a film of version %u, and this release reads up to version %d", version,
                    VERSION);
    if (checksum != XXH3_64bits(file.bytes, file.size - CHECKSUM_SIZE))
        return FAIL(error, RUTILE_BAD_FILE, "is damaged or cut short: its checksum is wrong");
    passage p = {.in = {file.bytes + HEAD_SIZE, file.size - HEAD_SIZE - CHECKSUM_SIZE}, .version = version};
    pass_film(&p, stored);
    require(&p, p.in.size == 0, "it goes on after its end");
    if (p.lacks_memory) return FAIL_MEMORY(error);
    return p.flaw ? FAIL(error, RUTILE_BAD_FILE, "byte %td: %s", p.in.bytes - file.bytes, p.flaw) : RUTILE_OK;
}

rutile_status film_file_read(const char *path, stored_film *stored, rutile_error *error) {
    *stored = (stored_film){.label.finish = default_finish};
    byte_span file;
    TRY(file_map(path, &file, error));
    rutile_status status = error_at(error, decode(file, stored, error), "%s", path);
    file_unmap(&file);
    return status;
}

void stored_film_free(stored_film *stored) {
    film_free(&stored->film);
    rasters_free(&stored->overlays);
    free(stored->mark.owed.items);
    adaptive_free(&stored->adaptive);
    *stored = (stored_film){0};
}
