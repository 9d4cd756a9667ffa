/* The signed distance function of a carving tool, in the tool's own space. Results are as in shape_sdf.h. */
#ifndef KERNEL_GEOMETRY_TOOL_SDF_H
#define KERNEL_GEOMETRY_TOOL_SDF_H

#include "kernel/geometry/shape_sdf.h"

KERNEL vec3 vector_to_tool(IN(tool_data) tool, vec3 v) {
    return v3(dot3(tool->x.xyz, v), dot3(tool->y.xyz, v), dot3(tool->z.xyz, v));
}

KERNEL vec3 point_to_tool(IN(tool_data) tool, vec3 p) {
    return vector_to_tool(tool, p) + v3(tool->x.w, tool->y.w, tool->z.w);
}

KERNEL vec3 tool_stroke(IN(tool_data) tool) { return v3(tool->stroke.x, tool->stroke.y, 0.0f); }

/* The tool's SDF at the start of its stroke. */
KERNEL vec4 unswept_tool_sdf(IN(tool_data) tool, vec3 p) {
    float off_axis = k_sqrt(p.x * p.x + p.z * p.z), up = sign_of(p.y);
    vec4 field;
    if (tool->kind >= TOOL_SPHERE) {
        field = profile_point(v2(k_max(off_axis - (tool->radius - tool->half_height), 0.0f), p.y), tool->half_height);
    } else {
        float slope = tool->kind == TOOL_DISC ? tool->slope * up : tool->slope;
        vec4 wall = profile_line(v2(off_axis - tool->radius, p.y), v2(1.0f, -slope) / k_sqrt(1.0f + slope * slope));
        vec4 cap = v4(0.0f, up, 0.0f, k_abs(p.y) - tool->half_height);
        field = cap.w > wall.w ? cap : wall;
    }
    float outwards = field.x / k_max(off_axis, 1e-15f);
    return v4(p.x * outwards, field.y, p.z * outwards, field.w);
}

#define STROKE_BISECTIONS 20u

/* The swept tool's SDF: the minimum over the stroke, by bisection. The first guess is exact for a stroke perpendicular
 * to the axis. The last two gradients are blended into one perpendicular to the stroke, as a swept edge needs. */
KERNEL vec4 tool_sdf(IN(tool_data) tool, vec3 p) {
    vec3 stroke = tool_stroke(tool);
    float squared = dot3(stroke, stroke), low = 0.0f, high = 1.0f;
    float share = squared > 0.0f ? saturate(dot3(p, stroke) / squared) : 0.0f;
    vec4 before = splat4(0.0f), after = splat4(0.0f);
    NO_UNROLL for (uint i = 0u; i < STROKE_BISECTIONS; i++) {
        vec4 field = unswept_tool_sdf(tool, p - stroke * share);
        float ahead = dot3(field.xyz, stroke);
        if (ahead * ahead <= 1e-12f * squared || share == (ahead > 0.0f ? 1.0f : 0.0f)) return field;
        if (ahead > 0.0f) {
            before = field;
            low = share;
        } else {
            after = field;
            high = share;
        }
        share = i > 0u ? 0.5f * (low + high) : (ahead > 0.0f ? 1.0f : 0.0f);
    }
    float ahead = dot3(before.xyz, stroke);
    return lerp4(before, after, ahead / (ahead - dot3(after.xyz, stroke)));
}

#endif
