/* Concave faceting tools. Their lengths are fractions of the stone's width. */
#ifndef SCENE_CUT_TOOL_H
#define SCENE_CUT_TOOL_H

#include "base/array.h"
#include "scene/affine.h"

#include <rutile/rutile.h>

#define MAX_TOOL_SIZE 100.0f
#define MIN_TOOL_SIZE 1e-3f
#define MIN_TOOL_ANGLE 2.0f
#define MAX_TOOL_ANGLE 180.0f

/* One copy of a tool. In tool space it is a solid of revolution about Y, and its stroke lies in the XY plane. */
typedef struct placed_tool {
    rutile_tool_kind kind;
    affine pose;
    dvec3 stroke;
    double radius, slope, half_height; /* as in the kernel's tool_data */
    float frosting;
    /* The removed volume lies within the sphere (centre, reach), and where dot(outward, x) > depth. */
    dvec3 centre, outward;
    double reach, depth;
} placed_tool;

rutile_status check_tool(const rutile_tool_desc *tool, rutile_error *error);

static inline uint32_t tool_copies(const rutile_tool_desc *tool) { return tool->repeat * (tool->mirror ? 2 : 1); }
placed_tool tool_placed(const rutile_tool_desc *desc, uint32_t copy);

/* Bounds the volume that the tool removes from the stone with these facets. `reach` stays 0 if the tool misses the
 * stone. */
rutile_status tool_bound(placed_tool *tool, const rutile_facet *facets, size_t count, rutile_error *error);

#endif
