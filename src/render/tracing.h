/* Feeds a device until its film is done: the probe, and then round after round. */
#ifndef RENDER_TRACING_H
#define RENDER_TRACING_H

#include "render/adaptive.h"

/* After a round: clears the marks of pixels that may stop, forecasts the paths to go, and counts those that run. */
typedef size_t judge_function(void *context, adaptive_state *state, const film *f, uint32_t samples);

typedef struct tracing {
    const rutile_render_desc *desc; /* with its preset applied */
    device *device;
    film *film;
    rutile_stats *stats;
    rutile_error *error;
    judge_function *judge; /* NULL: by the noise of a picture */
    void *context;

    adaptive_state adaptive;
    ARRAY(uint32_t) pixels; /* of the unit in hand */
    double start, unit_paths, fraction;
} tracing;

/* The caller fills in the first seven fields. After RUTILE_CANCELLED the film holds what was traced. */
rutile_status trace_film(tracing *t);

/* Tells the caller's progress function, and gives RUTILE_CANCELLED if that says to stop. */
rutile_status report_progress(const tracing *t, double fraction, double seconds_left);

#endif
