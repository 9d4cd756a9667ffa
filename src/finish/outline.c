/* Outlines by edge detection. An edge between two neighbouring pixels is drawn as a stroke one pixel long, with round
 * caps. */
#include "finish/outline.h"

#include "base/error.h"
#include "kernel/math/elementary.h"

#include <math.h>
#include <stdlib.h>

#define REFERENCE_WIDTH 1024.0f

/* A depth step is a discontinuity if it exceeds twice the neighbouring steps by this fraction of the depth. A slope
 * does not. */
#define MIN_DEPTH_DISCONTINUITY 0.002f

typedef struct gbuffer_pixel {
    float id, depth;
    vec3 normal;
} gbuffer_pixel;

/* All zero outside the film. */
static gbuffer_pixel gbuffer_at(const film *f, int x, int y) {
    work_unit window = f->pixels.window;
    if (x < 0 || y < 0 || x >= (int)window.width || y >= (int)window.height) return (gbuffer_pixel){0};
    size_t index = (size_t)y * window.width + (size_t)x;
    return (gbuffer_pixel){film_aov(f, index, RUTILE_AOV_ID).x, film_aov(f, index, RUTILE_AOV_DEPTH).x,
                           film_centre_normal(f, index)};
}

static float depth_step(gbuffer_pixel own, gbuffer_pixel beside) {
    return beside.id == own.id ? fabsf(beside.depth - own.depth) : 0;
}

/* True if there is an edge between the middle two of four consecutive pixels. */
static bool is_edge(const gbuffer_pixel p[4], const rutile_outline *outline) {
    if (p[1].id == 0 || p[2].id == 0) return p[1].id != p[2].id && (outline->external_contour || outline->silhouette);
    float slope = fmaxf(depth_step(p[1], p[0]), depth_step(p[2], p[3]));
    if (fabsf(p[2].depth - p[1].depth) > 2 * slope + MIN_DEPTH_DISCONTINUITY * fminf(p[1].depth, p[2].depth))
        return p[1].id != p[2].id ? outline->silhouette : outline->contour;
    if (p[1].id != p[2].id) return outline->border || outline->crease;
    return outline->crease && dot3(p[1].normal, p[2].normal) < circle_point((180 - outline->crease_angle) / 360).x;
}

/* Draws the edge between pixel (x, y) and its neighbour in `direction`. */
static void stroke(float *coverage, work_unit window, int x, int y, vec2 direction, float radius) {
    int extent = (int)radius + 2;
    for (int row = MAX(y - extent, 0); row <= MIN(y + extent, (int)window.height - 1); row++) {
        for (int column = MAX(x - extent, 0); column <= MIN(x + extent, (int)window.width - 1); column++) {
            vec2 offset = v2((float)(column - x), (float)(row - y)) - 0.5f * direction;
            float distance = hypotf(dot2(offset, direction), fmaxf(fabsf(dot2(offset, direction.yx)) - 0.5f, 0));
            float *own = &coverage[(size_t)row * window.width + (size_t)column];
            *own = fmaxf(*own, fminf(distance + 0.5f, radius) - fmaxf(distance - 0.5f, -radius));
        }
    }
}

rutile_status finish_outline(float *rgba, const film *f, const rutile_outline *outline, rutile_error *error) {
    work_unit window = f->pixels.window;
    float *coverage = array_zeroed(film_pixel_count(f), sizeof *coverage);
    if (!coverage) return FAIL_MEMORY(error);
    float radius = 0.5f * outline->thickness * (float)f->frame_width / REFERENCE_WIDTH;
    for (int down = 0, across = 1; down < 2; down++, across--) {
        for (int y = 0; y + down < (int)window.height; y++) {
            for (int x = 0; x + across < (int)window.width; x++) {
                gbuffer_pixel line[4];
                for (int i = 0; i < 4; i++) line[i] = gbuffer_at(f, x + (i - 1) * across, y + (i - 1) * down);
                if (is_edge(line, outline)) stroke(coverage, window, x, y, v2((float)across, (float)down), radius);
            }
        }
    }
    for (size_t i = 0; i < film_pixel_count(f); i++, rgba += 4)
        for (int c = 0; c < 4; c++)
            rgba[c] += ((c < 3 ? outline->color[c] : 1) - rgba[c]) * coverage[i] * outline->alpha;
    free(coverage);
    return RUTILE_OK;
}
