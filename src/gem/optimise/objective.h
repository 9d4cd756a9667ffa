/* What makes one cut better than another: it is within the limits, and has the higher goal. */
#ifndef GEM_OPTIMISE_OBJECTIVE_H
#define GEM_OPTIMISE_OBJECTIVE_H

#include "gem/cut_gauge.h"
#include "scene/cut/retarget.h"

typedef enum goal_term { TERM_BRILLIANCE, TERM_FIRE, TERM_SCINTILLATION, TERM_TILT, TERM_YIELD, TERM_COUNT } goal_term;
extern const char *const goal_term_names[TERM_COUNT];

typedef enum quantity_kind {
    QUANTITY_SIDE_ANGLE,
    QUANTITY_RATIO,
    QUANTITY_PROPORTION,
    QUANTITY_TIER_ANGLE,
    QUANTITY_YIELD,
    QUANTITY_METRIC, /* this and the next need tracing */
    QUANTITY_TILT
} quantity_kind;

typedef struct cut_limit {
    const char *key;
    quantity_kind kind;
    uint32_t index; /* among the quantities of its kind */
    double low, high;
} cut_limit;

typedef struct objective {
    const rutile_cut *start;
    double weights[TERM_COUNT];
    ARRAY(cut_limit) limits; /* the user's, then the usual ones on what those leave free */
    size_t given_limits;
} objective;

/* Free `limits.items` also after a failure. */
rutile_status objective_create(const rutile_cut *start, const rutile_gem_desc *gem, const rutile_optimise_desc *desc,
                               objective *made, rutile_error *error);

/* False if the goal and the limits are all of the shape. */
bool objective_needs_tracing(const objective *wanted);
bool objective_needs_scintillation(const objective *wanted);
void objective_angle_range(const objective *wanted, cut_side side, double range[2]);

/* The share of the start's bounding box that is left when the largest stone of this cut is taken from it. */
double cut_yield(const rutile_cut *cut, const rutile_cut *start);

rutile_figure objective_goal(const objective *wanted, const rutile_cut *cut, const hand_metrics *metrics);

/* How far the cut is outside the limits; 0 within them. Without `metrics`, only its shape counts. `worst`, which may be
 * NULL, receives the limit that it misses most. */
double objective_excess(const objective *wanted, const rutile_cut *cut, const hand_metrics *metrics,
                        const cut_limit **worst);

/* True if the cut is within the user's own limits. */
bool objective_allows(const objective *wanted, const rutile_cut *cut, const hand_metrics *metrics);

/* NaN for a figure that needs `metrics`, if they are NULL. */
double limited_value(const objective *wanted, const cut_limit *limit, const rutile_cut *cut,
                     const hand_metrics *metrics);

#endif
