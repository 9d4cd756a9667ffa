/* Ray intersection with analytic shapes, one crossing after another.
 *
 * The parameter t is measured from the ray's closest approach to the shape's centre, so a hit is as accurate from a
 * kilometre away as from close by. */
#ifndef KERNEL_GEOMETRY_SHAPE_RAY_H
#define KERNEL_GEOMETRY_SHAPE_RAY_H

#include "kernel/geometry/ray.h"
#include "kernel/geometry/shape_sdf.h"

/* The smallest step of sphere tracing. It grows with each step, and thinner features may be missed. */
#define MIN_MARCH_STEP 1e-3f

/* The limit on |t|. Only rounding leads beyond it, where floats are too coarse for the bisection to end. */
#define MAX_SHAPE_T 3.0f

STRUCT(shape_ray) {
    vec3 nearest, direction;
    float start, t, end; /* values of t: at the ray's origin, now, and where it leaves the box */
    float distance_unit; /* the ray_query's distance per unit of t */
    bool is_inside;
    uint face; /* of a carved shape: see carving.h */
};

KERNEL vec3 shape_ray_point(IN(shape_ray) ray, float t) { return ray->direction * t + ray->nearest; }
KERNEL float shape_ray_distance(IN(shape_ray) ray) { return k_max((ray->t - ray->start) * ray->distance_unit, 1e-37f); }

/* Transforms a ray into the shape's space. The caller sets `t`, `end` and `is_inside`. */
KERNEL shape_ray shape_line(SCENE_PARAM uint instance_index, vec3 origin, vec3 direction) {
    instance_data instance = SCENE(instances)[instance_index];
    vec3 from = point_to_object(REF(instance), origin), along = vector_to_object(REF(instance), direction);
    shape_ray ray;
    ray.distance_unit = 1.0f / length3(along);
    ray.direction = along * ray.distance_unit;
    ray.start = 0.0f;
    ray.face = 0u;
    ray.nearest = from;
    UNROLL for (uint i = 0u; i < 2u; i++) { /* the second pass removes the first's rounding error */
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

/* Newton's method, which never overshoots on a convex SDF from outside. An exit is found backwards from the far
 * side. */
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
    float before = ray->t, beyond = FAR, t = before, minimum = MIN_MARCH_STEP;
    NO_UNROLL while (beyond - before > SHAPE_TOLERANCE) {
        float gap = shape_sdf(SCENE_ARG shape, shape_ray_point(ray, t)).w * (ray->is_inside ? -1.0f : 1.0f);
        if (gap < 0.0f && t > before)
            beyond = t;
        else
            before = t;
        if (!(before < ray->end)) return false;
        minimum += MIN_MARCH_STEP / 16.0f;
        t = beyond < FAR ? 0.5f * (before + beyond) : k_min(before + k_max(gap, minimum), ray->end);
    }
    ray->t = beyond;
    return true;
}

/* Advances the ray to its next crossing of the surface. False if there is none. */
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
