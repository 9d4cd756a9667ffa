/* A coarse copy of a picture's light, on which bloom and glints are worked out. Its cells are a fixed share of the
 * frame, so neither their look nor most of their cost depends on the resolution. */
#ifndef FINISH_LIGHT_GRID_H
#define FINISH_LIGHT_GRID_H

#include "render/film.h"

typedef struct light_grid {
    rutile_window window;   /* the picture's pixels, in the frame */
    uint32_t cell_pixels;   /* the side of a cell. The centre of cell n of the frame is n sides from its corner */
    uint32_t left, top;     /* the first cell, among those of the frame */
    uint32_t width, height; /* in cells */
    float frame_cells;      /* the frame's shorter side, in cells */
    uint32_t threads;
} light_grid;

light_grid light_grid_of(const film *f, uint32_t threads);

static inline size_t light_grid_count(const light_grid *grid) { return (size_t)grid->width * grid->height; }

/* Each takes a part of a pixel's light, with the pixel's hue. A radiance of `white` is shown as white. */
typedef vec3 light_filter(const float *rgba, float white);
light_filter highlight_of; /* what is well above white, which a white matt surface is not */
light_filter lowlight_of;  /* what is up to white, in units of white */

/* Each returns new cells from malloc, or NULL when memory runs out. The first holds the mean filtered light around each
 * cell. The second is a Gaussian blur, whose standard deviation is a share of the frame's shorter side. */
vec3 *light_grid_gather(const light_grid *grid, const float *rgba, light_filter *filter, float white);
vec3 *light_grid_blur(const light_grid *grid, const vec3 *cells, float deviation);

/* Interpolates the cells at a pixel of the window. */
vec3 light_grid_sample(const light_grid *grid, const vec3 *cells, uint32_t x, uint32_t y);

#endif
