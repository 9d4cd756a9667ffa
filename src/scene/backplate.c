/* Resamples a backplate in linear light, with a Catmull-Rom filter that widens as the photograph is reduced. */
#include "scene/backplate.h"

#include "base/array.h"
#include "base/error.h"
#include "base/parallel.h"
#include "scene/color.h"

#include <math.h>
#include <stdlib.h>

enum { FILTER_RADIUS = 2, BAND_ROWS = 8 };

/* For each pixel along one side of the window: `taps` weights, of the photograph's pixels from `firsts[pixel]` on. */
typedef struct axis_filter {
    size_t taps;
    uint32_t *firsts;
    float *weights;
} axis_filter;

static double catmull_rom(double x) {
    x = fabs(x);
    return x < 1 ? (1.5 * x - 2.5) * x * x + 1 : (x < 2 ? ((2.5 - 0.5 * x) * x - 4) * x + 2 : 0);
}

/* `step` is the width of a frame's pixel in the photograph's pixels. The part that is cut off on the near side is a
 * whole number of them, so that a step of 1 does not blur. */
static bool axis_filter_create(uint32_t source_size, uint32_t frame_size, double step, uint32_t start, uint32_t count,
                               axis_filter *filter) {
    double width = MAX(step, 1), cut_off = floor(MAX(source_size - step * frame_size, 0) / 2 + 1e-6);
    size_t taps = filter->taps = MIN((size_t)(2 * FILTER_RADIUS * width) + 1, source_size);
    filter->firsts = array_zeroed(count, sizeof *filter->firsts);
    filter->weights = array_zeroed(count * taps, sizeof *filter->weights);
    if (!filter->firsts || !filter->weights) return false;
    for (size_t i = 0; i < count; i++) {
        double centre = cut_off + step * ((double)(start + i) + 0.5) - 0.5, sum = 0;
        double first = MIN(MAX(ceil(centre - FILTER_RADIUS * width), 0), (double)(source_size - taps));
        float *weights = filter->weights + i * taps;
        for (size_t t = 0; t < taps; t++) sum += weights[t] = (float)catmull_rom((first + (double)t - centre) / width);
        for (size_t t = 0; t < taps; t++) weights[t] /= (float)sum;
        filter->firsts[i] = (uint32_t)first;
    }
    return true;
}

typedef struct fitting {
    const backplate *photograph, *fitted;
    axis_filter across, down;
    float linear[256]; /* of each code */
    _Atomic bool lacks_memory;
} fitting;

/* `row` gets the photograph's columns from `left` on, filtered vertically for row `y` of the window. */
static void filter_down(const fitting *f, size_t y, size_t left, size_t values, float *row) {
    for (size_t i = 0; i < values; i++) row[i] = 0;
    for (size_t t = 0; t < f->down.taps; t++) {
        float weight = f->down.weights[y * f->down.taps + t];
        const uint8_t *codes = f->photograph->rgb + 3 * ((f->down.firsts[y] + t) * f->photograph->width + left);
        for (size_t i = 0; i < values && weight != 0; i++) row[i] += weight * f->linear[codes[i]];
    }
}

static void fit_rows(void *context, size_t first, size_t count) {
    fitting *f = context;
    const axis_filter *across = &f->across;
    size_t width = f->fitted->width, left = across->firsts[0];
    size_t values = 3 * (across->firsts[width - 1] + across->taps - left);
    float *row = array_zeroed(values, sizeof *row);
    if (!row) f->lacks_memory = true;
    for (size_t y = first; row && y < first + count; y++) {
        filter_down(f, y, left, values, row);
        for (size_t x = 0; x < width; x++) {
            const float *from = row + 3 * (across->firsts[x] - left);
            vec3 sum = 0;
            for (size_t t = 0; t < across->taps; t++, from += 3)
                sum += across->weights[x * across->taps + t] * v3(from[0], from[1], from[2]);
            for (int c = 0; c < 3; c++)
                f->fitted->rgb[3 * (y * width + x) + c] = (uint8_t)(255 * srgb_from_linear(sum[c]) + 0.5f);
        }
    }
    free(row);
}

rutile_status backplate_fit(const backplate *photograph, uint32_t frame_width, uint32_t frame_height,
                            rutile_window window, uint32_t threads, backplate *fitted, rutile_error *error) {
    *fitted = (backplate){window.width, window.height, array_zeroed((size_t)window.width * window.height, 3)};
    double step = MIN((double)photograph->width / frame_width, (double)photograph->height / frame_height);
    fitting f = {photograph, .fitted = fitted};
    for (int code = 0; code < 256; code++) f.linear[code] = linear_from_srgb((float)code / 255);
    f.lacks_memory = !fitted->rgb ||
                     !axis_filter_create(photograph->width, frame_width, step, window.x, window.width, &f.across) ||
                     !axis_filter_create(photograph->height, frame_height, step, window.y, window.height, &f.down);
    if (!f.lacks_memory) parallel_ranges(threads, window.height, BAND_ROWS, fit_rows, &f);
    free(f.across.firsts);
    free(f.across.weights);
    free(f.down.firsts);
    free(f.down.weights);
    return f.lacks_memory ? FAIL_MEMORY(error) : RUTILE_OK;
}
