/* Denoises a film. The objects, the page behind their glass, the same two in a floor reflection, and the catcher's
 * shadow are denoised separately, each unpremultiplied and dilated past its edge. They are then multiplied by the
 * film's own coverage, so that edges get no fringe. */
#include "finish/denoise.h"

#include "base/error.h"
#include "base/parallel.h"
#include "finish/denoise_images.h"
#include "finish/oidn.h"

#include <stdlib.h>

typedef struct denoising {
    const film *film;
    denoise_images images; /* of the layer at hand */
    bool is_of_glass, is_of_reflection;
    rutile_window *busy;          /* for each row, the part that has something to denoise */
    const float *objects, *light; /* denoised */
    float *nearby_shadow;         /* the mean size of the noisy shadow around each pixel */
    denoised_layers result;
    const char *devices;
    denoise_haste haste;
} denoising;

static void mark_busy(rutile_window *row, uint32_t x) {
    if (row->width == 0) row->x = x;
    row->width = x + 1 - row->x;
}

/* Denoises the rectangle around all that is busy. */
static rutile_status filter(const denoising *d, bool has_noisy_albedo, rutile_error *error) {
    const denoise_images *images = &d->images;
    uint32_t left = images->width, right = 0, top = images->height, bottom = 0;
    for (uint32_t y = 0; y < images->height; y++) {
        if (d->busy[y].width == 0) continue;
        left = MIN(left, d->busy[y].x);
        right = MAX(right, d->busy[y].x + d->busy[y].width);
        top = MIN(top, y);
        bottom = y + 1;
    }
    if (right == 0) return RUTILE_OK;
    rutile_window busy = {left, top, right - left, bottom - top};
    return oidn_filter(&(oidn_job){images->width, images->height, images->threads, busy, images->planes[0],
                                   images->planes[1], images->planes[2], has_noisy_albedo, d->devices, d->haste},
                       error);
}

/* ---- Objects and glass ---- */

/* A pixel of the layer at hand, unpremultiplied. */
typedef struct layer_pixel {
    bool is_covered, has_glass;
    vec3 color;
    pixel_guides features;
} layer_pixel;

static layer_pixel read_layer_pixel(const denoising *d, size_t index) {
    pixel_parts parts = film_parts(d->film, index);
    pixel_reflection own = {parts.object, parts.glass, parts.coverage};
    pixel_reflection layer = d->is_of_reflection ? parts.reflection : own;
    if (layer.coverage == 0) return (layer_pixel){0};
    pixel_guides features = (d->is_of_reflection ? film_reflection_guides : film_guides)(d->film, index);
    float share = d->is_of_reflection ? 1 : layer.coverage;
    return (layer_pixel){true,
                         largest(layer.glass) > 0,
                         (d->is_of_glass ? layer.glass : layer.color) / layer.coverage,
                         {features.albedo / share, features.normal / share}};
}

static void read_object_row(void *context, size_t y) {
    const denoising *d = context;
    const denoise_images *images = &d->images;
    d->busy[y].width = 0;
    for (uint32_t x = 0; x < images->width; x++) {
        size_t i = y * images->width + x;
        layer_pixel pixel = read_layer_pixel(d, i);
        images->fill_steps[i] = pixel.is_covered;
        if (d->is_of_glass ? pixel.has_glass : pixel.is_covered) mark_busy(&d->busy[y], x);
        /* Spectral colours outside Rec. 709 have negative channels, which the denoiser does not take. */
        set_pixel(images->planes[0], i, max3(pixel.color, splat3(0)));
        set_pixel(images->planes[1], i, max3(min3(pixel.features.albedo, splat3(1)), splat3(0)));
        set_pixel(images->planes[2], i, max3(min3(pixel.features.normal, splat3(1)), splat3(-1)));
    }
}

/* Denoises the objects' own light, or else the page's light that comes through them, as the camera sees them or in
 * their reflection. The result is in the first plane, and is also copied to `copy` unless that is NULL. */
static rutile_status denoise_objects(denoising *d, bool of_glass, bool of_reflection, vec3 *copy, rutile_error *error) {
    d->is_of_glass = of_glass;
    d->is_of_reflection = of_reflection;
    parallel_for(d->images.threads, d->images.height, read_object_row, d);
    dilate(&d->images, 3);
    TRY(filter(d, true, error));
    for (size_t i = 0; copy && i < film_pixel_count(d->film); i++) copy[i] = get_pixel(d->images.planes[0], i);
    return RUTILE_OK;
}

/* ---- The catcher ---- */

/* A pixel that shows less of the catcher than this takes its neighbours' shadow. */
#define LEAST_CATCHING 0.1f

enum { NEARBY_PIXELS = 8 };

static void read_shadow_row(void *context, size_t y) {
    const denoising *d = context;
    const denoise_images *images = &d->images;
    d->busy[y].width = 0;
    for (uint32_t x = 0; x < images->width; x++) {
        size_t i = y * images->width + x;
        pixel_parts parts = film_parts(d->film, i);
        images->fill_steps[i] = parts.catching - parts.reflecting + largest(parts.glass) > LEAST_CATCHING;
        d->nearby_shadow[i] = largest(abs3(parts.shadow));
        if (d->nearby_shadow[i] > 0) mark_busy(&d->busy[y], x);
        set_pixel(images->planes[0], i, 1 - parts.shadow);
        set_pixel(images->planes[1], i, 1);
    }
}

