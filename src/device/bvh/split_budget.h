/* How often each triangle may be split in space. Only those get an allowance whose box is far larger than the triangle
 * itself or than its mesh's typical one, so a scan or a leaf costs nothing, and the memory is known beforehand.
 *
 * A split triangle is listed in several leaves, where one ray may meet it more than once. So only opaque triangles get
 * an allowance: a shadow ray must be dimmed once by each clear one, and alpha is too costly to test twice. */
#ifndef DEVICE_BVH_SPLIT_BUDGET_H
#define DEVICE_BVH_SPLIT_BUDGET_H

#include "stage/stage.h"

/* One for each triangle, from malloc; NULL when memory runs out. */
uint8_t *split_budgets(const staged_scene *staged, uint32_t threads);

#endif
