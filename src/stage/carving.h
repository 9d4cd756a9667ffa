/* The facets and tools of a carved stone: see kernel/geometry/carving.h. */
#ifndef STAGE_CARVING_H
#define STAGE_CARVING_H

#include "stage/steps.h"

/* Fills `shape` with the carved stone. `scale` is the stone's width in the shape's space. */
rutile_status stage_carving(staging *s, const stone_carving *carving, double scale, shape_data *shape);

#endif
