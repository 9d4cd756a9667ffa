/* Optics: the parts that need spectral, polarised transport, which are gems and polarising sheets. */
#ifndef STAGE_OPTICS_H
#define STAGE_OPTICS_H

#include "stage/steps.h"

/* Adds the optic_data of the last staged part, if its material needs one. `extents` are the part's size in object
 * space, and `transform` maps that space to the space of its staged triangles. */
rutile_status stage_optic(staging *s, const affine *transform, dvec3 extents, bool has_frosted_facets);

/* A gem's width in an instance: the median of its three extents. */
double optic_width(const optic_data *optic, const instance_data *instance);

/* The medium inside a gem. Also sets the gem's absorption scale, which depends on its width. */
medium_data gem_medium(staging *s, const part_data *part);

/* Warns if a gem is lit only by delta lights, which a polished facet never reflects. Call it after stage_lights. */
void warn_of_unlit_gems(staging *s);

/* True if `placed` can reuse the staged copy of `staged`, which may be NULL. A gem's `gem_width` and `inclusions` are
 * relative to its size, so each size needs its own copy. */
bool can_reuse_staged_mesh(const staging *s, const placed_mesh *staged, const placed_mesh *placed);

#endif
