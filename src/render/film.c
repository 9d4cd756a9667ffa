/* Allocating a film, resolving its sums into pixels and AOVs, and hashing it. */
#include "render/film.h"

#include "base/error.h"
#include "base/parallel.h"
#include "kernel/channels.h"
#include "kernel/math/vector.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The automatic catcher's shadow fades out over SHADOW_FADE of the frame's shorter side. Shadow fainter than
 * SHADOW_HAZE fades out further from the edge. */
#define SHADOW_FADE 0.16f
#define SHADOW_HAZE 0.12f

rutile_status film_create(const staged_scene *staged, rutile_window window, uint32_t threads, film *created,
                          rutile_error *error) {
    *created = (film){.pixels = {area_of_window(window), staged->job.film_channels, NULL},
                      .scale = staged->job.film_scale,
                      .light_level = staged->job.light_level,
                      .frame_width = staged->job.frame_width,
                      .frame_height = staged->frame_height,
                      .is_transparent = staged->job.is_transparent,
                      .fades_shadow = staged->fades_shadow};
    created->pixels.sums =
        zeroed_in_parallel(threads, created->pixels.channels * film_pixel_count(created), sizeof *created->pixels.sums);
    created->counts = zeroed_in_parallel(threads, film_pixel_count(created), sizeof *created->counts);
    return created->pixels.sums && created->counts ? RUTILE_OK : FAIL_MEMORY(error);
}

void film_free(film *f) {
    free(f->pixels.sums);
    free(f->counts);
    *f = (film){0};
}

void film_crop(film *f, rutile_window window) {
    work_unit own = f->pixels.window;
    size_t channels = f->pixels.channels;
    if (window.width == own.width && window.height == own.height) return;
    for (size_t y = 0; y < window.height; y++) {
        size_t from = (y + window.y - own.y) * own.width + window.x - own.x, to = y * window.width;
        memmove(f->pixels.sums + to * channels, f->pixels.sums + from * channels,
                window.width * channels * sizeof *f->pixels.sums);
        memmove(f->counts + to, f->counts + from, window.width * sizeof *f->counts);
    }
    f->pixels.window = area_of_window(window);
}

/* 0 for a channel that the film lacks. */
static uint64_t sum_at(const film *f, size_t index, uint channel) {
    return channel < f->pixels.channels ? f->pixels.sums[index * f->pixels.channels + channel] : 0;
}

pixel_parts film_parts(const film *f, size_t index) {
    pixel_parts parts = {0};
    double count = f->counts[index];
    if (count == 0) return parts;
    for (uint i = 0; i < 3; i++) {
        parts.object[i] = (float)((double)(int64_t)sum_at(f, index, CHANNEL_COLOR + i) / (f->scale * count));
        parts.backdrop[i] = (float)((double)sum_at(f, index, CHANNEL_BACKDROP + i) / (f->scale * count));
    }
    uint64_t matte = sum_at(f, index, CHANNEL_MATTE), open = sum_at(f, index, CHANNEL_UNSHADOWED);
    parts.catching = (float)((uint32_t)(matte >> 32) / count);
    parts.coverage = (float)((count - (uint32_t)matte - (uint32_t)(matte >> 32)) / count);
    /* A ratio of sums, so it is exactly 0 where nothing blocks the light. */
    if (open > 0) parts.shadow = (float)MIN((double)sum_at(f, index, CHANNEL_SHADOWED) / (double)open, 1);
    return parts;
}

/* From 0 well within the frame to 1 at its edge, with rounded corners. */
static float edge_nearness(const film *f, size_t index, float width) {
    work_unit window = f->pixels.window;
    uint32_t x = window.x + (uint32_t)(index % window.width), y = window.y + (uint32_t)(index / window.width);
    vec2 gaps = v2((float)MIN(x, f->frame_width - 1 - x), (float)MIN(y, f->frame_height - 1 - y));
    gaps /= width * (float)MIN(f->frame_width, f->frame_height);
    return k_sqrt(square(saturate(1 - gaps.x)) + square(saturate(1 - gaps.y)));
}

