/* Things and the catcher's shadow are denoised apart, each as if it filled its pixels and went on a little beyond them.
 * They are then put together by the film's own coverage, so no edge gets a fringe. */
#include "finish/denoise.h"

#include "base/error.h"
#include "finish/oidn.h"
#include "kernel/math/vector.h"
#include "kernel/sample/hash.h"

#include <stdlib.h>
#include <string.h>

enum { SPREAD_PIXELS = 4 };

typedef struct layers {
    const film *film;
    float *images[3]; /* the colour, the albedo and the normal */
    uint8_t *ages;    /* 0 where a pixel is empty, 1 where it has a value of its own, and more as values spread */
} layers;

static void put(float *image, size_t index, vec3 value) { memcpy(image + 3 * index, &value, 3 * sizeof *image); }
static vec3 got(const float *image, size_t index) {
    return v3(image[3 * index], image[3 * index + 1], image[3 * index + 2]);
}

static void take_from_neighbours(const layers *l, int image_count, size_t x, size_t y, uint8_t age) {
    size_t width = l->film->pixels.window.width, height = l->film->pixels.window.height;
    vec3 sums[3] = {0};
    float count = 0;
    for (size_t row = y - (y > 0); row <= MIN(y + 1, height - 1); row++) {
        for (size_t near = row * width + x - (x > 0); near <= row * width + MIN(x + 1, width - 1); near++) {
            if (l->ages[near] != age) continue;
            count++;
            for (int i = 0; i < image_count; i++) sums[i] += got(l->images[i], near);
        }
    }
    for (int i = 0; i < image_count && count > 0; i++) put(l->images[i], y * width + x, sums[i] / count);
    if (count > 0) l->ages[y * width + x] = age + 1;
}

static void spread(const layers *l, int image_count) {
    size_t width = l->film->pixels.window.width;
    for (int age = 1; age <= SPREAD_PIXELS; age++)
        for (size_t i = 0; i < film_pixel_count(l->film); i++)
            if (l->ages[i] == 0) take_from_neighbours(l, image_count, i % width, i / width, (uint8_t)age);
}

/* The network takes noise that has been spread for detail. Copies of pixels from all around still look like noise. */
static void scatter(const layers *l) {
    enum { TRIES = 12, SPAN = 2 * SPREAD_PIXELS + 1 };
    size_t width = l->film->pixels.window.width, height = l->film->pixels.window.height;
    for (size_t i = 0; i < film_pixel_count(l->film); i++) {
        for (uint attempt = 0; attempt < TRIES && l->ages[i] == 0; attempt++) {
            uint bits = hash_pair(hash((uint)i), attempt);
            size_t x = i % width + bits % SPAN - SPREAD_PIXELS, y = i / width + bits / SPAN % SPAN - SPREAD_PIXELS;
            if (x >= width || y >= height || l->ages[y * width + x] != 1) continue;
            put(l->images[0], i, got(l->images[0], y * width + x));
            l->ages[i] = 2;
        }
    }
}

static rutile_status filter(const layers *l, bool has_noisy_albedo, uint32_t threads, rutile_error *error) {
    work_unit window = l->film->pixels.window;
    return oidn_filter(
        &(oidn_job){window.width, window.height, threads, l->images[0], l->images[1], l->images[2], has_noisy_albedo},
        error);
}

static rutile_status denoise_things(const layers *l, uint32_t threads, rutile_error *error) {
    for (size_t i = 0; i < film_pixel_count(l->film); i++) {
        pixel_parts parts = film_parts(l->film, i);
        l->ages[i] = parts.coverage > 0;
        if (parts.coverage == 0) continue;
        pixel_guides guides = film_guides(l->film, i);
        /* Spectral colours outside Rec. 709 have negative channels, which the denoiser does not take. */
        put(l->images[0], i, max3(parts.object / parts.coverage, splat3(0)));
        put(l->images[1], i, max3(min3(guides.albedo / parts.coverage, splat3(1)), splat3(0)));
        put(l->images[2], i, max3(min3(guides.normal / parts.coverage, splat3(1)), splat3(-1)));
    }
    spread(l, 3);
    return filter(l, true, threads, error);
}