/* Denoises the shadow as light on a white surface, without normals. */
static rutile_status denoise_shadow(denoising *d, rutile_error *error) {
    parallel_for(d->images.threads, d->images.height, read_shadow_row, d);
    if (!box_blur(&d->images, d->nearby_shadow, NEARBY_PIXELS)) return FAIL_MEMORY(error);
    dilate_randomly(&d->images);
    dilate(&d->images, 1);
    return filter(d, false, error);
}

static float chroma_of(vec3 color) { return largest(color) - smallest(color); }

/* The denoiser gives a grey shadow a faint colour. It may keep only as much as the noisy pixels nearby have. */
static vec3 without_invented_color(const film *f, size_t index, vec3 light) {
    size_t width = f->pixels.window.width, height = f->pixels.window.height, x = index % width, y = index / width;
    float most = 0, own = chroma_of(light);
    for (size_t row = y - (y > 0); row <= MIN(y + 1, height - 1) && most < own; row++)
        for (size_t column = x - (x > 0); column <= MIN(x + 1, width - 1) && most < own; column++)
            most = k_max(most, chroma_of(film_parts(f, row * width + column).shadow));
    return most < own ? lerp3(splat3(average(light)), light, most / own) : light;
}

/* The denoiser leaves a ripple of under 1% on open floor. A faint shadow is therefore limited by the noisy ones nearby.
 */
static vec3 denoised_shadow(const denoising *d, size_t index) {
    float most = 4 * d->nearby_shadow[index];
    if (most == 0) return 0;
    vec3 light = get_pixel(d->light, index);
    light = film_tints_page(d->film) ? without_invented_color(d->film, index, light) : k_min(average(light), 1);
    return most > 0.02f ? min3(1 - light, splat3(1)) : min3(max3(1 - light, splat3(-most)), splat3(most));
}

/* ---- The result ---- */

/* Averages noisy coverage. Where most nearby pixels are partly covered, the cause is stochastic alpha and not an edge.
 * A neighbour that differs by more than the expected noise shows another object, and is left out. */
static float smoothed_coverage(const film *f, size_t index, float own) {
    enum { RADIUS = 2, DEVIATIONS = 3 };
    size_t width = f->pixels.window.width, height = f->pixels.window.height, x = index % width, y = index / width;
    if (own == 0 || own == 1) return own;
    float count = 0, partial = 0, alike = 0, sum = 0;
    for (size_t row = y - MIN(y, RADIUS); row <= MIN(y + RADIUS, height - 1); row++) {
        for (size_t column = x - MIN(x, RADIUS); column <= MIN(x + RADIUS, width - 1); column++, count++) {
            float coverage = film_parts(f, row * width + column).coverage, mean = (coverage + own) / 2;
            if (coverage == 0 || coverage == 1) continue;
            partial++;
            if (square(coverage - own) * (float)f->counts[index] > square(DEVIATIONS) * mean * (1 - mean)) continue;
            alike++;
            sum += coverage;
        }
    }
    return partial < 0.75f * count ? own : sum / alike;
}

/* `result.glass` is not premultiplied until now. */
static void store_row(void *context, size_t y) {
    const denoising *d = context;
    vec3 *glass = d->result.glass;
    for (size_t i = y * d->images.width; i < (y + 1) * d->images.width; i++) {
        pixel_parts parts = film_parts(d->film, i);
        float coverage = smoothed_coverage(d->film, i, parts.coverage);
        d->result.rgba[i] = with_w(get_pixel(d->objects, i) * coverage, coverage);
        d->result.shadow[i] = denoised_shadow(d, i);
        if (glass) glass[i] = largest(parts.glass) > 0 ? glass[i] * coverage : splat3(0);
    }
}

static rutile_status denoise_layers(denoising d, rutile_error *error) {
    float **planes = d.images.planes;
    if (d.result.reflection_glass) TRY(denoise_objects(&d, true, true, d.result.reflection_glass, error));
    if (d.result.reflection_color) TRY(denoise_objects(&d, false, true, d.result.reflection_color, error));
    if (d.result.glass) TRY(denoise_objects(&d, true, false, d.result.glass, error));
    TRY(denoise_objects(&d, false, false, NULL, error));
    /* The shadow reuses the albedo and normal buffers, so that the result's memory is not touched while the denoiser
     * holds its own. */
    d.objects = planes[0];
    d.light = planes[0] = planes[1];
    planes[1] = planes[2];
    planes[2] = NULL;
    TRY(denoise_shadow(&d, error));
    parallel_for(d.images.threads, d.images.height, store_row, &d);
    return RUTILE_OK;
}

rutile_status finish_denoise(const film *f, uint32_t threads, const char *devices, denoise_haste haste,
                             denoised_layers *result, rutile_error *error) {
    size_t count = film_pixel_count(f);
    work_unit window = f->pixels.window;
    if (!denoised_layers_create(f, result)) return FAIL_MEMORY(error);
    denoising d = {f,
                   {window.width, window.height, threads, .fill_steps = array_zeroed(count, 1)},
                   .busy = array_zeroed(window.height, sizeof *d.busy),
                   .nearby_shadow = array_zeroed(count, sizeof(float)),
                   .result = *result,
                   .devices = devices,
                   .haste = haste};
    bool has_memory = d.images.fill_steps && d.busy && d.nearby_shadow;
    for (int i = 0; i < 3; i++) {
        d.images.planes[i] = array_zeroed(oidn_padded_pixel_count(window.width, window.height), 3 * sizeof(float));
        has_memory &= d.images.planes[i] != NULL;
    }
    rutile_status status = has_memory ? denoise_layers(d, error) : FAIL_MEMORY(error);
    for (int i = 0; i < 3; i++) free(d.images.planes[i]);
    free(d.images.fill_steps);
    free(d.busy);
    free(d.nearby_shadow);
    return status;
}
