/* The layout of a .film file: the magic, a version, the fields in the order of serialize_film, and the XXH3-64 of all
 * that. Numbers are little-endian, and nothing is padded. One set of functions both writes and reads, so the two cannot
 * disagree.
 *
 * Every version stays readable: a change takes a new version number, and leaves the code for older ones as it is. */
#include "render/film_file.h"

#include "base/error.h"
#include "base/file.h"
#include "kernel/channels.h"
#include "settings/defaults.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <xxhash.h>

enum { VERSION = 3, MAGIC_SIZE = sizeof FILM_MAGIC - 1, HEAD_SIZE = MAGIC_SIZE + 4, CHECKSUM_SIZE = 8 };

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied as they lie in memory");
_Static_assert(CHANNEL_COLOR == 0 && CHANNEL_MATTE == 3 && CHANNEL_UNSHADOWED == 4 && CHANNEL_SHADOWED == 5 &&
                   CHANNEL_DENOISE_FEATURES == 6 && CHANNEL_PROBE == 9 && CHANNEL_BACKDROP == 12 &&
                   BASIC_CHANNELS == 15 && TINT_GLASS == TINT_RED_AND_BLUE + 4 && TINT_CHANNELS == 7 &&
                   (int)TINT_GLASS_STEPS == 1 << 20 && (int)DENOISE_FEATURE_STEPS == 1022,
               "these are the stored channels: other ones need a new version, and old films converted when read");
_Static_assert(REFLECTION_GLASS == REFLECTION_COLOR + 3 && REFLECTION_COUNTS == 6 && REFLECTION_COVERAGE == 7 &&
                   REFLECTION_DENOISE_FEATURES == 8 && REFLECTION_CHANNELS == 11 &&
                   (int)REFLECTION_WEIGHT_STEPS == 4095,
               "and so are these");

/* Writes or reads fields in order. After a failure, further calls do nothing. */
typedef struct serializer {
    film_bytes *out; /* NULL when reading */
    byte_span in;    /* the bytes not yet read */
    uint32_t version;
    const char *problem;
    bool lacks_memory;
} serializer;

static bool has_failed(const serializer *s) { return s->problem || s->lacks_memory; }

static void require(serializer *s, bool holds, const char *problem) {
    if (!s->out && !holds && !has_failed(s)) s->problem = problem;
}

static void serialize_bytes(serializer *s, void *bytes, size_t size) {
    require(s, size <= s->in.size, "it ends too soon");
    if (s->out && !ARRAY_RESERVE(*s->out, size + CHECKSUM_SIZE)) s->lacks_memory = true;
    if (has_failed(s) || size == 0) return;
    if (s->out) {
        memcpy(s->out->items + s->out->count, bytes, size);
        s->out->count += size;
    } else {
        memcpy(bytes, s->in.bytes, size);
        s->in = (byte_span){s->in.bytes + size, s->in.size - size};
    }
}

static void serialize_u32(serializer *s, uint32_t *value) { serialize_bytes(s, value, 4); }
static void serialize_u64(serializer *s, uint64_t *value) { serialize_bytes(s, value, 8); }
static void serialize_floats(serializer *s, float *values, size_t count) { serialize_bytes(s, values, 4 * count); }

static void serialize_bool(serializer *s, bool *value) {
    uint8_t byte = *value;
    serialize_bytes(s, &byte, 1);
    *value = byte != 0;
}

/* Returns `items` when writing. When reading, returns a new array, if the file is long enough to hold it. */
static void *serialize_array(serializer *s, void *items, size_t count, size_t item_size) {
    require(s, count <= s->in.size / item_size, "it ends too soon");
    if (has_failed(s)) return items;
    if (!s->out) items = array_zeroed(count, item_size);
    if (!s->out && !items)
        s->lacks_memory = true;
    else
        serialize_bytes(s, items, count * item_size);
    return items;
}

/* Writes or reads the length of a list whose items each take at least `least_bytes` in the file. Returns the items;
 * when reading, they are newly allocated and zeroed. */
static void *serialize_list(serializer *s, void *items, size_t *count, size_t item_size, size_t least_bytes) {
    uint32_t stored = (uint32_t)*count;
    serialize_u32(s, &stored);
    require(s, stored <= s->in.size / least_bytes, "it ends too soon");
    if (s->out || has_failed(s)) return items;
    items = array_zeroed(stored, item_size);
    s->lacks_memory = !items;
    *count = items ? stored : 0;
    return items;
}

