#include "formats/image/pixels.h"

#include "base/array.h"

#include <string.h>

bool output_is_opaque(const output_pixels *pixels) {
    for (size_t i = 0; i < (size_t)pixels->width * pixels->height; i++)
        if (pixels->srgb16 ? pixels->srgb16[4 * i + 3] != UINT16_MAX : pixels->srgb[4 * i + 3] != UINT8_MAX)
            return false;
    return true;
}

/* A two-pass distance transform. */
static void dilate_colors(uint8_t *rgba, uint8_t *distances, size_t width, size_t count) {
    for (size_t i = 0; i < count; i++) distances[i] = rgba[4 * i + 3] > 0 ? 0 : UINT8_MAX;
    for (size_t step = 0; step < 2 * count; step++) {
        bool is_down = step < count;
        size_t i = is_down ? step : 2 * count - 1 - step;
        for (int is_row = 0; is_row < 2; is_row++) {
            size_t gap = is_row ? 1 : width, near = is_down ? i - gap : i + gap;
            if (near >= count || (is_row && near / width != i / width) || distances[near] + 1 >= distances[i]) continue;
            distances[i] = distances[near] + 1;
            memcpy(rgba + 4 * i, rgba + 4 * near, 3);
        }
    }
}

uint8_t *output_with_dilated_colors(const output_pixels *pixels) {
    size_t count = (size_t)pixels->width * pixels->height;
    uint8_t *rgba = array_zeroed(count, 4 + 1);
    if (!rgba) return NULL;
    memcpy(rgba, pixels->srgb, 4 * count);
    dilate_colors(rgba, rgba + 4 * count, pixels->width, count);
    return rgba;
}
