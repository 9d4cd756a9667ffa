/* Where a cut is widest. */
#ifndef SCENE_CUT_GIRDLE_H
#define SCENE_CUT_GIRDLE_H

#include "scene/cut/cut.h"

/* Halfway up the largest of its level sections: on the z axis, or in line with the centroid if that axis misses them.
 */
dvec3 girdle_middle(const rutile_cut *cut);

#endif
