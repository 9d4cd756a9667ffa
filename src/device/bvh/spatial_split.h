/* Spatial splits, as in the SBVH (Stich, Friedrich and Dietrich, "Spatial Splits in Bounding Volume Hierarchies",
 * 2009). A triangle that crosses the plane between two nodes goes to both, each time with the box of its clipped piece.
 * That pays for long, thin and large triangles. Only opaque ones are split: see split_budget.h. */
#ifndef DEVICE_BVH_SPATIAL_SPLIT_H
#define DEVICE_BVH_SPATIAL_SPLIT_H

#include "device/bvh/object_split.h"
#include "stage/stage.h"

/* The items must be the scene's triangles. */
split_plane best_spatial_split(const staged_scene *staged, const span *whole, const sah_params *leaves,
                               uint32_t threads);

/* Splits the items that cross the plane and have a split budget left. The result is ready for span_partition. */
span split_items(const staged_scene *staged, const span *whole, split_plane chosen, uint32_t threads);

#endif
