/* Ray intersection with a carved shape: a convex faceted stone minus its tools (CSG). The stone and each tool cover one
 * interval of a ray, so every crossing is known to be an entry or an exit, however near it is to a seam. */
#ifndef KERNEL_GEOMETRY_CARVING_H
#define KERNEL_GEOMETRY_CARVING_H

#include "kernel/geometry/shape_ray.h"
#include "kernel/geometry/tool_span.h"

/* A face is the index of a facet or of a tool, with these flags. */
#define FACE_IS_TOOL 0x10000u
#define FACE_IS_EXIT 0x20000u
#define FACE_NUMBER_BITS 0xffffu

#define FACET(shape, number) SCENE(carvings)[SHAPE(shape).first_facet + (number)]
#define TOOL_BOUND(shape, number, which) FACET(shape, SHAPE(shape).facet_count + 2u * (number) + (which))
#define TOOL(shape, number) SCENE(tools)[SHAPE(shape).first_tool + (number)]

STRUCT(solid_span) {
    vec2 t_range;
    uvec2 faces;
};

/* The ray's interval inside all facet planes. Its ends are kept as fractions, so that only two divisions are needed. */
KERNEL solid_span faceted_span(SCENE_PARAM uint shape, IN(shape_ray) ray) {
    vec2 entry = v2(-4.0f, 1.0f), leave = v2(4.0f, 1.0f);
    solid_span span;
    span.faces = u2(0u, 0u);
    uint first = SHAPE(shape).first_facet, count = SHAPE(shape).facet_count;
    for (uint i = 0u; i < count; i++) {
        vec4 plane = SCENE(carvings)[first + i];
        float rate = away_from_zero(dot3(plane.xyz, ray->direction), 1e-12f),
              gap = plane.w - dot3(plane.xyz, ray->nearest);
        if (rate > 0.0f && gap * leave.y < leave.x * rate) {
            leave = v2(gap, rate);
            span.faces.y = i;
        }
        if (rate < 0.0f && gap * entry.y < entry.x * rate) {
            entry = v2(-gap, -rate);
            span.faces.x = i;
        }
    }
    span.t_range = v2(entry.x / entry.y, leave.x / leave.y);
    return span;
}

KERNEL bool tool_is_near(SCENE_PARAM uint shape, uint tool, IN(shape_ray) ray, vec2 t_range) {
    vec4 ball = TOOL_BOUND(shape, tool, 0u), plane = TOOL_BOUND(shape, tool, 1u);
    vec3 offset = shape_ray_point(ray, k_clamp(dot3(ball.xyz, ray->direction), t_range.x, t_range.y)) - ball.xyz;
    return dot3(offset, offset) < ball.w * ball.w && k_max(dot3(plane.xyz, shape_ray_point(ray, t_range.x)),
                                                           dot3(plane.xyz, shape_ray_point(ray, t_range.y))) > plane.w;
}

/* The first interval of solid stone from the ray's current t on. Its first face is NONE if the ray starts inside it.
 *
 * Nearby tools are listed first, so that a GPU's threads stay coherent. A tool that contains the interval's start moves
 * that start forward, and then the remaining tools are tested again. */
