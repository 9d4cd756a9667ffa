/* Changes some tiers of a design, and the others as little as keeps every meeting point. Indices and the girdle stay.
 */
#ifndef SCENE_CUT_TIER_CHANGE_H
#define SCENE_CUT_TIER_CHANGE_H

#include "scene/cut/cut.h"

enum { MAX_CHANGED_TIERS = 128 };

/* False for a girdle, a culet, and every tier of a design with more than MAX_CHANGED_TIERS. */
bool tier_can_change(const rutile_cut *cut, uint32_t tier);

/* Makes a tier steeper by `amount` degrees, or lowers a table by so many hundredths of the width. */
typedef struct tier_step {
    uint32_t tier;
    double amount;
} tier_step;

/* Takes all the steps at once. RUTILE_BAD_ARGUMENT if the meeting points do not allow that. */
rutile_status cut_with_tiers_changed(const rutile_cut *cut, const tier_step *steps, uint32_t count,
                                     rutile_cut **changed, rutile_error *error);

#endif
