/* The light that a lens spreads around a picture's highlights: bloom and glints. */
#ifndef FINISH_GLOW_H
#define FINISH_GLOW_H

#include "finish/glints.h"

typedef struct glow {
    light_grid grid;
    vec3 *bloom; /* the grid's cells, or NULL */
    glints glints;
} glow;

static inline bool glow_is_asked_for(const rutile_finish_desc *desc) { return desc->bloom > 0 || desc->glints > 0; }

/* `rgba` is the film's exposed picture, in which a radiance of `white` is shown as white. The bloom's light is taken
 * out of its highlights. Free the glow also after a failure. */
rutile_status glow_create(const film *f, float *rgba, float white, const rutile_finish_desc *desc, uint32_t threads,
                          glow *created, rutile_error *error);
void glow_free(glow *g);

/* Gives the glow's radiance in `count` pixels of a row of the film, from (x, y) on. */
void glow_draw(const glow *g, uint32_t x, uint32_t y, uint32_t count, vec3 *radiances);

/* Screens a glow over a pixel that has been through the view transform, and over the page behind it. So nothing gets
 * darker, and a white page stays white. */
pixel_layers glow_screen(pixel_layers layers, vec3 radiance);

#endif