enum { WINDOW_BYTES = 16, UNIT_BYTES = 24 };

static void serialize_window(serializer *s, rutile_window *w) {
    serialize_u32(s, &w->x);
    serialize_u32(s, &w->y);
    serialize_u32(s, &w->width);
    serialize_u32(s, &w->height);
}

static void serialize_rectangle(serializer *s, work_unit *unit) {
    rutile_window w = {unit->x, unit->y, unit->width, unit->height};
    serialize_window(s, &w);
    if (!s->out) *unit = area_of_window(w);
}

static void serialize_outline(serializer *s, rutile_outline *outline) {
    serialize_bool(s, &outline->enabled);
    serialize_floats(s, &outline->thickness, 1);
    serialize_floats(s, outline->color, 3);
    serialize_floats(s, &outline->alpha, 1);
    serialize_floats(s, &outline->crease_angle, 1);
    serialize_bool(s, &outline->external_contour);
    serialize_bool(s, &outline->silhouette);
    serialize_bool(s, &outline->contour);
    serialize_bool(s, &outline->border);
    serialize_bool(s, &outline->crease);
}

static void serialize_finish(serializer *s, rutile_finish_desc *finish) {
    uint32_t view = finish->view;
    serialize_u32(s, &view);
    finish->view = (rutile_view)view;
    serialize_floats(s, &finish->exposure, 1);
    serialize_floats(s, &finish->white_balance, 1);
    serialize_u32(s, &finish->bits);
    if (s->version < 3 && finish->bits == 8) finish->bits = 0; /* 8 was the default, and only a PNG had a choice */
    serialize_bool(s, &finish->dither);
    serialize_bool(s, &finish->has_background);
    serialize_floats(s, finish->background, 3);
    serialize_outline(s, &finish->outline);
    if (s->version < 3) return;
    serialize_u32(s, &finish->compression);
    serialize_floats(s, &finish->shadow, 1);
    serialize_floats(s, &finish->bloom, 1);
    serialize_floats(s, &finish->glints, 1);
    serialize_u32(s, &finish->glint_points);
    serialize_floats(s, &finish->glint_angle, 1);
    serialize_floats(s, &finish->contrast, 1);
    serialize_floats(s, &finish->saturation, 1);
    require(s, finish->shadow >= 0 && finish->shadow <= MAX_FINISH_STRENGTH, "its shadow's strength is out of range");
}

static void serialize_exposure(serializer *s, film_exposure *exposure) {
    uint32_t outputs = exposure->outputs;
    serialize_bool(s, &exposure->has_reading);
    serialize_floats(s, &exposure->stops, 1);
    serialize_u32(s, &outputs);
    require(s, fabsf(exposure->stops) <= MAX_STOPS && outputs <= METERED_ALL, "its meter's reading is out of range");
    exposure->outputs = (metered_outputs)outputs;
}

static void serialize_calibration(serializer *s, studio_calibration *calibration) {
    serialize_bool(s, &calibration->is_set);
    serialize_floats(s, &calibration->gain, 1);
    serialize_floats(s, &calibration->specular, 1);
    require(
        s, calibration->gain >= 0 && calibration->gain <= 2 && calibration->specular >= 0 && calibration->specular <= 1,
        "its studio's calibration is out of range");
}

static void serialize_header(serializer *s, film_header *header) {
    serialize_bytes(s, header->kernel_id, KERNEL_ID_SIZE);
    require(s, header->kernel_id[KERNEL_ID_SIZE - 1] == 0, "its kernel id has no end");
    require(s, has_failed(s) || strspn(header->kernel_id, "0123456789abcdef") == strlen(header->kernel_id),
            "its kernel id is not hexadecimal");
    serialize_u64(s, &header->job);
    serialize_window(s, &header->window);
    serialize_u32(s, &header->shard.index);
    serialize_u32(s, &header->shard.count);
    require(s, header->window.width > 0 && header->window.height > 0, "its window is empty");
    require(s, header->shard.index < MAX(header->shard.count, 1) && header->shard.count <= header->window.height,
            "there is no such shard");
    serialize_u32(s, &header->samples);
    serialize_u32(s, &header->min_samples);
    serialize_floats(s, &header->noise, 1);
    serialize_u64(s, &header->triangles);
    serialize_bool(s, &header->is_finished);
    serialize_bool(s, &header->is_spectral);
    serialize_bool(s, &header->wants_denoising);
    serialize_finish(s, &header->finish);
    if (s->version >= 2) serialize_exposure(s, &header->exposure);
    if (s->version >= 3) serialize_calibration(s, &header->calibration);
}

