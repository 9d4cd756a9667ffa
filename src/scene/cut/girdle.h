/* Where a cut is widest. */
#ifndef SCENE_CUT_GIRDLE_H
#define SCENE_CUT_GIRDLE_H

#include "scene/cut/cut.h"

/* The point halfway up the range of heights with the largest cross-section. It is on the z axis or, if that misses the
 * solid, in line with the centroid. */
dvec3 girdle_middle(const rutile_cut *cut);

#endif
