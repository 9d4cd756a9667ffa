/* The optimiser: searches for the angles or proportions at which a cut does best in a material. A job of the kind
 * RUTILE_JOB_OPTIMISE runs it. docs/cuts.md defines the goal and the limits. */
#ifndef INCLUDE_RUTILE_OPTIMISE_H
#define INCLUDE_RUTILE_OPTIMISE_H

#include "cut.h"
#include "gauge.h"

RUTILE_BEGIN_C

/* A term of the goal: "brilliance", "fire", "scintillation", "tilt" or "yield". */
typedef struct rutile_goal_term {
    const char *name;
    double weight;
} rutile_goal_term;

/* Keeps an angle, a ratio, a proportion or a metric in a range. Either end may be infinite. */
typedef struct rutile_limit {
    const char *key;
    double low, high;
} rutile_limit;

typedef struct rutile_optimise_desc {
    size_t struct_size;
    uint32_t term_count, limit_count;
    const rutile_goal_term *terms; /* none: brilliance 1 and fire 0.5 */
    const rutile_limit *limits;
    float time_limit; /* of the search, in seconds; 0: none */
    const char *map;  /* a path for an .svg of the goal over the two main angles; or NULL */
    /* NULL, or a scene whose first stone is the start, in its gem. The job's input then only names it. */
    const rutile_scene *stone;
} rutile_optimise_desc;
RUTILE_DECLARE_DEFAULTS(optimise)

/* A cut, measured with samples that the search did not use. */
typedef struct rutile_scored_cut {
    const rutile_cut *cut;
    double crown_angle, pavilion_angle; /* 0 if it has none */
    const rutile_figure *metrics;       /* by rutile_metric: means over the views of a stone in the hand */
    rutile_figure tilt, goal;
    double yield;
    uint32_t proportion_count; /* 0 unless it is a built-in cut */
    const rutile_proportion *proportions;
} rutile_scored_cut;

typedef struct rutile_optimum {
    const rutile_scored_cut *before, *after;
    uint32_t candidates; /* how many were traced */
    double seconds;      /* that the search took */
    /* The same for its first stage, the map, with the largest standard error of a brilliance there. */
    uint32_t map_candidates;
    double map_seconds, map_error;
} rutile_optimum;

RUTILE_END_C

#endif
