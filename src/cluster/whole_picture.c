#include "cluster/whole_picture.h"

#include "base/error.h"
#include "base/os/clock.h"
#include "finish/oidn.h"
#include "finish/picture_denoise.h"
#include "render/tracing.h"
#include "settings/defaults.h"

#include <stdlib.h>
#include <string.h>

/* ---- Tracing ---- */

static rutile_status fill_film(device_group *group, picture_job job, rutile_picture *picture, rutile_error *error) {
    const picture_request *request = job.request;
    rutile_render_desc desc = default_render;
    desc.samples = request->samples;
    desc.min_samples = request->min_samples;
    desc.noise = request->noise;
    desc.growth = request->growth;
    desc.threads = group->threads;
    desc.progress = job.progress;
    desc.user = job.user;

    double start = seconds_now();
    TRY(film_create(job.staged, request->window, group->threads, &picture->film, error));
    device_job loaded = {job.staged, picture->film.pixels, request->pipeline,
                         .submission_limit = 1e-3 * request->max_submission_ms};
    TRY(device_group_load(group, &loaded, &picture->warnings, error));
    double built = seconds_now();
    scheduler s;
    rutile_status status = scheduler_open(&s, (scheduler_job){.desc = &desc, .film = &picture->film}, error);
    if (status == RUTILE_OK) status = trace_film(&s, group, NULL, NULL, picture, error);
    scheduler_close(&s);
    picture->stats.build_seconds = built - start;
    picture->stats.render_seconds = seconds_now() - built;
    return status;
}

static rutile_status hand_over(rutile_picture **picture, rutile_status status) {
    if (status == RUTILE_OK) return status;
    picture_destroy(*picture);
    *picture = NULL;
    return status;
}

rutile_status whole_picture_trace(device_group *group, picture_job job, rutile_picture **traced, rutile_error *error) {
    if (!(*traced = calloc(1, sizeof **traced))) return FAIL_MEMORY(error);
    rutile_status status = fill_film(group, job, *traced, error);
    if (status == RUTILE_OK && job.request->denoiser != 0 && job.request->denoiser == denoiser_fingerprint())
        status = picture_denoise(*traced, group->threads, error);
    return hand_over(traced, status);
}

/* ---- The packed result: a Zstandard frame for a result_header, and then one for each array ---- */

typedef struct result_header {
    uint64_t paths, rays, nonfinite, submissions, late_submissions;
    double longest_submission_ms, build_seconds, render_seconds, denoise_seconds;
    uint64_t is_denoised;
} result_header;

#define COPY_STATS(to, from)                                                                               \
    ((to).paths = (from).paths, (to).rays = (from).rays, (to).nonfinite = (from).nonfinite,                \
     (to).submissions = (from).submissions, (to).late_submissions = (from).late_submissions,               \
     (to).longest_submission_ms = (from).longest_submission_ms, (to).build_seconds = (from).build_seconds, \
     (to).render_seconds = (from).render_seconds, (to).denoise_seconds = (from).denoise_seconds)

typedef struct byte_range {
    void *bytes; /* NULL if the picture lacks this array */
    size_t size;
} byte_range;

enum { ARRAY_COUNT = 7, DENOISED_PIXEL_BYTES = sizeof(vec4) + 4 * sizeof(vec3) };

static void list_arrays(const rutile_picture *picture, byte_range arrays[ARRAY_COUNT]) {
    _Static_assert(sizeof(denoised_layers) == 5 * sizeof(void *), "list each denoised layer here");
    const film *f = &picture->film;
    size_t pixels = film_pixel_count(f);
    arrays[0] = (byte_range){f->pixels.sums, sums_size(f->pixels.window, f->pixels.channels)};
    arrays[1] = (byte_range){f->counts, pixels * sizeof *f->counts};
    arrays[2] = (byte_range){picture->denoised.rgba, pixels * sizeof(vec4)};
    arrays[3] = (byte_range){picture->denoised.shadow, pixels * sizeof(vec3)};
    arrays[4] = (byte_range){picture->denoised.glass, pixels * sizeof(vec3)};
    arrays[5] = (byte_range){picture->denoised.reflection_color, pixels * sizeof(vec3)};
    arrays[6] = (byte_range){picture->denoised.reflection_glass, pixels * sizeof(vec3)};
}

