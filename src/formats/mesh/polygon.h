/* Triangulates polygons. */
#ifndef FORMATS_MESH_POLYGON_H
#define FORMATS_MESH_POLYGON_H

#include "scene/affine.h"

#include <stdint.h>

/* Writes the corner indices of `count` - 2 triangles with the polygon's winding. They cover it exactly if it is planar
 * and does not cross itself; it may touch itself, as with a bridge to a hole. Returns false if memory runs out. */
bool polygon_triangulate(const dvec3 *points, uint32_t count, uint32_t *corners);

#endif