KERNEL solid_span carved_span(SCENE_PARAM uint shape, IN(shape_ray) ray) {
    solid_span whole = faceted_span(SCENE_ARG shape, ray);
    vec2 range = whole.t_range + v2(-SHAPE_MARGIN, SHAPE_MARGIN);
    if (!(whole.t_range.x > ray->t)) {
        whole.t_range.x = ray->t;
        whole.faces.x = NONE;
    }
    if (!(whole.t_range.x < whole.t_range.y)) return whole;
    uint near[MAX_TOOLS / 32u];
    uint words = (SHAPE(shape).tool_count + 31u) / 32u;
    NO_UNROLL for (uint word = 0u; word < words; word++) {
        uint bits = 0u, count = min_uint(SHAPE(shape).tool_count - 32u * word, 32u);
        for (uint i = 0u; i < count; i++)
            bits |= to_uint(tool_is_near(SCENE_ARG shape, 32u * word + i, ray, whole.t_range)) << i;
        NO_UNROLL for (uint left = bits; left != 0u; left ^= 1u << highest_bit(left)) {
            tool_data tool = TOOL(shape, 32u * word + highest_bit(left));
            if (!tool_box_is_hit(REF(tool), ray->nearest, ray->direction, whole.t_range))
                bits ^= 1u << highest_bit(left);
        }
        near[word] = bits;
    }

    solid_span span = whole;
    uint word = NONE, bits = 0u;
    bool is_stale = false;
    NO_UNROLL while (span.t_range.x < whole.t_range.y) {
        while (bits == 0u && ++word < words) bits = near[word];
        if (bits == 0u) {
            if (!is_stale) break;
            is_stale = false;
            span.t_range.y = whole.t_range.y;
            span.faces.y = whole.faces.y;
            word = NONE;
            continue;
        }
        uint bit = highest_bit(bits), number = 32u * word + bit;
        bits ^= 1u << bit;
        tool_data tool = TOOL(shape, number);
        vec2 gone = tool_span(REF(tool), ray->nearest, ray->direction, range);
        if (gone.x < gone.y && gone.x > span.t_range.x) {
            if (gone.x < span.t_range.y) {
                span.t_range.y = gone.x;
                span.faces.y = FACE_IS_TOOL | number;
            }
            continue;
        }
        near[word] ^= 1u << bit;
        if (gone.x < gone.y && gone.y > span.t_range.x) {
            span.t_range.x = gone.y;
            span.faces.x = FACE_IS_TOOL | number;
            is_stale = span.t_range.x >= span.t_range.y;
        }
    }
    return span;
}

/* Advances the ray to its next crossing of a carved shape. False if there is none. */
KERNEL_NOINLINE bool cross_carving(SCENE_PARAM uint shape, INOUT(shape_ray) ray) {
    if (!(ray->t < ray->end)) return false;
    solid_span span = carved_span(SCENE_ARG shape, ray);
    ray->is_inside = span.faces.x != NONE;
    ray->t = ray->is_inside ? span.t_range.x : span.t_range.y;
    ray->face = ray->is_inside ? span.faces.x : span.faces.y | FACE_IS_EXIT;
    return span.t_range.x < span.t_range.y;
}

/* The outward normal of a face at `p`, not normalised. */
KERNEL vec3 carved_normal(SCENE_PARAM uint shape, uint face, vec3 p) {
    if ((face & FACE_IS_TOOL) == 0u) return FACET(shape, face & FACE_NUMBER_BITS).xyz;
    tool_data tool = TOOL(shape, face & FACE_NUMBER_BITS);
    return -combine(tool.x.xyz, tool.y.xyz, tool.z.xyz, tool_sdf(REF(tool), point_to_tool(REF(tool), p)).xyz);
}

KERNEL float carved_frosting(SCENE_PARAM uint shape, uint face) {
    uint number = face & FACE_NUMBER_BITS;
    return (face & FACE_IS_TOOL) != 0u ? TOOL(shape, number).frosting
                                       : TOOL_BOUND(shape, SHAPE(shape).tool_count, number).x;
}

/* Whether any tool comes within `max_distance` of a point of the uncarved stone. */
KERNEL bool tool_is_within(SCENE_PARAM uint shape, vec3 p, float max_distance) {
    NO_UNROLL for (uint i = 0u; i < SHAPE(shape).tool_count; i++) {
        vec4 ball = TOOL_BOUND(shape, i, 0u);
        if (dot3(p - ball.xyz, p - ball.xyz) > square(ball.w + max_distance)) continue;
        tool_data tool = TOOL(shape, i);
        if (tool_sdf(REF(tool), point_to_tool(REF(tool), p)).w < max_distance) return true;
    }
    return false;
}

KERNEL bool carving_contains(SCENE_PARAM uint shape, vec3 p) {
    for (uint i = 0u; i < SHAPE(shape).facet_count; i++)
        if (dot3(FACET(shape, i).xyz, p) > FACET(shape, i).w) return false;
    return !tool_is_within(SCENE_ARG shape, p, 0.0f);
}

#endif
