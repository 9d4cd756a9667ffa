/* A stone's metrics, with their standard errors, from the gauge's film. */
#ifndef GEM_FIGURES_H
#define GEM_FIGURES_H

#include "render/film.h"

enum { METRICS = RUTILE_METRIC_ABSORBED + 1 };

typedef struct view_metrics {
    rutile_figure of[METRICS];
} view_metrics;

/* The metrics of the view in `row`. `tilted` is the row of the same view tilted one degree further, for
 * scintillation. */
view_metrics metrics_of_row(const film *f, uint32_t row, uint32_t tilted);

#endif
