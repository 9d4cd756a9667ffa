/* Groups a cut's facets into tiers, and picks the main ones. */
#ifndef SCENE_CUT_TIERS_H
#define SCENE_CUT_TIERS_H

#include "scene/cut/cut.h"

#include <math.h>

#define AXIS_TOLERANCE 1e-7 /* a smaller part of a unit normal is rounding */

/* Designs that were fitted to a mesh have girdles of such angles as 89.998 degrees. This allows 0.057 degrees. */
#define GIRDLE_TOLERANCE 1e-3

/* The sine of the facet's angle. */
static inline double facet_sine(const rutile_facet *facet) {
    return sqrt(facet->normal[0] * facet->normal[0] + facet->normal[1] * facet->normal[1]);
}

/* The level direction that the facet faces; 0 for a level facet. */
static inline dvec3 facet_outwards(const rutile_facet *facet) {
    return dvec3_unit((dvec3){facet->normal[0], facet->normal[1], 0});
}

/* True for a table and for a flat culet. */
static inline bool facet_is_level(const rutile_facet *facet) { return facet_sine(facet) < AXIS_TOLERANCE; }

static inline rutile_tier_side facet_side(const rutile_facet *facet) {
    if (fabs(facet->normal[2]) < GIRDLE_TOLERANCE) return RUTILE_SIDE_GIRDLE;
    return facet->normal[2] > 0 ? RUTILE_SIDE_CROWN : RUTILE_SIDE_PAVILION;
}

/* Fills in the tiers and `tier_of_facet`, which at first holds places in `listed`. Without `listed`, facets are grouped
 * by name, angle and distance. The texts are borrowed. False when memory runs out. */
bool tiers_build(rutile_cut *cut, const rutile_tier *listed);

dbox tier_bounds(const rutile_cut *cut, const rutile_tier *tier);

/* NULL if that side has no sloping facet. */
const rutile_tier *tiers_main(const rutile_cut *cut, rutile_tier_side side);

/* The main tier by shape alone: the tallest, and of equally tall ones the steepest. On the pavilion it must come near
 * the culet. Scaling the side's height does not change the choice. */
const rutile_tier *tiers_find_main(const rutile_cut *cut, rutile_tier_side side);

/* Makes the side's first tier with this angle, which has no sign, its main one. Does nothing if there is none. */
void tiers_prefer_main(rutile_cut *cut, rutile_tier_side side, double angle);

#endif
