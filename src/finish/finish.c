/* Exposure, white balance, compositing and sRGB encoding. */
#include "finish/finish.h"

#include "base/array.h"
#include "finish/view_transform.h"
#include "scene/color.h"
#include "stage/illuminant.h"

#include <math.h>

/* White under every view transform, and far below the values at which their arithmetic overflows. */
#define MAX_RADIANCE 1e30f

void finish_expose(float *rgba, size_t pixel_count, float stops) {
    float scale = exp2f(stops);
    for (size_t i = 0; i < pixel_count; i++)
        for (size_t c = 0; c < 3; c++) rgba[4 * i + c] *= scale;
}

/* The columns of the matrix from Rec. 709 to Bradford LMS (Lam 1985), for chromatic adaptation. */
static const vec3 bradford_lms[3] = {
    {0.42265f, 0.05560f, 0.02135f}, {0.49136f, 0.96156f, 0.08763f}, {0.02738f, 0.02319f, 0.98071f}};

void finish_white_balance(float *rgba, size_t pixel_count, float kelvins) {
    vec3 gains = (bradford_lms[0] + bradford_lms[1] + bradford_lms[2]) /
                 combine(bradford_lms[0], bradford_lms[1], bradford_lms[2], illuminant_color(kelvins));
    gains /= dot3(bradford_lms[0], cross3(bradford_lms[1], bradford_lms[2]));
    for (size_t i = 0; i < pixel_count; i++, rgba += 4) {
        vec3 lms = combine(bradford_lms[0], bradford_lms[1], bradford_lms[2], v3(rgba[0], rgba[1], rgba[2])) * gains;
        for (int c = 0; c < 3; c++) rgba[c] = dot3(cross3(bradford_lms[(c + 1) % 3], bradford_lms[(c + 2) % 3]), lms);
    }
}

/* NaN becomes 0. */
static float clamp_to(float value, float most) { return value > 0 ? MIN(value, most) : 0; }

void finish_view_transform(float *rgba, size_t pixel_count, rutile_view view, studio_calibration calibration) {
    for (size_t i = 0; i < pixel_count; i++, rgba += 4) {
        float alpha = rgba[3] = clamp_to(rgba[3], 1);
        for (int c = 0; c < 3; c++) rgba[c] = alpha > 0 ? clamp_to(rgba[c] / alpha, MAX_RADIANCE) : 0;
        if (alpha > 0 && view == RUTILE_VIEW_NEUTRAL && calibration.is_set) view_neutral_in_studio(rgba, calibration);
        if (alpha > 0 && view == RUTILE_VIEW_NEUTRAL && !calibration.is_set) view_neutral(rgba);
        if (alpha > 0 && view == RUTILE_VIEW_AGX) view_agx(rgba);
        for (int c = 0; c < 3; c++) rgba[c] = MIN(rgba[c], 1) * alpha;
    }
}

vec4 finish_merge_for_display(vec3 color, vec3 page) {
    vec3 on_white, straight;
    float alpha = smallest(page) > 1 ? 1 - srgb_from_linear(1 / smallest(page)) : 0;
    for (int c = 0; c < 3; c++) {
        on_white[c] = srgb_from_linear(saturate(color[c] + page[c]));
        alpha = k_max(alpha, saturate(1 - on_white[c] + srgb_from_linear(saturate(color[c]))));
    }
    if (alpha < 1e-5f) return splat4(0);
    for (int c = 0; c < 3; c++) straight[c] = linear_from_srgb(saturate(1 - (1 - on_white[c]) / alpha));
    return with_w(straight * alpha, alpha);
}

/* Premultiplied sRGB codes from 0 to 1, as a browser blends them. */
static vec4 blended_codes(vec4 rgba) {
    for (int c = 0; c < 3 && rgba.w > 0; c++) rgba[c] = srgb_from_linear(rgba[c] / rgba.w) * rgba.w;
    return rgba;
}

vec4 finish_merge_reflection_for_display(vec4 rgba, vec3 page, vec3 glass) {
    float coverage = rgba.w;
    glass *= page / max3(1 - coverage + glass, splat3(1e-6f)); /* the shadow dims that share as it does the rest */
    vec4 sum = 0;
    if (coverage > 0) sum += coverage * blended_codes(finish_merge_for_display(rgba.xyz / coverage, glass / coverage));
    if (coverage < 1)
        sum += (1 - coverage) * blended_codes(finish_merge_for_display(0, (page - glass) / (1 - coverage)));
    for (int c = 0; c < 3 && sum.w > 0; c++) sum[c] = linear_from_srgb(sum[c] / sum.w) * sum.w;
    return sum;
}

void finish_overlay(float *rgba, uint32_t width, const raster *overlay) {
    const float *ink = overlay->rgba;
    for (size_t y = overlay->window.y; y < overlay->window.y + overlay->window.height; y++) {
        float *pixel = rgba + 4 * (y * width + overlay->window.x);
        for (size_t x = 0; x < overlay->window.width; x++, pixel += 4, ink += 4)
            for (int c = 0; c < 4; c++) pixel[c] = pixel[c] * (1 - ink[3]) + ink[c];
    }
}

void finish_background(float *rgba, size_t pixel_count, const float color[3]) {
    for (size_t i = 0; i < pixel_count; i++, rgba += 4) {
        for (int c = 0; c < 3; c++) rgba[c] += color[c] * (1 - rgba[3]);
        rgba[3] = 1;
    }
}

static float encoded(const float *rgba, int channel) {
    return channel == 3 ? saturate(rgba[3]) : srgb_from_linear(rgba[3] > 0 ? rgba[channel] / rgba[3] : 0);
}

/* The ordered-dither threshold, between 0 and 1, from the 8 by 8 Bayer matrix. */
static float dither_at(uint32_t x, uint32_t y) {
    uint32_t rank = 0;
    for (int bit = 0; bit < 3; bit++) rank = rank << 2 | ((x ^ y) >> bit & 1) << 1 | (y >> bit & 1);
    return ((float)rank + 0.5f) / 64;
}

void finish_flatten_background(float *rgba, size_t pixel_count, const float color[3]) {
    vec3 low, high, flat;
    for (int c = 0; c < 3; c++) {
        float code = roundf(255 * srgb_from_linear(color[c]));
        low[c] = linear_from_srgb((code - 0.5f) / 255);
        high[c] = code < 255 ? linear_from_srgb((code + 0.5f) / 255) : INFINITY;
        flat[c] = linear_from_srgb(code / 255);
    }
    for (size_t i = 0; i < pixel_count; i++, rgba += 4) {
        bool is_background = true;
        for (int c = 0; c < 3; c++) is_background &= rgba[c] >= low[c] && rgba[c] <= high[c];
        for (int c = 0; c < 3 && is_background; c++) rgba[c] = flat[c];
    }
}

void finish_to_srgb8(const float *rgba, rutile_window window, bool dither, uint8_t *out) {
    for (uint32_t y = window.y; y < window.y + window.height; y++)
        for (uint32_t x = window.x; x < window.x + window.width; x++, rgba += 4)
            for (int c = 0; c < 4; c++)
                *out++ = (uint8_t)(255 * encoded(rgba, c) + (dither && c < 3 ? dither_at(x, y) : 0.5f));
}

void finish_to_srgb16(const float *rgba, size_t pixel_count, uint16_t *out) {
    for (size_t i = 0; i < pixel_count; i++, rgba += 4)
        for (int c = 0; c < 4; c++) *out++ = (uint16_t)(65535 * encoded(rgba, c) + 0.5f);
}
