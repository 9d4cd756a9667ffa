/* What the optimiser may change in a cut. */
#ifndef GEM_OPTIMISE_VARIABLES_H
#define GEM_OPTIMISE_VARIABLES_H

#include "scene/cut/retarget.h"

typedef enum variable_kind { VARIABLE_MAIN_ANGLE, VARIABLE_PROPORTION, VARIABLE_TIER } variable_kind;

typedef struct variable {
    variable_kind kind;
    uint32_t index; /* a cut_side, or the index of a proportion or a tier */
    double step;    /* a change that is just large enough to matter */
} variable;

enum { MAX_VARIABLES = 24 };

typedef struct variable_list {
    uint32_t count;
    variable items[MAX_VARIABLES];
} variable_list;

/* A built-in cut's outline changes only by the proportions that the limits name. A design's largest tiers are taken. */
variable_list variables_of(const rutile_cut *cut, const rutile_optimise_desc *desc);

/* A design's main angle, or a built-in cut's `crown_angle` or `pavilion_angle`. 0 if it has none. */
double side_angle(const rutile_cut *cut, cut_side side);

/* Both are RUTILE_BAD_ARGUMENT if no such cut exists. `steps` has a number of steps for each variable. */
rutile_status cut_with_side_angles(const rutile_cut *cut, const double angles[2], rutile_cut **made);
rutile_status cut_with_steps(const rutile_cut *cut, const variable_list *variables, const double *steps,
                             rutile_cut **made);

#endif
