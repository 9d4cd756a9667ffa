/* Signed distance functions (SDFs) of the analytic shapes. Each returns the gradient in xyz, and in w a value that is
 * negative inside and never larger than the true distance. */
#ifndef KERNEL_GEOMETRY_SHAPE_SDF_H
#define KERNEL_GEOMETRY_SHAPE_SDF_H

#include "kernel/math/elementary.h"
#include "kernel/math/fields.h"
#include "kernel/view.h"

#define SHAPE(index) SCENE(shapes)[index]
#define IS_CARVED(shape) (HAS(FEATURE_TOOLS) && SHAPE(shape).kind == SHAPE_CARVED)

/* The greatest distance of a computed hit from the surface, in the shape's own space. */
#define SHAPE_TOLERANCE 4e-7f

KERNEL vec4 point_sdf(vec3 offset) {
    float distance = length3(offset);
    return with_w(distance > 1e-15f ? offset * (1.0f / distance) : v3(0.0f, 1.0f, 0.0f), distance);
}

KERNEL vec4 box_sdf(vec3 p, vec3 half_size) {
    vec3 beyond = abs3(p) - half_size;
    float most = largest(beyond);
    vec3 axis =
        beyond.x == most ? v3(1.0f, 0.0f, 0.0f) : (beyond.y == most ? v3(0.0f, 1.0f, 0.0f) : v3(0.0f, 0.0f, 1.0f));
    vec4 field = most > 1e-15f ? point_sdf(max3(beyond, splat3(0.0f))) : with_w(axis, most);
    return field * v4(sign_of(p.x), sign_of(p.y), sign_of(p.z), 1.0f);
}

/* Solids of revolution are given by 2D profiles, in which x is the distance from the Y axis. */
KERNEL vec4 profile_point(vec2 offset, float radius) {
    return point_sdf(v3(offset.x, offset.y, 0.0f)) - v4(0.0f, 0.0f, 0.0f, radius);
}

KERNEL vec4 profile_line(vec2 offset, vec2 normal) { return v4(normal.x, normal.y, 0.0f, dot2(offset, normal)); }

KERNEL vec4 round_cone_profile(vec2 p, vec4 ends, vec2 side) {
    vec2 lower = v2(p.x, p.y - ends.y), upper = v2(p.x, p.y - ends.w), along = v2(-side.y, side.x);
    if (dot2(lower, along) <= 0.0f) return profile_point(lower, ends.x);
    if (dot2(upper, along) >= 0.0f) return profile_point(upper, ends.z);
    return profile_line(lower - side * ends.x, side);
}

KERNEL vec4 frustum_profile(vec2 p, vec4 ends, vec2 side) {
    vec2 lower = p - ends.xy, upper = p - ends.zw, along = v2(-side.y, side.x);
    if (lower.x >= 0.0f && dot2(lower, along) < 0.0f) return profile_point(lower, 0.0f);
    if (upper.x >= 0.0f && dot2(upper, along) > 0.0f) return profile_point(upper, 0.0f);
    vec4 cap = upper.y > -lower.y ? profile_line(upper, v2(0.0f, 1.0f)) : profile_line(lower, v2(0.0f, -1.0f));
    vec4 wall = profile_line(lower, side);
    return cap.w > wall.w ? cap : wall;
}

KERNEL vec4 revolved_sdf(SCENE_PARAM uint shape, vec3 p) {
    vec2 flat_point = v2(k_sqrt(p.x * p.x + p.z * p.z), p.y);
    vec4 size = SHAPE(shape).size, field;
    if (SHAPE(shape).kind == SHAPE_ROUND_CONE)
        field = round_cone_profile(flat_point, size, SHAPE(shape).side);
    else if (SHAPE(shape).kind == SHAPE_FRUSTUM)
        field = frustum_profile(flat_point, size, SHAPE(shape).side);
    else
        field = profile_point(flat_point - size.xy, 0.0f);
    float outwards = field.x / k_max(flat_point.x, 1e-15f);
    return v4(p.x * outwards, field.y, p.z * outwards, field.w);
}

/* A scaled sphere's SDF, which is a lower bound on the distance. */
KERNEL vec4 ellipsoid_sdf(vec3 p, vec3 radii) {
    vec4 field = point_sdf(p / radii);
    return with_w(field.xyz / radii, field.w - 1.0f) * smallest(radii);
}

/* The SDF of a sphere, a box, a round cone, a frustum, an ellipsoid or a torus. */
KERNEL vec4 primitive_sdf(SCENE_PARAM uint shape, vec3 p) {
    uint kind = SHAPE(shape).kind;
    vec4 field;
    if (kind == SHAPE_BOX)
        field = box_sdf(p, SHAPE(shape).size.xyz);
    else if (kind == SHAPE_SPHERE || kind == SHAPE_ELLIPSOID)
        field = ellipsoid_sdf(p, SHAPE(shape).size.xyz);
    else
        field = revolved_sdf(SCENE_ARG shape, p);
    field.w -= SHAPE(shape).rounding;
    return field;
}