static void serialize_pixels(serializer *s, const film_header *header, film *f) {
    serialize_u32(s, &f->frame_width);
    serialize_u32(s, &f->frame_height);
    serialize_rectangle(s, &f->pixels.window);
    serialize_u32(s, &f->pixels.channels);
    serialize_floats(s, &f->scale, 1);
    serialize_bool(s, &f->is_transparent);
    serialize_bool(s, &f->fades_shadow);
    rutile_window frame = {0, 0, f->frame_width, f->frame_height};
    require(s, MAX(frame.width, frame.height) <= RUTILE_MAX_SIDE && frame.width * frame.height <= RUTILE_MAX_PIXELS,
            "its size is beyond the limit");
    require(s, window_holds(frame, header->window) && window_holds(frame, film_window(f)),
            "its window reaches outside its frame");
    require(s, window_holds(film_window(f), film_header_band(header)), "its pixels do not cover its window");
    require(s, f->pixels.channels >= CHANNEL_MATTE && film_basic_channels(f) <= BASIC_CHANNELS,
            "its channels are unknown");
    require(s, isnormal(f->scale) && f->scale > 0, "its scale is not a positive number");
    f->counts = serialize_array(s, f->counts, film_pixel_count(f), 4);
    f->pixels.sums = serialize_array(s, f->pixels.sums, film_pixel_count(f) * f->pixels.channels, 8);
}

static void serialize_overlays(serializer *s, rutile_window picture, raster_list *overlays) {
    overlays->items = serialize_list(s, overlays->items, &overlays->count, sizeof(raster), WINDOW_BYTES);
    for (size_t i = 0; i < overlays->count; i++) {
        raster *own = &overlays->items[i];
        serialize_window(s, &own->window);
        require(s, window_holds((rutile_window){0, 0, picture.width, picture.height}, own->window),
                "an overlay reaches outside the picture");
        float *rgba = serialize_array(s, own->rgba, (size_t)own->window.width * own->window.height, 16);
        if (!s->out) own->rgba = rgba;
    }
}

static void serialize_mean_normals(serializer *s, film *f) {
    bool is_there = f->mean_normals != NULL;
    serialize_bool(s, &is_there);
    if (is_there) f->mean_normals = serialize_array(s, f->mean_normals, film_pixel_count(f), 12);
}

static void serialize_backplate(serializer *s, rutile_window picture, backplate *plate) {
    bool is_there = plate->rgb != NULL;
    serialize_bool(s, &is_there);
    if (!is_there) return;
    *plate = (backplate){picture.width, picture.height, plate->rgb};
    plate->rgb = serialize_array(s, plate->rgb, backplate_bytes(plate), 1);
}

static void serialize_lut_table(serializer *s, bool is_3d, lut_table *table) {
    serialize_u32(s, &table->size);
    if (table->size == 0) return;
    serialize_floats(s, table->least, 3);
    serialize_floats(s, table->most, 3);
    require(s, table->size >= MIN_LUT_SIZE && table->size <= (is_3d ? MAX_LUT_3D_SIZE : MAX_LUT_1D_SIZE),
            "its LUT's size is out of range");
    require(s, lut_has_valid_domain(table), "its LUT's domain is out of range");
    size_t count = lut_entry_count(table, is_3d);
    table->rgb = serialize_array(s, table->rgb, count, 3 * sizeof *table->rgb);
    for (size_t i = 0; !s->out && !has_failed(s) && i < 3 * count; i++)
        require(s, fabsf(table->rgb[i]) <= MAX_LUT_NUMBER, "its LUT has a number that is out of range");
}

