/* The facets and tools of a carved stone: see kernel/geometry/carving.h. */
#ifndef STAGE_CARVING_H
#define STAGE_CARVING_H

#include "stage/steps.h"

/* Makes `shape` that stone. `scale` is its width in the shape's space. */
rutile_status stage_carving(staging *s, const stone_carving *carving, double scale, shape_data *shape);

#endif