/* The polynomial smooth minimum of a union's two members. A lone primitive is treated as a union of one. */
KERNEL vec4 union_sdf(SCENE_PARAM uint shape, vec3 p) {
    bool is_union = SHAPE(shape).kind == SHAPE_UNION;
    uint first = is_union ? shape + 1u : shape, last = is_union ? shape + 2u : shape;
    float blend = k_max(SHAPE(shape).rounding, 1e-12f);
    vec4 field = splat4(0.0f);
    NO_UNROLL for (uint member = first; member <= last; member++) {
        vec3 x = SHAPE(member).inverse_x.xyz, y = SHAPE(member).inverse_y.xyz, z = SHAPE(member).inverse_z.xyz;
        vec4 own = primitive_sdf(SCENE_ARG member, combine(x, y, z, p - SHAPE(member).origin.xyz));
        own = v4(dot3(x, own.xyz), dot3(y, own.xyz), dot3(z, own.xyz), own.w);
        float share = member == first ? 1.0f : saturate(0.5f + 0.5f * (field.w - own.w) / blend);
        field = own * share + field * (1.0f - share);
        field.w -= blend * share * (1.0f - share);
    }
    return field;
}

/* A bound on the second derivative of the tanglecube's polynomial within its box. It bounds the distance to a root. */
#define TANGLECUBE_MAX_CURVATURE 54.0f

KERNEL vec4 tanglecube_sdf(vec3 p) {
    vec3 q = p * TANGLECUBE_EXTENT, squares = q * q, gradient = q * (4.0f * squares - 10.0f);
    float value = dot3(squares, squares - 5.0f) + TANGLECUBE_THRESHOLD, steepness = dot3(gradient, gradient);
    float spread = k_sqrt(steepness) + k_sqrt(steepness + 2.0f * TANGLECUBE_MAX_CURVATURE * k_abs(value));
    return with_w(gradient, (2.0f / TANGLECUBE_EXTENT) * value / k_max(spread, 1e-15f));
}

/* The Mandelbulb is a fractal without normals, so the surface is offset outwards by this distance. */
#define MANDELBULB_OFFSET 1e-3f

KERNEL vec2 eighth_power(vec2 z) {
    UNROLL for (uint i = 0u; i < 3u; i++) z = v2(z.x * z.x - z.y * z.y, 2.0f * z.x * z.y);
    return z;
}

/* White and Nylander's bulb of power 8, with the distance estimate of Hart, Sandin and Kauffman (1989). */
KERNEL float mandelbulb_distance(vec3 p) {
    vec3 start = p * MANDELBULB_EXTENT, z = start;
    float growth = 1.0f, squared = dot3(z, z);
    NO_UNROLL for (uint i = 0u; i < MANDELBULB_ITERATIONS && squared < 4.0f; i++) {
        growth = 8.0f * squared * squared * squared * k_sqrt(squared) * growth + 1.0f;
        float off_axis = k_max(k_sqrt(z.x * z.x + z.z * z.z), 1e-15f);
        vec2 down = eighth_power(v2(z.y, off_axis)), around = eighth_power(z.zx * (1.0f / off_axis));
        z = v3(down.y * around.y, down.x, down.y * around.x) + start;
        squared = dot3(z, z);
    }
    float estimate = squared < 4.0f ? 0.0f : 0.25f * LN_2 * k_log2(squared) * k_sqrt(squared) / growth;
    return estimate * (1.0f / MANDELBULB_EXTENT) - MANDELBULB_OFFSET;
}

/* The SDF of any shape but a carved one. The Mandelbulb's has a zero gradient. */
KERNEL_NOINLINE vec4 shape_sdf(SCENE_PARAM uint shape, vec3 p) {
    if (SHAPE(shape).kind == SHAPE_MANDELBULB) return with_w(splat3(0.0f), mandelbulb_distance(p));
    return SHAPE(shape).kind == SHAPE_TANGLECUBE ? tanglecube_sdf(p) : union_sdf(SCENE_ARG shape, p);
}

/* The outward normal, not normalised. The Mandelbulb's comes from four finite differences. */
KERNEL vec3 shape_normal(SCENE_PARAM uint shape, vec3 p) {
    bool is_fractal = SHAPE(shape).kind == SHAPE_MANDELBULB;
    vec3 normal = splat3(0.0f);
    NO_UNROLL for (uint i = 0u; i < (is_fractal ? 4u : 1u); i++) {
        vec3 corner = v3((i & 1u) == 0u ? 1.0f : -1.0f, i < 2u ? 1.0f : -1.0f, i % 3u == 0u ? 1.0f : -1.0f);
        vec4 field = shape_sdf(SCENE_ARG shape, is_fractal ? corner * (0.25f * MANDELBULB_OFFSET) + p : p);
        normal += is_fractal ? corner * field.w : field.xyz;
    }
    return normal;
}

#endif
