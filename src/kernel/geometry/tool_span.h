/* The interval of a line that lies inside a swept tool. A span runs from x to y, and is empty unless x < y.
 *
 * The pairs (t on the line, fraction of the stroke) at which the tool contains the line's point form a convex region.
 * Its extreme values of t lie on one of five straight lines: the stroke's two ends, where the wall grazes the point,
 * and where either cap does. Along each, the point moves straight relative to the tool, which gives a closed form. */
#ifndef KERNEL_GEOMETRY_TOOL_SPAN_H
#define KERNEL_GEOMETRY_TOOL_SPAN_H

#include "kernel/geometry/tool_sdf.h"

#define NO_SPAN v2(FAR, -FAR)

KERNEL vec2 span_intersection(vec2 a, vec2 b) { return v2(k_max(a.x, b.x), k_min(a.y, b.y)); }
KERNEL vec2 span_hull(vec2 a, vec2 b) { return b.x < b.y ? v2(k_min(a.x, b.x), k_max(a.y, b.y)) : a; }
KERNEL float away_from_zero(float x, float minimum) { return k_abs(x) < minimum ? minimum : x; }

/* The interval of t in which start + rate * t lies within `limits`. */
KERNEL vec2 span_within(float start, float rate, vec2 limits) {
    vec2 ends = (limits - start) * (1.0f / away_from_zero(rate, 1e-20f));
    return ends.x < ends.y ? ends : ends.yx;
}

/* A wall (r, s, k) is the quadric x^2 + z^2 + k y^2 <= (r + s y)^2. These give half its gradient, and half its Hessian
 * times v. */
KERNEL vec3 wall_gradient(vec3 wall, vec3 p) { return v3(p.x, wall.z * p.y - wall.y * (wall.y * p.y + wall.x), p.z); }
KERNEL vec3 wall_hessian(vec3 wall, vec3 v) { return v3(v.x, (wall.z - wall.y * wall.y) * v.y, v.z); }

/* Clips `span` to the inside of a wall. The quadratic is solved about its vertex, so a thin tool loses no precision. */
KERNEL vec2 wall_span(vec3 wall, vec3 origin, vec3 direction, vec2 span) {
    float a = away_from_zero(dot3(wall_hessian(wall, direction), direction), 1e-12f);
    float middle = k_clamp(-dot3(wall_gradient(wall, origin), direction) / a, span.x, span.y);
    vec3 p = direction * middle + origin;
    float b = dot3(wall_gradient(wall, p), direction),
          c = dot3(v3(p.x, wall.z * p.y, p.z), p) - square(wall.y * p.y + wall.x);
    float squared = b * b - a * c;
    if (squared <= 0.0f) return a > 0.0f ? NO_SPAN : span;
    float q = -b - sign_of(b) * k_sqrt(squared), first = k_min(q / a, c / q), last = k_max(q / a, c / q);
    bool widens = wall.y * direction.y > 0.0f; /* a steep line meets both nappes of a cone, and only one counts */
    return span_intersection(span, (a > 0.0f ? v2(first, last) : (widens ? v2(last, FAR) : v2(-FAR, first))) + middle);
}