vec4 film_composite(const film *f, size_t index, pixel_parts parts) {
    float shadow = parts.shadow;
    if (f->fades_shadow && shadow > 0) {
        float haze = SHADOW_HAZE * ease(edge_nearness(f, index, 2.5f * SHADOW_FADE));
        if (shadow < 2 * haze) shadow = square(shadow) / (4 * haze) + haze;
        shadow = (shadow - haze) * ease(1 - edge_nearness(f, index, SHADOW_FADE));
    }
    float alpha =
        f->is_transparent ? k_min(parts.coverage + parts.catching * shadow, 1) : (float)(f->counts[index] > 0);
    return with_w(parts.object + parts.backdrop * (1 - shadow), alpha);
}

vec4 film_pixel(const film *f, size_t index) { return film_composite(f, index, film_parts(f, index)); }

void film_read(const film *f, float *rgba, size_t row_floats) {
    for (size_t y = 0, index = 0; y < f->pixels.window.height; y++) {
        for (size_t x = 0; x < f->pixels.window.width; x++) {
            vec4 pixel = film_pixel(f, index++);
            memcpy(rgba + y * row_floats + 4 * x, &pixel, sizeof pixel);
        }
    }
}

pixel_guides film_guides(const film *f, size_t index) {
    pixel_guides guides = {0};
    float steps = DENOISE_FEATURE_STEPS * (float)f->counts[index];
    for (uint i = 0; i < 3 && steps > 0; i++) {
        uint64_t both = sum_at(f, index, CHANNEL_DENOISE_FEATURES + i);
        guides.albedo[i] = (float)(uint32_t)both / steps;
        guides.normal[i] = 2 * (float)(uint32_t)(both >> 32) / steps - 1;
    }
    return guides;
}

bool film_holds(const film *f, rutile_aov aov) {
    return aov <= RUTILE_AOV_SAMPLES ||
           f->pixels.channels > (aov == RUTILE_AOV_ALBEDO ? CHANNEL_DENOISE_FEATURES : CHANNEL_PROBE);
}

vec3 film_aov(const film *f, size_t index, rutile_aov aov) {
    uint64_t hit = sum_at(f, index, CHANNEL_PROBE), xy = sum_at(f, index, CHANNEL_PROBE + 1),
             z_depth = sum_at(f, index, CHANNEL_PROBE + 2);
    switch (aov) {
    case RUTILE_AOV_ALPHA: return film_pixel(f, index).w;
    case RUTILE_AOV_SAMPLES: return (float)f->counts[index];
    case RUTILE_AOV_ALBEDO: return film_guides(f, index).albedo;
    case RUTILE_AOV_NORMAL: return v3(bits_float(xy), bits_float(xy >> 32), bits_float(z_depth));
    case RUTILE_AOV_DEPTH: return bits_float(z_depth >> 32);
    case RUTILE_AOV_DISTANCE: return bits_float(hit);
    default: return (float)(hit >> 32);
    }
}

void film_read_aov(const film *f, rutile_aov aov, float *rgb) {
    for (size_t index = 0; index < film_pixel_count(f); index++) {
        vec3 value = film_aov(f, index, aov);
        memcpy(rgb + 3 * index, &value, 3 * sizeof *rgb);
    }
}

/* A bijection of the state for each word, so that films that differ in one word never collide. */
static uint64_t hash_word(uint64_t state, uint64_t word) {
    state = (state ^ word) * 0x9e3779b97f4a7c15u;
    state = (state ^ state >> 32) * 0xbf58476d1ce4e5b9u;
    return state ^ state >> 29;
}

void film_hash(const film *f, char text[FILM_HASH_SIZE]) {
    uint64_t state = hash_word((uint64_t)f->pixels.window.width << 32, f->pixels.window.height);
    state = hash_word(state, float_bits(f->scale));
    for (size_t index = 0; index < film_pixel_count(f); index++) {
        state = hash_word(state, f->counts[index]);
        for (uint channel = 0; channel < ALL_CHANNELS; channel++)
            if (channel < CHANNEL_DENOISE_FEATURES || channel >= CHANNEL_BACKDROP)
                state = hash_word(state, sum_at(f, index, channel));
    }
    snprintf(text, FILM_HASH_SIZE, "%016" PRIx64, state);
}
