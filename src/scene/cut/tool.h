/* Concave tools. Their lengths are shares of the stone's width. */
#ifndef SCENE_CUT_TOOL_H
#define SCENE_CUT_TOOL_H

#include "base/array.h"
#include "scene/affine.h"

#include <rutile/rutile.h>

#define MAX_TOOL_SIZE 100.0f
#define MIN_TOOL_SIZE 1e-3f
#define MIN_TOOL_ANGLE 2.0f
#define MAX_TOOL_ANGLE 180.0f

/* One repeat of a tool. In its own space it is round about Y, and its stroke has no Z. */
typedef struct placed_tool {
    rutile_tool_kind kind;
    affine pose;
    dvec3 stroke;
    double radius, slope, half_height; /* as in the kernel's tool_data */
    float frosting;
    dvec3 centre, outward; /* what it takes lies within `reach` of the first, and beyond `depth` along the second */
    double reach, depth;
} placed_tool;

rutile_status check_tool(const rutile_tool_desc *tool, rutile_error *error);

static inline uint32_t tool_copies(const rutile_tool_desc *tool) { return tool->repeat * (tool->mirror ? 2 : 1); }
placed_tool tool_placed(const rutile_tool_desc *desc, uint32_t copy);

/* Finds its bounds in the stone that has these facets. Its `reach` stays 0 if it is clear of the stone. */
rutile_status tool_bound(placed_tool *tool, const rutile_facet *facets, size_t count, rutile_error *error);

#endif
