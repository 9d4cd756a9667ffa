/* The watertight ray-triangle test that every device uses. The CPU's eight-wide copy is in device/cpu/leaf.h.
 *
 * Vertices are sheared so that the ray runs along an axis (Woop, Benthin and Wald, "Watertight Ray/Triangle
 * Intersection", 2013). A shared vertex maps to the same point in every triangle and the edge functions have exact
 * signs, so no ray slips between neighbours or hits outside a triangle's padded box.
 *
 * The distance comes from the plane equation, whose error shrinks as the origin nears the plane, so a ray can start
 * just above a floor a kilometre wide. It is then clamped to be near the sheared triangle's own distance. */
#ifndef KERNEL_GEOMETRY_TRIANGLE_H
#define KERNEL_GEOMETRY_TRIANGLE_H

#include "kernel/geometry/ray.h"

/* A ray whose axes are rotated so that it runs mostly along the last. */
STRUCT(sheared_ray) {
    vec3 origin, direction;
    vec3 shear; /* x / z, y / z and 1 / z of the direction */
    uint x_axis, y_axis, z_axis;
};

KERNEL sheared_ray sheared_ray_from(vec3 origin, vec3 direction) {
    vec3 size = abs3(direction);
    uint beyond_x = to_uint(size.x < k_max(size.y, size.z));
    sheared_ray ray;
    ray.z_axis = beyond_x << to_uint(size.y < size.z);
    ray.x_axis = 9u >> 2u * ray.z_axis & 3u; /* 0, 1, 2 to 1, 2, 0 */
    ray.y_axis = 3u - ray.z_axis - ray.x_axis;
    vec4 from = origin.xyzz, along = direction.xyzz;
    ray.origin = v3(LANE(from, ray.x_axis), LANE(from, ray.y_axis), LANE(from, ray.z_axis));
    ray.direction = v3(LANE(along, ray.x_axis), LANE(along, ray.y_axis), LANE(along, ray.z_axis));
    ray.shear = v3(ray.direction.x, ray.direction.y, 1.0f) * (1.0f / ray.direction.z);
    return ray;
}

KERNEL uint side_by_area(IN(sheared_ray) ray, float area) {
    return (area < 0.0f) != (ray->shear.z < 0.0f) ? HIT_FRONT : HIT_BACK;
}

/* `xs`, `ys` and `zs` are the three vertices' coordinates on the ray's axes. Returns the HIT_ side, and fills in the
 * distance and the barycentric coordinates. */
KERNEL uint triangle_test(IN(sheared_ray) ray, vec3 xs, vec3 ys, vec3 zs, INOUT(ray_hit) hit) {
    vec3 x = xs - ray->origin.x, y = ys - ray->origin.y, z = zs - ray->origin.z;
    PRECISE vec3 across = x - z * ray->shear.x, up = y - z * ray->shear.y;
    vec3 edges = exact_cross(across, up);
    float area = edges.x + edges.y + edges.z;
    if ((smallest(edges) < 0.0f && largest(edges) > 0.0f) || k_abs(area) < 1e-37f) return HIT_NEITHER;

    vec3 normal = exact_cross(v3(xs.y - xs.x, ys.y - ys.x, zs.y - zs.x), v3(xs.z - xs.x, ys.z - ys.x, zs.z - zs.x));
    float height = dot3(normal, v3(x.x, y.x, z.x));
    if ((area < 0.0f ? -height : height) * ray->shear.z < 0.0f) return HIT_NEITHER;

    vec3 weights = edges * (1.0f / area);
    float sheared = dot3(weights, z) * ray->shear.z;
    float slack = largest(abs3(z)) * k_abs(ray->shear.z) * (0.25f * BOX_MARGIN);
    hit->distance = k_clamp(k_abs(height / dot3(normal, ray->direction)), sheared - slack, sheared + slack);
    hit->u = weights.y;
    hit->v = weights.z;
    return hit->distance > 0.0f ? side_by_area(ray, area) : HIT_NEITHER;
}

#endif
