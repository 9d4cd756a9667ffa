/* Glints: stars on a picture's small, bright highlights, as a lens with a star filter draws them. */
#ifndef FINISH_GLINTS_H
#define FINISH_GLINTS_H

#include "finish/light_grid.h"
#include "scene/limits.h"

enum { MAX_STARS = 12 };

/* Its lengths are in pixels of the window. */
typedef struct star {
    vec2 centre;
    float length, width; /* of each point, which tapers from that width */
    vec3 light;          /* at the centre */
} star;

typedef struct glints {
    star stars[MAX_STARS];
    size_t star_count;
    vec2 directions[MAX_GLINT_POINTS];
    uint32_t point_count;
} glints;

/* `rgba` is the exposed picture, `highlights` are its highlights on the grid, and `white` is the radiance that is shown
 * as white. */
rutile_status glints_find(const light_grid *grid, const float *rgba, const vec3 *highlights, float white,
                          const rutile_finish_desc *desc, glints *found, rutile_error *error);

/* Adds the stars' light to `count` pixels of a row of the window, from (x, y) on. */
void glints_draw(const glints *g, uint32_t x, uint32_t y, uint32_t count, vec3 *radiances);

#endif
