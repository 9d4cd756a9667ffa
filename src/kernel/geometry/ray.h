/* Rays and hits, transforms between world and instance space, and the setup of the ray-box test. */
#ifndef KERNEL_GEOMETRY_RAY_H
#define KERNEL_GEOMETRY_RAY_H

#include "kernel/math/vector.h"
#include "kernel/view.h"

/* A flag in a shadow ray's `filters`: glass blocks the ray, which passes only the boundaries of fog. */
#define STOPPED_BY_GLASS 1u

/* A ray to trace. Distances are in multiples of `direction`, so they are the same in every instance's space. */
STRUCT(ray_query) {
    vec3 origin, direction;
    float t_max;
    uint key;     /* the random seed for stochastic alpha */
    uint filters; /* the FILTER_ bits that apply to this ray */
    float t_min;  /* the distance of the last null surface passed, or 0 */
};

STRUCT(ray_hit) {
    float distance;
    uint instance, triangle; /* NONE: nothing was hit */
    float u, v;              /* barycentric coordinates; on a shape, a shape_ray's `t` and `face` */
};

/* The side on which a ray meets a triangle. */
#define HIT_NEITHER 0u
#define HIT_FRONT 1u
#define HIT_BACK 2u

KERNEL ray_hit no_hit(float t_max) {
    ray_hit hit;
    hit.distance = t_max;
    hit.instance = hit.triangle = NONE;
    hit.u = hit.v = 0.0f;
    return hit;
}

/* True if hit `a` comes before hit `b`. Ties go by index, so the nearest hit does not depend on the traversal order. */
KERNEL bool hit_precedes(ray_hit a, ray_hit b) {
    if (a.distance != b.distance) return a.distance < b.distance;
    return a.instance != b.instance ? a.instance < b.instance : a.triangle < b.triangle;
}

KERNEL vec3 vector_to_object(IN(instance_data) instance, vec3 v) {
    return combine(instance->inverse_x.xyz, instance->inverse_y.xyz, instance->inverse_z.xyz, v);
}

KERNEL vec3 point_to_object(IN(instance_data) instance, vec3 p) {
    return vector_to_object(instance, p - instance->origin.xyz);
}

KERNEL vec3 vector_to_world(IN(instance_data) instance, vec3 v) {
    return combine(instance->x.xyz, instance->y.xyz, instance->z.xyz, v);
}

KERNEL vec3 point_to_world(IN(instance_data) instance, vec3 p) {
    return vector_to_world(instance, p) + instance->origin.xyz;
}

KERNEL vec3 extent_in_world(IN(instance_data) instance, vec3 extent) {
    return combine(abs3(instance->x.xyz), abs3(instance->y.xyz), abs3(instance->z.xyz), extent) +
           abs3(instance->origin.xyz);
}

KERNEL vec3 normal_to_world(IN(instance_data) instance, vec3 n) {
    return v3(dot3(instance->inverse_x.xyz, n), dot3(instance->inverse_y.xyz, n), dot3(instance->inverse_z.xyz, n));
}

/* The greatest depth of any BVH. */
#define BVH_MAX_DEPTH 40u

/* Relative padding that makes box tests conservative. Boxes grow by this fraction of their triangles' largest
 * coordinate when built, and by this fraction of the ray origin's when tested. */
#define BOX_MARGIN (1.0f / 524288.0f)

/* A ray prepared for the slab test. It enters a plane at coordinate p at t = p * scale + near, and leaves at p * scale
 * + far. */
STRUCT(slab_ray) {
    vec3 scale, near, far;
    uint octant; /* a bit for each axis on which the ray runs backwards */
};

KERNEL slab_ray slab_ray_from(vec3 origin, vec3 direction) {
    vec3 size = abs3(direction);
    vec3 steepness = box_inverse(max3(size, splat3(largest(size) * 1e-12f)));
    vec3 margin = steepness * (largest(abs3(origin)) * BOX_MARGIN);
    slab_ray ray;
    ray.scale = where_less(direction, splat3(0.0f), -steepness, steepness);
    ray.near = -origin * ray.scale - margin;
    ray.far = -origin * ray.scale + margin;
    ray.octant = to_uint(direction.x < 0.0f) | to_uint(direction.y < 0.0f) << 1u | to_uint(direction.z < 0.0f) << 2u;
    return ray;
}

#endif