/* A film holds the files' contents and not their paths, so that it opens anywhere and can name no other file. */
static void serialize_files(serializer *s, rutile_window picture, finish_files *files) {
    serialize_backplate(s, picture, &files->backplate);
    serialize_lut_table(s, false, &files->lut.curves);
    serialize_lut_table(s, true, &files->lut.cube);
    if (s->out) return;
    if (files->backplate.rgb) s->lacks_memory |= !(files->backplate_name = strdup("(the film's backplate)"));
    if (color_lut_exists(&files->lut)) s->lacks_memory |= !(files->lut_name = strdup("(the film's LUT)"));
}

static void serialize_resume_state(serializer *s, resume_state *resume) {
    serialize_bool(s, &resume->is_probing);
    serialize_u32(s, &resume->round_start);
    serialize_u32(s, &resume->pass_start);
    serialize_u32(s, &resume->pass_end);
    serialize_u32(s, &resume->next_row);
    resume->missing.items =
        serialize_list(s, resume->missing.items, &resume->missing.count, sizeof(work_unit), UNIT_BYTES);
    for (size_t i = 0; i < resume->missing.count; i++) {
        serialize_rectangle(s, &resume->missing.items[i]);
        serialize_u32(s, &resume->missing.items[i].first_sample);
        serialize_u32(s, &resume->missing.items[i].sample_count);
    }
}

static void serialize_adaptive(serializer *s, size_t pixels, adaptive_state *state) {
    bool is_there = state->running != NULL;
    serialize_bool(s, &is_there);
    if (!is_there) return;
    serialize_u32(s, &state->last_test_samples);
    state->means = serialize_array(s, state->means, pixels, 16);
    state->noisy = serialize_array(s, state->noisy, pixels, 1);
    state->running = serialize_array(s, state->running, pixels, 1);
}

static void serialize_film(serializer *s, stored_film *stored) {
    serialize_header(s, &stored->header);
    serialize_pixels(s, &stored->header, &stored->film);
    serialize_overlays(s, stored->header.window, &stored->overlays);
    if (s->version >= 3) serialize_files(s, stored->header.window, &stored->files);
    serialize_bool(s, &stored->is_checkpoint);
    if (!stored->is_checkpoint && s->version >= 3) serialize_mean_normals(s, &stored->film);
    if (!stored->is_checkpoint) return;
    serialize_resume_state(s, &stored->resume);
    serialize_adaptive(s, film_pixel_count(&stored->film), &stored->adaptive);
}

rutile_status film_file_encode(const stored_film *stored, film_bytes *bytes, rutile_error *error) {
    serializer s = {.out = bytes, .version = VERSION};
    stored_film own = *stored;
    bytes->count = 0;
    serialize_bytes(&s, FILM_MAGIC, MAGIC_SIZE);
    serialize_u32(&s, &(uint32_t){VERSION});
    serialize_film(&s, &own);
    return s.lacks_memory ? FAIL_MEMORY(error) : RUTILE_OK;
}

/* Appends the checksum, and returns the size of the file. */
static size_t add_checksum(film_bytes *bytes) {
    uint64_t checksum = XXH3_64bits(bytes->items, bytes->count);
    memcpy(bytes->items + bytes->count, &checksum, CHECKSUM_SIZE); /* serialize_bytes left room */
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
    serializer s = {.in = {file.bytes + HEAD_SIZE, file.size - HEAD_SIZE - CHECKSUM_SIZE}, .version = version};
    serialize_film(&s, stored);
    require(&s, s.in.size == 0, "it goes on after its end");
    if (s.lacks_memory) return FAIL_MEMORY(error);
    return s.problem ? FAIL(error, RUTILE_BAD_FILE, "byte %td: %s", s.in.bytes - file.bytes, s.problem) : RUTILE_OK;
}

rutile_status film_file_read(const char *path, stored_film *stored, rutile_error *error) {
    *stored = (stored_film){.header.finish = default_finish};
    byte_span file;
    TRY(file_read(path, &file, error));
    rutile_status status = error_at(error, decode(file, stored, error), "%s", path);
    file_free(&file);
    return status;
}

void stored_film_free(stored_film *stored) {
    film_free(&stored->film);
    rasters_free(&stored->overlays);
    finish_files_free(&stored->files);
    free(stored->resume.missing.items);
    adaptive_free(&stored->adaptive);
    *stored = (stored_film){0};
}