/* The line's interval in the solid that a wall, cut off at two heights, sweeps along `stroke`. */
KERNEL vec2 swept_span(vec3 wall, vec2 heights, vec3 stroke, vec3 origin, vec3 direction, vec2 range) {
    vec2 whole = NO_SPAN;
    float squared = dot3(stroke, stroke);
    NO_UNROLL for (uint line = 0u; line < (squared > 0.0f ? 5u : 1u); line++) {
        vec2 span = range;
        vec2 share = v2(to_float(line), 0.0f); /* the fraction of the stroke at t = 0, and its rate of change */
        if (line >= 2u) {
            vec3 across = line == 2u ? wall_hessian(wall, stroke) : v3(0.0f, 1.0f, 0.0f);
            float lead = dot3(across, stroke), offset = line == 3u ? -heights.x : -heights.y;
            if (line == 2u ? lead <= 1e-6f * squared : lead == 0.0f) continue;
            share = v2(dot3(across, origin) + (line == 2u ? -wall.x * wall.y * stroke.y : offset),
                       dot3(across, direction)) /
                    lead;
            span = span_intersection(span, span_within(share.x, share.y, v2(0.0f, 1.0f)));
        }
        if (line < 3u)
            span = span_intersection(
                span, span_within(origin.y - stroke.y * share.x, direction.y - stroke.y * share.y, heights));
        if (!(span.x < span.y)) continue;
        float middle = 0.5f * (span.x + span.y);
        vec3 start = direction * middle + origin - stroke * saturate(share.y * middle + share.x);
        whole = span_hull(whole, wall_span(wall, start, direction - stroke * share.y, span - middle) + middle);
    }
    return whole;
}

/* The line's interval in a ring tool, by Newton's method from each end, which never overshoots on a convex SDF. */
KERNEL vec2 ring_span(IN(tool_data) tool, vec3 origin, vec3 direction, vec2 span) {
    float heading = 1.0f;
    NO_UNROLL for (uint i = 0u; i < 64u && (span.y - span.x) * heading > 0.0f; i++) {
        vec4 field = tool_sdf(tool, direction * span.x + origin);
        float approach = -heading * dot3(field.xyz, direction);
        if (field.w < SHAPE_TOLERANCE * k_max(tool->radius, 1.0f)) {
            span = span.yx;
            if (heading < 0.0f) return span;
            heading = -1.0f;
        } else if (approach > 0.0f) {
            span.x += heading * field.w / approach;
        } else {
            break;
        }
    }
    return NO_SPAN;
}

/* Tests a line, given in the stone's space, against the bounding box of the swept tool. */
KERNEL bool tool_box_is_hit(IN(tool_data) tool, vec3 from, vec3 along, vec2 range) {
    vec3 origin = point_to_tool(tool, from) - 0.5f * tool_stroke(tool), direction = vector_to_tool(tool, along);
    float widest = tool->radius + (tool->kind == TOOL_CONE ? k_abs(tool->slope) * tool->half_height : 0.0f);
    vec3 half_size = v3(widest, tool->half_height, widest) + 0.5f * abs3(tool_stroke(tool)) + SHAPE_MARGIN;
    vec3 middle = direction * (0.5f * (range.x + range.y)) + origin, size = abs3(direction);
    /* Separating axis test: the box's three axes, and their cross products with the line. */
    return largest(abs3(middle) - size * (0.5f * (range.y - range.x)) - half_size) < 0.0f &&
           largest(abs3(cross3(middle, direction)) - (half_size.yzx * size.zxy + half_size.zxy * size.yzx)) <= 0.0f;
}

/* The interval within `range` that a line, given in the stone's space, spends inside a tool. */
KERNEL vec2 tool_span(IN(tool_data) tool, vec3 from, vec3 along, vec2 range) {
    vec3 origin = point_to_tool(tool, from), direction = vector_to_tool(tool, along), stroke = tool_stroke(tool);
    if (tool->kind == TOOL_RING) return ring_span(tool, origin, direction, range);
    vec3 wall = v3(tool->radius, tool->slope, to_float(tool->kind == TOOL_SPHERE));
    vec2 heights = v2(tool->kind == TOOL_DISC ? 0.0f : -tool->half_height, tool->half_height), whole = NO_SPAN;
    NO_UNROLL for (uint side = 0u; side < (tool->kind == TOOL_DISC ? 2u : 1u); side++) {
        vec3 flip = v3(1.0f, side == 0u ? 1.0f : -1.0f, 1.0f);
        whole = span_hull(whole, swept_span(wall, heights, stroke * flip, origin * flip, direction * flip, range));
    }
    return whole;
}

#endif