/* As a white wall, without normals. A pixel that few samples saw it in takes its neighbours' shadow. */
static rutile_status denoise_shadow(const layers *l, uint32_t threads, rutile_error *error) {
    bool has_shadow = false;
    for (size_t i = 0; i < film_pixel_count(l->film); i++) {
        pixel_parts parts = film_parts(l->film, i);
        l->ages[i] = parts.catching > 0.5f;
        has_shadow |= parts.shadow > 0;
        put(l->images[0], i, 1 - parts.shadow);
    }
    if (!has_shadow) return RUTILE_OK;
    scatter(l);
    spread(l, 1);
    for (size_t i = 0; i < film_pixel_count(l->film); i++) put(l->images[1], i, 1);
    return filter(l, false, threads, error);
}

/* Where most pixels are partly covered, that is a blended material's noise and no edge. A neighbour that differs by
 * more than that noise shows something else, such as a stem behind the material. */
static void even_out_coverage(const film *f, size_t index, pixel_parts *parts) {
    enum { REACH = 2, DEVIATIONS = 3 };
    size_t width = f->pixels.window.width, height = f->pixels.window.height, x = index % width, y = index / width;
    if (parts->coverage == 0 || parts->coverage == 1) return;
    float count = 0, partial = 0, alike = 0, sum = 0;
    for (size_t row = y - MIN(y, REACH); row <= MIN(y + REACH, height - 1); row++) {
        for (size_t column = x - MIN(x, REACH); column <= MIN(x + REACH, width - 1); column++, count++) {
            float coverage = film_parts(f, row * width + column).coverage, mean = (coverage + parts->coverage) / 2;
            if (coverage == 0 || coverage == 1) continue;
            partial++;
            if (square(coverage - parts->coverage) * (float)f->counts[index] > square(DEVIATIONS) * mean * (1 - mean))
                continue;
            alike++;
            sum += coverage;
        }
    }
    if (partial < 0.75f * count) return;
    float even = sum / alike, rest = (1 - even) / (1 - parts->coverage);
    *parts = (pixel_parts){parts->object, parts->backdrop * rest, even, parts->catching * rest, parts->shadow};
}

/* The network leaves a ripple on open floor, which must stay wholly clear. */
#define SHADOW_RIPPLE 0.006f

static void put_together(const film *f, const float *things, const float *light, float *rgba) {
    for (size_t i = 0; i < film_pixel_count(f); i++) {
        pixel_parts parts = film_parts(f, i);
        even_out_coverage(f, i, &parts);
        parts.object = got(things, i) * parts.coverage;
        parts.shadow = saturate(1 - average(got(light, i)) / (1 - SHADOW_RIPPLE));
        vec4 pixel = film_composite(f, i, parts);
        memcpy(rgba + 4 * i, &pixel, sizeof pixel);
    }
}

static rutile_status denoise_layers(const layers *l, uint32_t threads, float *rgba, rutile_error *error) {
    TRY(denoise_things(l, threads, error));
    /* The shadow takes the guides' place, so the result is not touched while the network holds its memory. */
    TRY(denoise_shadow(&(layers){l->film, {l->images[1], l->images[2]}, l->ages}, threads, error));
    put_together(l->film, l->images[0], l->images[1], rgba);
    return RUTILE_OK;
}

rutile_status finish_denoise(const film *f, uint32_t threads, float **rgba, rutile_error *error) {
    size_t count = film_pixel_count(f);
    layers l = {.film = f, .ages = array_zeroed(count, 1)};
    size_t room = oidn_padded_pixel_count(f->pixels.window.width, f->pixels.window.height);
    for (int i = 0; i < 3; i++) l.images[i] = array_zeroed(room, 3 * sizeof(float));
    *rgba = array_zeroed(count, 4 * sizeof **rgba);
    rutile_status status = *rgba && l.ages && l.images[0] && l.images[1] && l.images[2]
                               ? denoise_layers(&l, threads, *rgba, error)
                               : FAIL_MEMORY(error);
    for (int i = 0; i < 3; i++) free(l.images[i]);
    free(l.ages);
    return status;
}
