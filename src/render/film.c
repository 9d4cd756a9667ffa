/* Allocating a film, resolving its sums into pixels and AOVs, and hashing it. */
#include "render/film.h"

#include "base/error.h"
#include "base/parallel.h"
#include "kernel/channels.h"
#include "kernel/math/elementary.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The automatic catcher's shadow fades out over SHADOW_FADE of the frame's shorter side. Shadow fainter than
 * SHADOW_HAZE fades out further from the edge. */
#define SHADOW_FADE 0.16f
#define SHADOW_HAZE 0.12f
#define REFLECTION_FADE 0.08f /* as SHADOW_FADE */

/* A colour with less than this fraction of the light has no shadow of its own. */
enum { FAINT_COLOR = 1000 };

rutile_status film_create(const staged_scene *staged, rutile_window window, uint32_t threads, film *created,
                          rutile_error *error) {
    *created = (film){.pixels = {area_of_window(window), staged->job.film_channels, NULL},
                      .scale = staged->job.film_scale,
                      .light_level = staged->job.light_level,
                      .frame_width = staged->job.frame_width,
                      .frame_height = staged->frame_height,
                      .is_transparent = staged->job.is_transparent,
                      .fades_shadow = staged->fades_shadow,
                      .has_photons = job_has_photons(&staged->job)};
    created->pixels.sums =
        zeroed_in_parallel(threads, created->pixels.channels * film_pixel_count(created), sizeof *created->pixels.sums);
    created->counts = zeroed_in_parallel(threads, film_pixel_count(created), sizeof *created->counts);
    return created->pixels.sums && created->counts ? RUTILE_OK : FAIL_MEMORY(error);
}

void film_free(film *f) {
    free(f->pixels.sums);
    free(f->counts);
    free(f->mean_normals);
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
        if (f->mean_normals)
            memmove(f->mean_normals + 3 * to, f->mean_normals + 3 * from, 3 * sizeof *f->mean_normals * window.width);
    }
    f->pixels.window = area_of_window(window);
}

/* A film with tint or reflection channels has 6, 9, 12 or 15 basic ones. So its number of channels says which it has:
 * 13, 16, 19 or 22 with tint; 17, 20, 23 or 26 with a reflection; 24, 27, 30 or 33 with both. */
bool film_has_reflection(const film *f) {
    uint32_t count = f->pixels.channels;
    return count > BASIC_CHANNELS + TINT_CHANNELS || (count > BASIC_CHANNELS && (count - REFLECTION_CHANNELS) % 3 == 0);
}

static uint32_t channels_before_reflection(const film *f) {
    return f->pixels.channels - (film_has_reflection(f) ? REFLECTION_CHANNELS : 0);
}

bool film_tints_page(const film *f) {
    uint32_t count = channels_before_reflection(f);
    return count >= CHANNEL_DENOISE_FEATURES + TINT_CHANNELS && (count - TINT_CHANNELS) % 3 == 0;
}

uint32_t film_basic_channels(const film *f) {
    return channels_before_reflection(f) - (film_tints_page(f) ? TINT_CHANNELS : 0);
}

/* 0 for a channel that the film lacks. */
static uint64_t sum_at(const film *f, size_t index, uint channel) {
    return channel < film_basic_channels(f) ? f->pixels.sums[index * f->pixels.channels + channel] : 0;
}

static const uint64_t *tint_sums(const film *f, size_t index) {
    return f->pixels.sums + index * f->pixels.channels + film_basic_channels(f);
}

static const uint64_t *reflection_sums(const film *f, size_t index) {
    return f->pixels.sums + (index + 1) * f->pixels.channels - REFLECTION_CHANNELS;
}

/* The reflected samples stand for all that could have been reflected, and the catcher's others for its backdrop. */
static void read_reflection(const film *f, size_t index, pixel_parts *parts) {
    const uint64_t *sums = reflection_sums(f, index);
    double count = f->counts[index], reflected = (uint32_t)(sums[REFLECTION_COUNTS] >> 32);
    if (reflected == 0) return;
    double share = (uint32_t)sums[REFLECTION_COUNTS] / (reflected * count);
    for (uint i = 0; i < 3; i++) {
        parts->reflection.color[i] = (float)((double)(int64_t)sums[REFLECTION_COLOR + i] * share / f->scale);
        parts->reflection.glass[i] =
            (float)MAX((double)(int64_t)sums[REFLECTION_GLASS + i] * share / TINT_GLASS_STEPS, 0);
    }
    parts->reflection.coverage = (float)((uint32_t)(sums[REFLECTION_COVERAGE] >> 32) * share / REFLECTION_WEIGHT_STEPS);
    parts->reflecting = (float)(reflected / count);
    if (parts->catching > parts->reflecting) parts->backdrop *= parts->catching / (parts->catching - parts->reflecting);
}

/* A ratio of sums, so it is exactly 0 where nothing blocks the light. */
static float shadow_of(uint64_t unshadowed, uint64_t shadowed) {
    return (int64_t)unshadowed > 0 ? (float)MIN((double)(int64_t)shadowed / (double)unshadowed, 1) : 0;
}

