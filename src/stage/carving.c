/* Packs a carved stone's facets and tools for the kernel. */
#include "stage/carving.h"

#include "kernel/math/vector.h"
#include "scene/cut/polyhedron.h"

_Static_assert(MAX_TOOLS == RUTILE_MAX_TOOLS, "the kernel has a bit for each tool");

static vec4 plane_from(dvec3 normal, double distance) { return with_w(to_vec4(normal).xyz, (float)distance); }

static tool_data tool_from(const placed_tool *tool, double scale) {
    static const uint kinds[] = {[RUTILE_TOOL_CYLINDER] = TOOL_CONE,
                                 [RUTILE_TOOL_CONE] = TOOL_CONE,
                                 [RUTILE_TOOL_RING] = TOOL_RING,
                                 [RUTILE_TOOL_DISC] = TOOL_DISC,
                                 [RUTILE_TOOL_SPHERE] = TOOL_SPHERE};
    const affine *pose = &tool->pose;
    return (tool_data){
        .x = plane_from(pose->x, -dvec3_dot(pose->x, pose->origin) * scale),
        .y = plane_from(pose->y, -dvec3_dot(pose->y, pose->origin) * scale),
        .z = plane_from(pose->z, -dvec3_dot(pose->z, pose->origin) * scale),
        .stroke = to_vec4(tool->stroke * scale).xy,
        .radius = (float)(tool->radius * scale),
        .slope = (float)tool->slope,
        .half_height = (float)(tool->half_height * scale),
        .frosting = tool->frosting,
        .kind = kinds[tool->kind],
    };
}

rutile_status stage_carving(staging *s, const stone_carving *carving, double scale, shape_data *shape) {
    staged_scene *staged = s->staged;
    size_t facets = carving->facets.count, tools = carving->tools.count;
    if (!ARRAY_RESERVE(staged->carvings, 2 * (facets + tools)) || !ARRAY_RESERVE(staged->tools, tools))
        return FAIL_MEMORY(s->error);
    *shape = (shape_data){.kind = SHAPE_CARVED,
                          .rounding = 1,
                          .first_facet = (uint)staged->carvings.count,
                          .facet_count = (uint)facets,
                          .first_tool = (uint)staged->tools.count,
                          .tool_count = (uint)tools};
    vec4 *planes = staged->carvings.items + shape->first_facet, *bounds = planes + facets,
         *frostings = bounds + 2 * tools;
    for (size_t i = 0; i < facets; i++) {
        planes[i] = plane_from(facet_normal(&carving->facets.items[i]), carving->facets.items[i].distance * scale);
        frostings[i] = carving->facets.items[i].frosting;
    }
    for (size_t i = 0; i < tools; i++) {
        const placed_tool *tool = &carving->tools.items[i];
        bounds[2 * i] = plane_from(tool->centre * scale, tool->reach * scale);
        bounds[2 * i + 1] = plane_from(tool->outward, tool->depth * scale);
        staged->tools.items[staged->tools.count++] = tool_from(tool, scale);
        shape->rounding = k_max(shape->rounding, (float)((dvec3_length(tool->pose.origin) + tool->radius) * scale));
    }
    staged->carvings.count += 2 * (facets + tools);
    staged->job.features |= FEATURE_TOOLS;
    return RUTILE_OK;
}
