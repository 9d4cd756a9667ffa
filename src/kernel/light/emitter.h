/* Light sampling of emissive surfaces: triangles and analytic shapes. */
#ifndef KERNEL_LIGHT_EMITTER_H
#define KERNEL_LIGHT_EMITTER_H

#include "kernel/light/sample.h"
#include "kernel/material/material.h"
#include "kernel/sample/warp.h"

/* Fills in a light sample's radiance, and moves its end to just in front of the surface. */
KERNEL light_sample with_surface_emission(SCENE_PARAM light_sample light, mesh_point point, surface_point surface) {
    uint material = material_of(SCENE_ARG point);
    float opacity = coverage_at(SCENE_ARG material, point);
    if (USES(material, FEATURE_NULL_SURFACES))
        opacity *= is_null_surface(SCENE_ARG material, surface)
                       ? 0.0f
                       : unclipped_fraction(SCENE_ARG material, point, surface);
    light.radiance = emission_at(SCENE_ARG material, point, surface, light.direction) * opacity;
    light.illuminant = MATERIAL(material).illuminant;
    light.end = surface.geometric_normal * surface.error_bound + surface.position;
    return light;
}

/* A triangle's normal, with twice its area as its length. Emitters are staged in world space. */
KERNEL vec3 triangle_area_normal(SCENE_PARAM uvec4 triangle) {
    vec3 a = SCENE(vertices)[triangle.x].position_u.xyz;
    return exact_cross(SCENE(vertices)[triangle.y].position_u.xyz - a, SCENE(vertices)[triangle.z].position_u.xyz - a);
}

/* The solid-angle pdf of a point sampled uniformly by area. `span` is from triangle_area_normal. */
KERNEL float triangle_pdf(vec3 span, vec3 direction, float squared_distance) {
    return k_min(2.0f * squared_distance / k_abs(dot3(span, direction)), FAR);
}

KERNEL light_sample triangle_light_sample(SCENE_PARAM uint triangle, vec3 from, vec2 u) {
    vec3 weights = sample_triangle(u);
    mesh_point point = mesh_point_at(SCENE_ARG triangle, weights.y, weights.z);
    vec3 a = SCENE(vertices)[point.triangle.x].position_u.xyz;
    vec3 b = SCENE(vertices)[point.triangle.y].position_u.xyz;
    vec3 c = SCENE(vertices)[point.triangle.z].position_u.xyz;
    light_sample result = finite_light_sample(from, (c - a) * weights.z + ((b - a) * weights.y + a), true);
    vec3 span = triangle_area_normal(SCENE_ARG point.triangle);
    result.pdf = triangle_pdf(span, result.direction, result.squared_distance);
    vec3 normal = unit_or(span, result.direction);
    float error_bound = position_error_bound(normal, max3(max3(abs3(a), abs3(b)), max3(abs3(c), abs3(from))));
    return with_surface_emission(SCENE_ARG result, point,
                                 surface_from(result.end, normal, result.direction, error_bound));
}

/* The cone that a shape's bounding sphere subtends: the axis in xyz, and 1 - cos(half angle) in w. */
KERNEL vec4 cone_around_shape(SCENE_PARAM uint instance_index, vec3 from) {
    instance_data instance = SCENE(instances)[instance_index];
    vec3 offset = instance.origin.xyz - from;
    return with_w(unit_or(offset, v3(0.0f, 0.0f, 1.0f)),
                  sphere_one_minus_cos(square(instance.origin.w) / dot3(offset, offset)));
}

/* Samples the cone around a shape uniformly. A direction that misses the shape has no radiance. */
KERNEL_NOINLINE light_sample shape_light_sample(SCENE_PARAM uint instance, vec3 from, vec2 u) {
    vec4 cone = cone_around_shape(SCENE_ARG instance, from);
    vec3 direction = out_of_frame(frame_around(cone.xyz), cone_direction(u.x * cone.w, u.y));
    light_sample result = infinite_light_sample(direction, splat3(0.0f), cone_pdf(cone.w), true);
    result.is_infinite = false;

    ray_hit hit = no_hit(0.0f);
    hit.instance = instance;
    hit.triangle = SCENE(instances)[instance].shape_triangle & TRIANGLE_NUMBER_BITS;
    uint shape = SCENE(triangles)[hit.triangle].y;
    shape_ray crossing = shape_ray_from(SCENE_ARG instance, shape, from, direction);
    if (!shape_ray_cross(SCENE_ARG shape, REF(crossing))) return result;
    hit.u = crossing.t;
    mesh_point point = shape_point_of(SCENE_ARG hit, from, direction);
    surface_point surface = shape_surface_at(SCENE_ARG point, instance, direction);
    surface.error_bound += position_error_bound(surface.geometric_normal, abs3(from));
    return with_surface_emission(SCENE_ARG result, point, surface);
}

#endif
