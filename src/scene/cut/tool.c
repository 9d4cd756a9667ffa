/* Validates and places a concave tool, and bounds the volume that it removes. */
#include "scene/cut/tool.h"

#include "base/error.h"
#include "scene/checks.h"
#include "scene/cut/faceting.h"
#include "scene/cut/polyhedron.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

rutile_status check_tool(const rutile_tool_desc *tool, rutile_error *error) {
    const field_range fields[] = {
        FIELD(tool, at, -MAX_TOOL_SIZE, MAX_TOOL_SIZE),     FIELD(tool, axis, -MAX_LENGTH, MAX_LENGTH),
        FIELD(tool, radius, MIN_TOOL_SIZE, MAX_TOOL_SIZE),  FIELD(tool, top_radius, 0, MAX_TOOL_SIZE),
        FIELD(tool, length, MIN_TOOL_SIZE, MAX_TOOL_SIZE),  FIELD(tool, angle, MIN_TOOL_ANGLE, MAX_TOOL_ANGLE),
        FIELD(tool, stroke, -MAX_TOOL_SIZE, MAX_TOOL_SIZE), FIELD(tool, frosting, 0, 1),
    };
    TRY(check_range("kind", (float)tool->kind, RUTILE_TOOL_CYLINDER, RUTILE_TOOL_SPHERE, error));
    TRY(check_fields(fields, COUNT_OF(fields), error));
    TRY(check_range("repeat", (float)tool->repeat, 1, RUTILE_MAX_TOOLS, error));
    if (dvec3_length(dvec3_from(tool->axis)) == 0) return FAIL(error, RUTILE_BAD_ARGUMENT, "axis must not be 0");
    if (tool->kind == RUTILE_TOOL_RING && tool->length > 2 * tool->radius)
        return FAIL(error, RUTILE_BAD_ARGUMENT,
                    "a ring's length, which is its thickness, is %g: more than twice its radius", tool->length);
    return RUTILE_OK;
}

static void shape_tool(const rutile_tool_desc *desc, placed_tool *tool) {
    tool->radius = desc->radius;
    tool->half_height = desc->kind == RUTILE_TOOL_SPHERE ? desc->radius : 0.5 * desc->length;
    if (desc->kind == RUTILE_TOOL_CONE) {
        tool->radius = 0.5 * ((double)desc->radius + desc->top_radius);
        tool->slope = ((double)desc->top_radius - desc->radius) / desc->length;
    }
    if (desc->kind == RUTILE_TOOL_DISC && desc->angle < MAX_TOOL_ANGLE) {
        tool->slope = -1 / tan_degrees(0.5 * desc->angle);
        tool->half_height = MIN(tool->half_height, -tool->radius / tool->slope);
    }
}

/* A component of a stroke below this fraction of its length is rounding error, and becomes 0. */
#define MIN_STROKE_SHARE 1e-4

placed_tool tool_placed(const rutile_tool_desc *desc, uint32_t copy) {
    placed_tool tool = {.kind = desc->kind, .frosting = desc->frosting};
    shape_tool(desc, &tool);
    dvec3 axis = dvec3_unit(dvec3_from(desc->axis)), stroke = dvec3_from(desc->stroke);
    double along = dvec3_dot(stroke, axis), least = MIN_STROKE_SHARE * MAX(dvec3_length(stroke), MIN_TOOL_SIZE);
    dvec3 across = stroke - axis * along;
    tool.stroke = (dvec3){dvec3_length(across) > least ? dvec3_length(across) : 0, fabs(along) > least ? along : 0, 0};
    if (tool.stroke.x == 0) across = dvec3_cross(axis, fabs(axis.x) < 0.5 ? (dvec3){1, 0, 0} : (dvec3){0, 1, 0});
    across = dvec3_unit(across);

    affine own = {across, axis, dvec3_cross(across, axis), dvec3_from(desc->at)};
    affine turn = affine_from_degrees((dvec3){0, 360.0 * (copy % desc->repeat) / desc->repeat, 0});
    if (copy >= desc->repeat) turn.x = -turn.x;
    tool.pose = affine_compose(&turn, &own);
    return tool;
}

