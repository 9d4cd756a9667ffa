/* Builds the GPU's compressed eight-wide BVH, with child boxes quantised to 8 bits (Ylitie, Karras and Laine 2017).
 * kernel/trace/compressed_bvh.h traverses it. */
#ifndef DEVICE_BVH_COMPRESSED_H
#define DEVICE_BVH_COMPRESSED_H

#include "device/bvh/scene_trees.h"

/* Fills in the compressed_* arrays and the job's roots. `trees` caches the rigid meshes' trees between scenes. */
rutile_status compressed_bvh_build(staged_scene *staged, uint32_t threads, scene_trees *trees, rutile_error *error);

/* Builds a BVH of the analytic shapes alone, for a GPU that traces meshes with ray queries. */
rutile_status compressed_bvh_of_shapes(staged_scene *staged, uint32_t threads, rutile_error *error);

#endif
