/* Equirectangular images. Every kind of sky becomes one, by arithmetic that is the same on every machine. */
#ifndef SCENE_SKY_IMAGE_H
#define SCENE_SKY_IMAGE_H

#include "kernel/math/elementary.h"
#include "kernel/sample/hash.h"
#include "scene/affine.h"
#include "scene/sky.h"

/* Fills a row of texels. */
typedef void row_painter(const void *subject, const float_image *image, uint32_t row);

rutile_status sky_image_paint(uint32_t width, uint32_t height, row_painter *paint, const void *subject,
                              uint32_t threads, float_image *image, rutile_error *error);

/* Sets values that are negative or not finite to 0, and counts the texels that had one. */
size_t sky_image_sanitize(float_image image);

/* Applies `cap`, `balance` and `mean` of rutile_sky_desc. */
void sky_image_prepare(float_image image, float cap, float balance, float mean);

/* From the cosine and sine of an azimuth, and of an elevation. Azimuth 0 is +Z, and a quarter turn +X. */
static inline vec3 direction_of(vec2 turn, vec2 tilt) { return v3(turn.y * tilt.x, tilt.y, turn.x * tilt.x); }

static inline vec3 direction_at(float azimuth_turns, float elevation_turns) {
    return direction_of(circle_point(azimuth_turns), circle_point(elevation_turns));
}

/* The angles, in turns, at a position in texels from the top left corner. */
static inline float azimuth_at(const float_image *image, float x) { return -x / (float)image->width; }
static inline float elevation_at(const float_image *image, float y) { return 0.25f - 0.5f * y / (float)image->height; }

/* Sample `i` of `count` within a texel, from a golden-ratio lattice. A column shares its turn, and a row its tilt. */
static inline vec2 turn_in_texel(const float_image *image, uint32_t x, uint i, uint count) {
    float across = unit_float(0x80000000u + (2 * i + 1 - count) * (GOLDEN_STEP / 2));
    return circle_point(azimuth_at(image, (float)x + across));
}

static inline vec2 tilt_in_texel(const float_image *image, uint32_t y, uint i, uint count) {
    return circle_point(elevation_at(image, (float)y + ((float)i + 0.5f) / (float)count));
}

static inline vec3 direction_in_texel(const float_image *image, uint32_t x, uint32_t y, uint i, uint count) {
    return direction_of(turn_in_texel(image, x, i, count), tilt_in_texel(image, y, i, count));
}

static inline vec3 color_from(const float *rgb) { return v3(rgb[0], rgb[1], rgb[2]); }

static inline vec3 texel_get(const float_image *image, uint32_t x, uint32_t y) {
    return color_from(image->rgb + 3 * ((size_t)y * image->width + x));
}

static inline void texel_set(const float_image *image, uint32_t x, uint32_t y, vec3 color) {
    float *rgb = image->rgb + 3 * ((size_t)y * image->width + x);
    rgb[0] = color.x, rgb[1] = color.y, rgb[2] = color.z;
}

#endif
