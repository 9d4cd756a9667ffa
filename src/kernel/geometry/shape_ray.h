/* Where a ray crosses a shape's surface, one crossing after another.
 *
 * Places on the ray count from where it passes nearest to the shape's centre, so a crossing is as exact from a
 * kilometre away as from close by. */
#ifndef KERNEL_GEOMETRY_SHAPE_RAY_H
#define KERNEL_GEOMETRY_SHAPE_RAY_H

#include "kernel/geometry/ray.h"
#include "kernel/geometry/shape_field.h"

/* A march takes steps of at least this, and longer ones as it tires. It may miss what is thinner. */
#define MIN_MARCH_STEP 1e-3f

/* Only rounding takes a ray further, to where floats lie too far apart for a bisection to end. */
#define MAX_SHAPE_T 3.0f

STRUCT(shape_ray) {
    vec3 nearest, direction;
    float start, t, end; /* of the ray's origin; reached so far; where it leaves the shape's box */
    float distance_unit; /* the ray's own distance for each unit of place */
    bool is_inside;
    uint face; /* of a carved shape: see carving.h */
};

KERNEL vec3 shape_ray_point(IN(shape_ray) ray, float t) { return ray->direction * t + ray->nearest; }
KERNEL float shape_ray_distance(IN(shape_ray) ray) { return k_max((ray->t - ray->start) * ray->distance_unit, 1e-37f); }

/* Fills in the line alone. */
KERNEL shape_ray shape_line(SCENE_PARAM uint instance_index, vec3 origin, vec3 direction) {
    instance_data instance = SCENE(instances)[instance_index];
    vec3 from = point_to_object(REF(instance), origin), along = vector_to_object(REF(instance), direction);
    shape_ray ray;
    ray.distance_unit = 1.0f / length3(along);
    ray.direction = along * ray.distance_unit;
    ray.start = 0.0f;
    ray.face = 0u;
    ray.nearest = from;
    UNROLL for (uint i = 0u; i < 2u; i++) { /* the second pass takes out the first's rounding */
        float ahead = dot3(ray.nearest, ray.direction);
        ray.start += ahead;
        ray.nearest -= ray.direction * ahead;
    }
    return ray;
}

KERNEL shape_ray shape_ray_from(SCENE_PARAM uint instance, uint shape, vec3 origin, vec3 direction) {
    shape_ray ray = shape_line(SCENE_ARG instance, origin, direction);
    vec3 steepness = 1.0f / max3(abs3(ray.direction), splat3(1e-12f));
    vec3 middle =
        -ray.nearest * steepness * v3(sign_of(ray.direction.x), sign_of(ray.direction.y), sign_of(ray.direction.z));
    vec3 half_way = (SHAPE(shape).half_size.xyz + SHAPE_MARGIN) * steepness;
    ray.t = k_max(-MAX_SHAPE_T, k_max(largest(middle - half_way), ray.start));
    ray.end = k_min(MAX_SHAPE_T, smallest(middle + half_way));
    ray.is_inside = ray.t == ray.start && ray.t < ray.end && !IS_CARVED(shape) &&
                    shape_sdf(SCENE_ARG shape, shape_ray_point(REF(ray), ray.t)).w < 0.0f;
    return ray;
}

KERNEL bool cross_sphere(INOUT(shape_ray) ray) {
    float squared = 1.0f - dot3(ray->nearest, ray->nearest);
    ray->t = safe_sqrt(squared) * (ray->is_inside ? 1.0f : -1.0f);
    return squared > 0.0f && (ray->is_inside || ray->start < 0.0f);
}

/* On a convex field, Newton's steps from outside never overshoot. The way out is found from the far side. */
KERNEL bool cross_convex(SCENE_PARAM uint shape, INOUT(shape_ray) ray) {
    float heading = ray->is_inside ? -1.0f : 1.0f, first = ray->t, t = ray->is_inside ? ray->end : first;
    NO_UNROLL for (uint i = 0u; i < 64u && t >= first && t <= ray->end; i++) {
        vec4 field = primitive_sdf(SCENE_ARG shape, shape_ray_point(ray, t));
        float approach = -heading * dot3(field.xyz, ray->direction);
        ray->t = t;
        if (!(approach > 0.0f)) return false;
        if (field.w < SHAPE_TOLERANCE) return true;
        t += heading * field.w / approach;
    }
    return false;
}

/* Hart's sphere tracing (1996) until the sign changes, and then bisection. It stops just beyond the surface. */
KERNEL bool cross_by_sphere_tracing(SCENE_PARAM uint shape, INOUT(shape_ray) ray) {
    float before = ray->t, beyond = FAR, t = before, least = MIN_MARCH_STEP;
    NO_UNROLL while (beyond - before > SHAPE_TOLERANCE) {
        float gap = shape_sdf(SCENE_ARG shape, shape_ray_point(ray, t)).w * (ray->is_inside ? -1.0f : 1.0f);
        if (gap < 0.0f && t > before)
            beyond = t;
        else
            before = t;
        if (!(before < ray->end)) return false;
        least += MIN_MARCH_STEP / 16.0f;
        t = beyond < FAR ? 0.5f * (before + beyond) : k_min(before + k_max(gap, least), ray->end);
    }
    ray->t = beyond;
    return true;
}

/* Moves the ray to its next crossing, if there is one. */
KERNEL bool shape_ray_cross(SCENE_PARAM uint shape, INOUT(shape_ray) ray) {
    if (!(ray->t < ray->end)) return false;
    uint kind = SHAPE(shape).kind;
    bool crosses = kind == SHAPE_SPHERE    ? cross_sphere(ray)
                   : kind <= SHAPE_FRUSTUM ? cross_convex(SCENE_ARG shape, ray)
                                           : cross_by_sphere_tracing(SCENE_ARG shape, ray);
    if (kind <= SHAPE_FRUSTUM && ray->is_inside) ray->end = ray->t;
    ray->is_inside = !ray->is_inside;
    return crosses;
}

#endif
