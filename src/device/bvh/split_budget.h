/* How many spatial splits each triangle may get. Only a triangle whose box is far larger than the triangle itself, or
 * than its mesh's typical triangle, gets a budget. So dense scans and foliage cost nothing, and the memory is known
 * before the build.
 *
 * A split triangle is listed in several leaves, where one ray may hit it more than once. So only opaque triangles get a
 * budget: a transparent one must attenuate a shadow ray exactly once, and alpha is too costly to test twice. */
#ifndef DEVICE_BVH_SPLIT_BUDGET_H
#define DEVICE_BVH_SPLIT_BUDGET_H

#include "stage/stage.h"

/* Returns one budget per triangle, from malloc; NULL if memory runs out. */
uint8_t *split_budgets(const staged_scene *staged, uint32_t threads);

#endif
