/* Adaptive sampling: which pixels have converged, and which still take samples ("running" pixels).
 *
 * A render is a sequence of rounds, with a convergence test after each. The test reads only the film, and the rounds
 * end at sample counts that do not depend on the maximum, so the same pixels stop on every device. */
#ifndef RENDER_ADAPTIVE_H
#define RENDER_ADAPTIVE_H

#include "render/film.h"

typedef struct adaptive_state {
    float threshold;
    uint32_t min_samples, max_samples;
    uint32_t last_test_samples; /* samples per running pixel at the last convergence test */
    vec4 *means;                /* each pixel's mean at that test, divided by the film's light level */
    uint8_t *noisy;             /* per pixel: its error was above the threshold at that test */
    uint8_t *running;           /* per pixel: it still takes samples. NULL without adaptive sampling */
    double paths_to_go;         /* an estimate of the paths left to trace, from the pixels' errors */
} adaptive_state;

/* `desc` has its preset applied. Free the state also after a failure. */
rutile_status adaptive_create(const rutile_render_desc *desc, size_t pixels, adaptive_state *state,
                              rutile_error *error);
void adaptive_free(adaptive_state *state);

/* Samples per running pixel at the end of the round that starts at `samples`. */
uint32_t adaptive_round_end(const rutile_render_desc *desc, uint32_t samples);

/* The border, in pixels, that a window needs to converge as the full frame does. Each convergence test reads a pixel's
 * neighbours, so the border grows by one pixel per round. */
uint32_t adaptive_margin(const rutile_render_desc *desc);

/* Call after each round: estimates each pixel's error, and stops the pixels whose 3x3 neighbourhood has converged. */
void adaptive_test_convergence(adaptive_state *state, const film *f, uint32_t samples, uint32_t threads);

#endif