/* The support function of the swept tool: its extent along a unit direction in tool space. */
static double support_distance(const placed_tool *tool, dvec3 direction) {
    double radial = sqrt(direction.x * direction.x + direction.z * direction.z), height = tool->half_height,
           widening = tool->slope * height;
    double distance = tool->radius * radial + fabs(widening * radial + height * direction.y);
    if (tool->kind == RUTILE_TOOL_DISC)
        distance = tool->radius * radial + MAX(widening * radial + height * fabs(direction.y), 0);
    if (tool->kind == RUTILE_TOOL_RING || tool->kind == RUTILE_TOOL_SPHERE)
        distance = (tool->radius - height) * radial + height;
    return distance + MAX(dvec3_dot(direction, tool->stroke), 0);
}

/* The number of planes that bound a tool: one per meridian and latitude, and the two poles. */
enum { MERIDIANS = 8, LATITUDES = 5, PLANES_AROUND = MERIDIANS * LATITUDES + 2 };

/* Padding for the kernel's rounding error. */
#define SLACK 1e-3

static void bounding_planes(const placed_tool *tool, rutile_facet planes[PLANES_AROUND]) {
    for (int i = 0; i < PLANES_AROUND; i++) {
        int latitude = i < MERIDIANS * LATITUDES ? i / MERIDIANS - LATITUDES / 2 : (i % 2 ? 3 : -3);
        dvec3 around = cos_sin_degrees(360.0 * i / MERIDIANS), up = cos_sin_degrees(30.0 * latitude);
        dvec3 direction = {around.x * up.x, up.y, around.y * up.x}, normal = affine_vector(&tool->pose, direction);
        planes[i] = (rutile_facet){.normal = {normal.x, normal.y, normal.z},
                                   .distance = support_distance(tool, direction) +
                                               dvec3_dot(normal, tool->pose.origin) + SLACK};
    }
}

static void bound_by(const polyhedron *removed, const rutile_facet *facets, size_t count, placed_tool *tool) {
    const dvec3 *corners = removed->vertices.items, *end = corners + removed->vertices.count;
    dbox box = DBOX_EMPTY;
    for (const dvec3 *corner = corners; corner < end; corner++) dbox_grow(&box, *corner);
    tool->centre = dbox_centre(&box);
    for (const dvec3 *corner = corners; corner < end; corner++)
        tool->reach = MAX(tool->reach, dvec3_length(*corner - tool->centre) + SLACK);

    double thinnest = INFINITY;
    for (const rutile_facet *facet = facets; facet < facets + count; facet++) {
        double depth = INFINITY;
        for (const dvec3 *corner = corners; corner < end; corner++)
            depth = MIN(depth, dvec3_dot(*corner, facet_normal(facet)));
        if (facet->distance - depth >= thinnest) continue;
        thinnest = facet->distance - depth;
        tool->outward = facet_normal(facet);
        tool->depth = depth - SLACK;
    }
}

rutile_status tool_bound(placed_tool *tool, const rutile_facet *facets, size_t count, rutile_error *error) {
    rutile_facet *planes = array_zeroed(PLANES_AROUND + count, sizeof *planes);
    if (!planes) return FAIL_MEMORY(error);
    bounding_planes(tool, planes);
    memcpy(planes + PLANES_AROUND, facets, count * sizeof *facets);
    polyhedron removed = {0};
    rutile_status status = polyhedron_build(planes, (uint32_t)(PLANES_AROUND + count), &removed, NULL);
    if (status == RUTILE_OK) bound_by(&removed, facets, count, tool);
    polyhedron_free(&removed);
    free(planes);
    return status == RUTILE_OUT_OF_MEMORY ? FAIL_MEMORY(error) : RUTILE_OK;
}