pixel_parts film_parts(const film *f, size_t index) {
    pixel_parts parts = {0};
    double count = f->counts[index];
    if (count == 0) return parts;
    for (uint i = 0; i < 3; i++) {
        parts.object[i] = (float)((double)(int64_t)sum_at(f, index, CHANNEL_COLOR + i) / (f->scale * count));
        parts.backdrop[i] = (float)((double)sum_at(f, index, CHANNEL_BACKDROP + i) / (f->scale * count));
    }
    uint64_t matte = sum_at(f, index, CHANNEL_MATTE);
    parts.catching = (float)((uint32_t)(matte >> 32) / count);
    parts.coverage = (float)((count - (uint32_t)matte - (uint32_t)(matte >> 32)) / count);
    uint64_t unshadowed = sum_at(f, index, CHANNEL_UNSHADOWED);
    parts.shadow = shadow_of(unshadowed, sum_at(f, index, CHANNEL_SHADOWED));
    if (film_has_reflection(f)) read_reflection(f, index, &parts);
    if (!film_tints_page(f)) return parts;
    const uint64_t *tints = tint_sums(f, index), *red = tints + TINT_RED_AND_BLUE, *blue = red + 2;
    parts.shadow.xz = v2(shadow_of(red[0], red[1]), shadow_of(blue[0], blue[1]));
    /* Where the light lacks a colour, that colour takes the shadow of the others. */
    float overall = shadow_of(red[0] + unshadowed + blue[0], red[1] + sum_at(f, index, CHANNEL_SHADOWED) + blue[1]);
    const uint64_t lights[] = {red[0], unshadowed, blue[0]};
    for (uint i = 0; i < 3; i++) {
        if (lights[i] <= (red[0] + unshadowed + blue[0]) / FAINT_COLOR) parts.shadow[i] = overall;
        parts.glass[i] = (float)MAX((double)(int64_t)tints[TINT_GLASS + i] / (TINT_GLASS_STEPS * count), 0);
    }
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

static float faded(float shadow, float haze, float share) {
    float size = k_abs(shadow) < 2 * haze ? square(shadow) / (4 * haze) + haze : k_abs(shadow);
    return sign_of(shadow) * (size - haze) * share;
}

/* Below 1 a shadow or a caustic fades. Above 1 a shadow darkens as that many of it would, one upon another. */
static float strengthened(float shadow, float strength) {
    if (strength <= 1) return shadow * strength;
    return shadow > 0 && shadow < 1 ? 1 - k_pow(1 - shadow, strength) : shadow;
}

pixel_parts film_merge_reflection(const film *f, size_t index, pixel_parts parts) {
    pixel_reflection reflection = parts.reflection;
    if (reflection.coverage == 0) return parts;
    parts.reflection = (pixel_reflection){0};
    float share = f->fades_shadow ? ease(1 - edge_nearness(f, index, REFLECTION_FADE)) : 1;
    float coverage = k_min(reflection.coverage * share, parts.catching);
    if (coverage <= 0) return parts;
    parts.backdrop *= 1 - coverage / parts.catching;
    parts.object += reflection.color * share;
    parts.glass += reflection.glass * share;
    parts.coverage += coverage;
    parts.catching -= coverage;
    return parts;
}

/* The catcher's shadow as the picture shows it. */
static vec3 shown_shadow(const film *f, size_t index, vec3 shadow, float strength) {
    if (f->fades_shadow && largest(abs3(shadow)) > 0) {
        float haze = SHADOW_HAZE * ease(edge_nearness(f, index, 2.5f * SHADOW_FADE));
        float share = ease(1 - edge_nearness(f, index, SHADOW_FADE));
        for (int i = 0; i < 3; i++) shadow[i] = faded(shadow[i], haze, share);
    }
    for (int i = 0; i < 3; i++) shadow[i] = strengthened(shadow[i], strength);
    return shadow;
}

vec3 film_shadow(const film *f, size_t index, pixel_parts parts, float shadow_strength) {
    parts = film_merge_reflection(f, index, parts);
    return (parts.catching + parts.glass) * shown_shadow(f, index, parts.shadow, shadow_strength);
}

pixel_layers film_composite(const film *f, size_t index, pixel_parts parts, float shadow_strength) {
    if (parts.reflection.coverage > 0) parts = film_merge_reflection(f, index, parts);
    vec3 shadow = shown_shadow(f, index, parts.shadow, shadow_strength);
    vec3 color = parts.object + parts.backdrop * (1 - shadow);
    if (f->is_transparent && film_tints_page(f) && f->counts[index] > 0)
        return (pixel_layers){
            with_w(color, parts.coverage),
            max3(1 - parts.coverage + parts.glass - (parts.catching + parts.glass) * shadow, splat3(0))};
    float alpha =
        f->is_transparent ? k_min(parts.coverage + parts.catching * shadow.y, 1) : (float)(f->counts[index] > 0);
    return (pixel_layers){with_w(color, alpha), 1 - alpha};
}

/* Alpha leaves the page's dimmest colour, and the rest of the page's light becomes the pixel's own. */
vec4 layers_merged_over_white(pixel_layers layers) {
    float left = k_min(smallest(layers.page), 1);
    return with_w(layers.rgba.xyz + (layers.page - left), 1 - left);
}

vec4 film_merge_layers(const film *f, pixel_layers layers) {
    return film_tints_page(f) ? layers_merged_over_white(layers) : layers.rgba;
}

static pixel_guides mean_guides(const uint64_t sums[3], uint32_t count) {
    pixel_guides guides = {0};
    float steps = DENOISE_FEATURE_STEPS * (float)count;
    for (uint i = 0; i < 3 && count > 0; i++) {
        guides.albedo[i] = (float)(uint32_t)sums[i] / steps;
        guides.normal[i] = 2 * (float)(uint32_t)(sums[i] >> 32) / steps - 1;
    }
    return guides;
}

pixel_guides film_guides(const film *f, size_t index) {
    uint64_t sums[3];
    for (uint i = 0; i < 3; i++) sums[i] = sum_at(f, index, CHANNEL_DENOISE_FEATURES + i);
    return mean_guides(sums, f->counts[index]);
}

pixel_guides film_reflection_guides(const film *f, size_t index) {
    const uint64_t *sums = reflection_sums(f, index);
    return mean_guides(sums + REFLECTION_DENOISE_FEATURES, (uint32_t)sums[REFLECTION_COVERAGE]);
}

bool film_holds(const film *f, rutile_aov aov) {
    return aov <= RUTILE_AOV_SAMPLES || aov == RUTILE_AOV_SHADOW ||
           film_basic_channels(f) > (aov == RUTILE_AOV_ALBEDO ? CHANNEL_DENOISE_FEATURES : CHANNEL_PROBE);
}

vec3 film_centre_normal(const film *f, size_t index) {
    uint64_t xy = sum_at(f, index, CHANNEL_PROBE + 1), z_depth = sum_at(f, index, CHANNEL_PROBE + 2);
    return v3(bits_float(xy), bits_float(xy >> 32), bits_float(z_depth));
}

static vec3 mean_normal(const film *f, size_t index) {
    const float *mean = f->mean_normals + 3 * index;
    return v3(mean[0], mean[1], mean[2]);
}

vec3 film_aov(const film *f, size_t index, rutile_aov aov) {
    uint64_t hit = sum_at(f, index, CHANNEL_PROBE), z_depth = sum_at(f, index, CHANNEL_PROBE + 2);
    switch (aov) {
    case RUTILE_AOV_ALPHA: return film_pixel(f, index).w;
    case RUTILE_AOV_SAMPLES: return (float)f->counts[index];
    case RUTILE_AOV_ALBEDO: return film_guides(f, index).albedo;
    case RUTILE_AOV_NORMAL: return f->mean_normals ? mean_normal(f, index) : film_centre_normal(f, index);
    case RUTILE_AOV_DEPTH: return bits_float(z_depth >> 32);
    case RUTILE_AOV_DISTANCE: return bits_float(hit);
    default: return (float)(hit >> 32);
    }
}

/* A bijection of the state for each word, so that films that differ in one word never collide. */
static uint64_t hash_word(uint64_t state, uint64_t word) {
    state = (state ^ word) * 0x9e3779b97f4a7c15u;
    state = (state ^ state >> 32) * 0xbf58476d1ce4e5b9u;
    return state ^ state >> 29;
}

typedef struct film_hashing {
    const film *film;
    _Atomic uint64_t sum; /* of the hashes of ranges of pixels */
} film_hashing;

static void hash_pixels(void *context, size_t first, size_t count) {
    film_hashing *hashing = context;
    const film *f = hashing->film;
    uint64_t state = hash_word((uint64_t)f->pixels.window.width << 32, f->pixels.window.height);
    state = hash_word(state, float_bits(f->scale) | (uint64_t)first << 32);
    for (size_t index = first; index < first + count; index++) {
        state = hash_word(state, f->counts[index]);
        for (uint channel = 0; channel < BASIC_CHANNELS; channel++)
            if (channel < CHANNEL_DENOISE_FEATURES || channel >= CHANNEL_BACKDROP)
                state = hash_word(state, sum_at(f, index, channel));
        for (uint tint = 0; tint < TINT_CHANNELS && film_tints_page(f); tint++)
            state = hash_word(state, tint_sums(f, index)[tint]);
        for (uint channel = 0; channel < REFLECTION_DENOISE_FEATURES && film_has_reflection(f); channel++)
            state = hash_word(state, reflection_sums(f, index)[channel]);
    }
    hashing->sum += state;
}

void film_hash(const film *f, uint32_t threads, char text[FILM_HASH_SIZE]) {
    enum { RANGE_PIXELS = 1 << 16 };
    film_hashing hashing = {f, 0};
    parallel_ranges(threads, film_pixel_count(f), RANGE_PIXELS, hash_pixels, &hashing);
    snprintf(text, FILM_HASH_SIZE, "%016" PRIx64, hashing.sum);
}