size_t whole_picture_max_size(rutile_window window, uint32_t channels) {
    enum { FRAME_OVERHEAD = 128 };
    size_t pixels = (size_t)window.width * window.height;
    size_t pixel_bytes = channels * sizeof(uint64_t) + sizeof(uint32_t) + DENOISED_PIXEL_BYTES;
    return ZSTD_compressBound(sizeof(result_header) + pixels * pixel_bytes) + (size_t)ARRAY_COUNT * FRAME_OVERHEAD;
}

static rutile_status pack(const rutile_picture *picture, bulk_bytes *packed, rutile_error *error) {
    result_header header = {.is_denoised = picture->denoised.rgba != NULL};
    COPY_STATS(header, picture->stats);
    byte_range arrays[ARRAY_COUNT];
    list_arrays(picture, arrays);
    ZSTD_CCtx *context = ZSTD_createCCtx();
    bool is_packed = context && sums_pack(context, &header, sizeof header, packed);
    for (int i = 0; i < ARRAY_COUNT && is_packed; i++)
        if (arrays[i].bytes) is_packed = bulk_append_frame(context, arrays[i].bytes, arrays[i].size, packed);
    ZSTD_freeCCtx(context);
    return is_packed ? RUTILE_OK : FAIL_MEMORY(error);
}

static bool fits_scene(const picture_request *request, const staged_scene *staged) {
    rutile_window window = request->window, frame = {0, 0, staged->job.frame_width, staged->frame_height};
    return window.width > 0 && window.height > 0 && window_holds(frame, window) && request->samples > 0 &&
           request->samples <= RUTILE_MAX_SAMPLES && (request->noise == 0 || request->min_samples > 0) &&
           request->pipeline <= RUTILE_PIPELINE_WAVEFRONT;
}

rutile_status whole_picture_answer(device *own, picture_job job, bulk_bytes *packed, uint64_t *paths,
                                   rutile_error *error) {
    if (!fits_scene(job.request, job.staged))
        return FAIL(error, RUTILE_NETWORK_FAILED, "the picture that was asked for does not fit its scene");
    device_group group = {.threads = own->threads, .count = 1, .members = {{.device = own}}};
    rutile_picture *picture;
    TRY(whole_picture_trace(&group, job, &picture, error));
    *paths = picture->stats.paths;
    rutile_status status = pack(picture, packed, error);
    picture_destroy(picture);
    return status;
}

/* Decompresses the first frame of the `*size` bytes at `*packed`, and steps past it. */
static bool take_frame(const uint8_t **packed, size_t *size, byte_range to) {
    size_t frame = ZSTD_findFrameCompressedSize(*packed, *size);
    if (ZSTD_isError(frame) || ZSTD_decompress(to.bytes, to.size, *packed, frame) != to.size) return false;
    *packed += frame;
    *size -= frame;
    return true;
}

static rutile_status unpack(picture_job job, const uint8_t *packed, size_t size, rutile_picture *picture,
                            rutile_error *error) {
    result_header header = {0};
    bool is_sound = take_frame(&packed, &size, (byte_range){&header, sizeof header});
    TRY(film_create(job.staged, job.request->window, 1, &picture->film, error));
    if (is_sound && header.is_denoised && job.request->denoiser != 0) {
        if (!denoised_layers_create(&picture->film, &picture->denoised)) return FAIL_MEMORY(error);
        picture->stats.denoiser = OIDN_NAME;
    }
    COPY_STATS(picture->stats, header);
    byte_range arrays[ARRAY_COUNT];
    list_arrays(picture, arrays);
    for (int i = 0; i < ARRAY_COUNT && is_sound; i++)
        if (arrays[i].bytes) is_sound = take_frame(&packed, &size, arrays[i]);
    return is_sound && size == 0 ? RUTILE_OK : FAIL(error, RUTILE_BAD_FILE, "it is damaged, or of the wrong size");
}

rutile_status whole_picture_unpack(picture_job job, const uint8_t *packed, size_t size, rutile_picture **traced,
                                   rutile_error *error) {
    if (!(*traced = calloc(1, sizeof **traced))) return FAIL_MEMORY(error);
    return hand_over(traced, unpack(job, packed, size, *traced, error));
}
