/* The optimiser's map as a chart. */
#ifndef JOB_GOAL_MAP_SVG_H
#define JOB_GOAL_MAP_SVG_H

#include "gem/optimise/search.h"

typedef struct goal_chart {
    const char *design, *gem; /* `gem` may be "" */
    const objective *wanted;
    const goal_map *map;
    const rutile_optimum *optimum;
} goal_chart;

/* A file_encoder of a goal_chart. */
rutile_status goal_map_encode(const void *chart, const char *name, void **bytes, size_t *size, rutile_error *error);

#endif
