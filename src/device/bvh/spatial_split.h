/* Spatial splits (Stich, Friedrich and Dietrich, "Spatial Splits in Bounding Volume Hierarchies", 2009): a triangle
 * that crosses the boundary between two nodes goes to both, each time with the box of its piece. That pays for long,
 * thin and large triangles. Only opaque ones are split: see allowance.h. */
#ifndef DEVICE_BVH_SPATIAL_SPLIT_H
#define DEVICE_BVH_SPATIAL_SPLIT_H

#include "device/bvh/object_split.h"
#include "stage/stage.h"

/* The items are the scene's triangles. */
split_plane best_spatial_split(const staged_scene *staged, const span *whole, const sah_params *leaves,
                               uint32_t threads);

/* Splits the items that cross the boundary and have an allowance. The result is ready for span_partition. */
span split_items(const staged_scene *staged, const span *whole, split_plane chosen, uint32_t threads);

#endif
