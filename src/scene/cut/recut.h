/* Gives some of a cut's tiers new angles, as the key `tiers` of a scene file does. */
#ifndef SCENE_CUT_RECUT_H
#define SCENE_CUT_RECUT_H

#include "scene/cut/cut.h"

/* Fails if no cut can result from this change, whatever the others are. */
rutile_status recut_check_change(const rutile_cut *cut, const rutile_tier_change *change, rutile_error *error);

/* As rutile_cut_change_tiers. The new cut has `cut` as its design. */
rutile_status cut_recut(const rutile_cut *cut, const rutile_tier_change *changes, uint32_t count, rutile_cut **recut,
                        rutile_error *error);

#endif
