/* The weighted sum of several skies, at the resolution of the finest. Resampling conserves power, even that of a single
 * bright texel. */
#include "base/error.h"
#include "scene/checks.h"
#include "scene/sky/filter.h"
#include "scene/sky/models.h"

#include <stdlib.h>

/* Fine enough that turning a coarse layer does not blur it. */
enum { MIN_WIDTH = 512, MIN_HEIGHT = 256 };

/* The filter taps, along one axis, for one texel of the mix. A layer is never finer than the mix, so three are
 * enough. */
typedef struct taps {
    uint32_t texel[3];
    vec3 share;
} taps;

typedef struct mix {
    const scene_sky *layers;
    size_t count;
    const taps *columns; /* for each layer, for each column of the mix */
} mix;

/* Between grids of equal size, point sampling conserves power as a box filter does, and blurs less. */
static taps taps_for(uint32_t cell, uint32_t cells, uint32_t texels, double shift, bool wraps) {
    double size = (double)texels / cells, centre = (cell + 0.5) * size + shift,
           half_width = cells == texels ? 0 : size / 2;
    cell_span span = span_between(centre - half_width, centre + half_width);
    taps found = {0};
    for (int i = 0, count = (int)texels; i < 3 && span.first + i <= span.last; i++) {
        int texel = span.first + i;
        found.texel[i] = (uint32_t)(wraps ? (texel + count) % count : MIN(MAX(texel, 0), count - 1));
        found.share[i] = (float)span_weight(span, texel);
    }
    return found;
}

static vec3 gathered(const float_image *image, const taps *across, uint32_t y) {
    return combine(texel_get(image, across->texel[0], y), texel_get(image, across->texel[1], y),
                   texel_get(image, across->texel[2], y), across->share);
}

static void add_row(const scene_sky *layer, const taps *columns, const float_image *image, uint32_t y) {
    taps down = taps_for(y, image->height, layer->image.height, 0, false);
    for (int i = 0; i < 3; i++) {
        float weight = down.share[i] * layer->strength;
        for (uint32_t x = 0; x < image->width && weight > 0; x++) {
            vec3 sum = texel_get(image, x, y) + gathered(&layer->image, &columns[x], down.texel[i]) * weight;
            texel_set(image, x, y, min3(sum, splat3(FAR)));
        }
    }
}

static void paint_row(const void *subject, const float_image *image, uint32_t y) {
    const mix *m = subject;
    for (uint32_t x = 0; x < image->width; x++) texel_set(image, x, y, splat3(0));
    for (size_t i = 0; i < m->count; i++)
        if (m->layers[i].image.rgb) add_row(&m->layers[i], m->columns + i * image->width, image, y);
}

rutile_status mix_paint(const scene_sky *layers, size_t count, uint32_t threads, float_image *image,
                        rutile_error *error) {
    uint32_t width = MIN_WIDTH, height = MIN_HEIGHT;
    for (size_t i = 0; i < count; i++) {
        width = MAX(width, layers[i].image.width);
        height = MAX(height, layers[i].image.height);
    }
    TRY(check_image_size(width, height, error));
    taps *columns = array_zeroed(count * width, sizeof *columns);
    if (!columns) return FAIL_MEMORY(error);
    for (size_t i = 0; i < count; i++) {
        uint32_t texels = layers[i].image.width;
        for (uint32_t x = 0; x < width && texels > 0; x++)
            columns[i * width + x] = taps_for(x, width, texels, sky_turn(&layers[i]) * texels, true);
    }
    rutile_status status =
        sky_image_paint(width, height, paint_row, &(mix){layers, count, columns}, threads, image, error);
    free(columns);
    return status;
}
