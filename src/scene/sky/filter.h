/* Weights for resampling a bilinearly filtered image onto another grid, along one axis. */
#ifndef SCENE_SKY_FILTER_H
#define SCENE_SKY_FILTER_H

#include "base/array.h"

#include <math.h>

/* The texels that contribute to one cell of the new grid. The range may extend one texel beyond the image. */
typedef struct cell_span {
    double start, end; /* the cell, in texels */
    int first, last;
} cell_span;

static inline cell_span span_between(double start, double end) {
    return (cell_span){start, end, (int)floor(start - 0.5), (int)ceil(end - 0.5)};
}

static inline double tent_integral(double x) {
    x = MIN(MAX(x, -1), 1);
    return x - 0.5 * x * fabs(x);
}

/* A texel's weight in the mean over the cell, or in the point value if the cell has zero length. */
static inline double span_weight(cell_span span, int texel) {
    if (span.end == span.start) return 1 - fabs(span.start - texel - 0.5);
    return (tent_integral(span.end - texel - 0.5) - tent_integral(span.start - texel - 0.5)) / (span.end - span.start);
}

#endif
