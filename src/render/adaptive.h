/* Which pixels still take samples. That is decided from the film alone, between rounds whose ends do not depend on the
 * greatest number of samples, so the same pixels stop on every device. */
#ifndef RENDER_ADAPTIVE_H
#define RENDER_ADAPTIVE_H

#include "render/film.h"

typedef struct adaptive_state {
    float threshold;
    uint32_t min_samples, max_samples;
    uint32_t last_test_samples; /* the samples that running pixels had when they were last judged */
    vec4 *means;                /* of each pixel then, over the film's level of light */
    uint8_t *noisy;             /* whether its error was then above the threshold */
    uint8_t *running;           /* NULL without a threshold: all run to the end */
    double paths_to_go;         /* a forecast from those errors */
} adaptive_state;

/* `desc` has its preset applied. Free the state also after a failure. */
rutile_status adaptive_create(const rutile_render_desc *desc, size_t pixels, adaptive_state *state,
                              rutile_error *error);
void adaptive_free(adaptive_state *state);

/* The samples that running pixels have after the round that starts with so many. */
uint32_t adaptive_round_end(const rutile_render_desc *desc, uint32_t samples);

/* A pixel listens to its neighbours once in each round, so a window needs so many more pixels on each side. */
uint32_t adaptive_margin(const rutile_render_desc *desc);

/* After a round. */
void adaptive_test_convergence(adaptive_state *state, const film *f, uint32_t samples, uint32_t threads);

#endif
