/* Gems and polarising sheets. */
#ifndef STAGE_OPTICS_H
#define STAGE_OPTICS_H

#include "stage/steps.h"

/* Gives the last part its optic, if its material has one. `transform` took it from its own space, where it has those
 * extents, to that of its triangles. */
rutile_status stage_optic(staging *s, const affine *transform, dvec3 extents, bool has_frosted_facets);

/* The middle one of its extents in an instance. */
double optic_width(const optic_data *optic, const instance_data *instance);

/* Settles what depends on a gem's width. */
medium_data gem_medium(staging *s, const part_data *part);

/* After stage_lights. */
void warn_of_unlit_gems(staging *s);

/* A stone's `width` and `inclusions` are relative to its size, so each size needs a staged copy of its own. Says
 * whether that of `staged`, which may be NULL, will do for `placed`. */
bool can_reuse_staged_mesh(const staging *s, const placed_mesh *staged, const placed_mesh *placed);

#endif
