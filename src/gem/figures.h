/* From a gauge's film to its metrics. */
#ifndef GEM_FIGURES_H
#define GEM_FIGURES_H

#include "render/film.h"

enum { METRICS = RUTILE_METRIC_ABSORBED + 1 };

typedef struct view_metrics {
    rutile_figure of[METRICS];
} view_metrics;

/* `tilted` is the row of the view that leans one degree further. */
view_metrics metrics_of_row(const film *f, uint32_t row, uint32_t tilted);

#endif
