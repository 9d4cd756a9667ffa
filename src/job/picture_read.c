/* The public functions that read the pixels and statistics of a picture. */
#include "base/error.h"
#include "render/picture.h"

#include <string.h>

void rutile_picture_destroy(rutile_picture *picture) {
    if (picture) picture_destroy(picture);
}

const rutile_stats *rutile_picture_stats(const rutile_picture *picture) { return &picture->stats; }

typedef struct readout {
    const rutile_picture *picture;
    float *rgba;
    size_t row_floats;
} readout;

static void read_rows(void *context, size_t first, size_t count) {
    const readout *r = context;
    size_t width = r->picture->stats.width;
    for (size_t y = first; y < first + count; y++) {
        for (size_t x = 0; x < width; x++) {
            vec4 pixel = film_merge_layers(&r->picture->film, picture_layers(r->picture, y * width + x));
            memcpy(r->rgba + y * r->row_floats + 4 * x, &pixel, sizeof pixel);
        }
    }
}

void rutile_picture_read(const rutile_picture *picture, float *rgba, size_t row_floats) {
    picture_for_rows(picture, read_rows, &(readout){picture, rgba, row_floats ?: 4 * (size_t)picture->stats.width});
}

rutile_status rutile_picture_read_aov(const rutile_picture *picture, rutile_aov aov, float *rgb, rutile_error *error) {
    if ((unsigned)aov > RUTILE_AOV_SHADOW || !film_holds(&picture->film, aov))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "the picture has no AOV %d: the render's `aovs` must ask for it", aov);
    for (size_t i = 0; i < film_pixel_count(&picture->film); i++) {
        vec3 value = picture_aov(picture, i, aov);
        memcpy(rgb + 3 * i, &value, 3 * sizeof *rgb);
    }
    return RUTILE_OK;
}

rutile_status rutile_picture_read_mask(const rutile_picture *picture, uint32_t index, float *coverage,
                                       rutile_error *error) {
    if (index >= picture->mask_count)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "the picture has no mask %u: the render's `masks` must ask for it",
                    index);
    size_t count = film_pixel_count(&picture->film);
    memcpy(coverage, picture->masks + index * count, count * sizeof *coverage);
    return RUTILE_OK;
}
