#include "finish/light_grid.h"

#include "base/array.h"
#include "base/parallel.h"
#include "kernel/math/elementary.h"

#include <math.h>
#include <stdlib.h>

enum {
    LEAST_CELLS = 256, /* along the frame's shorter side, unless it has fewer pixels */
    BAND_ROWS = 8,
    MAX_BLUR_RADIUS = 128,
};

/* In units of white. The upper limit keeps the sun from flooding the frame. */
#define HIGHLIGHT_THRESHOLD 1.5f
#define MAX_HIGHLIGHT 200.0f

light_grid light_grid_of(const film *f, uint32_t threads) {
    rutile_window w = window_of_area(f->pixels.window);
    uint32_t side = MIN(f->frame_width, f->frame_height), cell = MAX(side / LEAST_CELLS, 1);
    uint32_t left = w.x / cell, top = w.y / cell;
    return (light_grid){.window = w,
                        .cell_pixels = cell,
                        .left = left,
                        .top = top,
                        .width = (w.x + w.width - 1) / cell + 2 - left,
                        .height = (w.y + w.height - 1) / cell + 2 - top,
                        .frame_cells = (float)side / (float)cell,
                        .threads = threads};
}

/* Negative, infinite and NaN channels count as 0. */
static vec3 finite_color(const float *rgba) {
    vec3 color;
    for (int c = 0; c < 3; c++) color[c] = rgba[c] > 0 && rgba[c] < INFINITY ? rgba[c] : 0;
    return color;
}

vec3 highlight_of(const float *rgba, float white) {
    vec3 color = finite_color(rgba);
    float peak = largest(color), excess = peak - HIGHLIGHT_THRESHOLD * white;
    return excess > 0 ? color * (k_min(excess, MAX_HIGHLIGHT * white) / peak) : splat3(0);
}

vec3 lowlight_of(const float *rgba, float white) {
    vec3 color = finite_color(rgba);
    return color / k_max(largest(color), white);
}

/* A pixel lies between cell `index` of the grid and the next, along one axis. */
typedef struct cell_place {
    uint32_t index;
    float fraction;
} cell_place;

static cell_place place_of(const light_grid *grid, uint32_t frame_pixel, uint32_t first_cell) {
    return (cell_place){frame_pixel / grid->cell_pixels - first_cell,
                        (float)(frame_pixel % grid->cell_pixels) / (float)grid->cell_pixels};
}

typedef struct gathering {
    const light_grid *grid;
    const float *rgba;
    light_filter *filter;
    float white;
    vec3 *cells;
} gathering;

/* Each pixel is shared among the four cells around it, which keeps both the light's sum and its centre. */
static void gather_row(void *context, size_t row) {
    const gathering *g = context;
    const light_grid *grid = g->grid;
    rutile_window w = grid->window;
    vec3 *cells = g->cells + row * grid->width;
    uint32_t side = grid->cell_pixels, centre = ((uint32_t)row + grid->top) * side;
    for (uint32_t y = MAX(centre - MIN(centre, side - 1), w.y); y < MIN(centre + side, w.y + w.height); y++) {
        float weight = (1 - k_abs((float)y - (float)centre) / (float)side) / (float)(side * side);
        const float *rgba = g->rgba + 4 * (size_t)(y - w.y) * w.width;
        for (uint32_t x = w.x; x < w.x + w.width; x++, rgba += 4) {
            vec3 light = weight * g->filter(rgba, g->white);
            if (largest(light) == 0) continue;
            cell_place across = place_of(grid, x, grid->left);
            cells[across.index] += light * (1 - across.fraction);
            cells[across.index + 1] += light * across.fraction;
        }
    }
}

vec3 *light_grid_gather(const light_grid *grid, const float *rgba, light_filter *filter, float white) {
    vec3 *cells = array_zeroed(light_grid_count(grid), sizeof *cells);
    if (cells) parallel_for(grid->threads, grid->height, gather_row, &(gathering){grid, rgba, filter, white, cells});
    return cells;
}

typedef struct blurring {
    const float *weights; /* by distance */
    size_t radius;
    const vec3 *from;
    vec3 *to;
    size_t length, lines;
} blurring;

/* Blurs rows and writes them as columns, so two passes blur both ways. */
static void blur_lines(void *context, size_t first, size_t count) {
    const blurring *b = context;
    for (size_t line = first; line < first + count; line++) {
        const vec3 *from = b->from + line * b->length;
        size_t start = 0, end = b->length; /* most of a line is dark */
        while (start < end && largest(from[start]) == 0) start++;
        while (start < end && largest(from[end - 1]) == 0) end--;
        for (size_t i = 0; i < b->length; i++) {
            vec3 sum = 0;
            for (size_t near = MAX(i - MIN(i, b->radius), start); near < MIN(i + b->radius + 1, end); near++)
                sum += from[near] * b->weights[MAX(near, i) - MIN(near, i)];
            b->to[i * b->lines + line] = sum;
        }
    }
}

/* A Gaussian, lowered so that it ends at 0. Its sum is 1. Returns its radius. */
static size_t gaussian_weights(float deviation, float weights[MAX_BLUR_RADIUS + 1]) {
    const float reach = 3.5f;
    size_t radius = MIN((size_t)(reach * deviation), MAX_BLUR_RADIUS);
    float sum = 0;
    for (size_t i = 0; i <= radius; i++) {
        weights[i] = k_max(k_exp(-0.5f * square((float)i / deviation)) - k_exp(-0.5f * square(reach)), 0);
        sum += i == 0 ? weights[i] : 2 * weights[i];
    }
    for (size_t i = 0; i <= radius; i++) weights[i] /= sum;
    return radius;
}

vec3 *light_grid_blur(const light_grid *grid, const vec3 *cells, float deviation) {
    float weights[MAX_BLUR_RADIUS + 1];
    size_t radius = gaussian_weights(deviation * grid->frame_cells, weights);
    vec3 *turned = array_zeroed(light_grid_count(grid), sizeof *turned);
    vec3 *blurred = turned ? array_zeroed(light_grid_count(grid), sizeof *blurred) : NULL;
    if (blurred) {
        parallel_ranges(grid->threads, grid->height, BAND_ROWS, blur_lines,
                        &(blurring){weights, radius, cells, turned, grid->width, grid->height});
        parallel_ranges(grid->threads, grid->width, BAND_ROWS, blur_lines,
                        &(blurring){weights, radius, turned, blurred, grid->height, grid->width});
    }
    free(turned);
    return blurred;
}

vec3 light_grid_sample(const light_grid *grid, const vec3 *cells, uint32_t x, uint32_t y) {
    cell_place across = place_of(grid, grid->window.x + x, grid->left);
    cell_place down = place_of(grid, grid->window.y + y, grid->top);
    const vec3 *above = cells + (size_t)down.index * grid->width + across.index, *below = above + grid->width;
    return lerp3(lerp3(above[0], above[1], across.fraction), lerp3(below[0], below[1], across.fraction), down.fraction);
}
