/* Adds parts, their triangles and instances of them to the staged arrays. */
#ifndef STAGE_PARTS_H
#define STAGE_PARTS_H

#include "stage/steps.h"

/* Triangles without area are left out. If `in_world`, the mesh is staged at `placement` and its emitters are numbered.
 * Otherwise it stays in its own space, and `placement` is its first instance's. */
rutile_status stage_mesh_parts(staging *s, const scene_mesh *mesh, const affine *placement, bool in_world);

/* A part_data for the vertices and triangles that are appended next, with no attributes. */
part_data part_from(const staging *s, rutile_id material);

/* An instance's transform into render space, whose origin is `s->centre`. */
affine recentred(const staging *s, const placed_mesh *placed);
rutile_status stage_instance(staging *s, const affine *m, uint32_t mesh, rutile_id node);

#endif
