/* Tracing with the driver's ray queries, through the acceleration structures that structures.c builds.
 *
 * The driver finds the triangles that a ray crosses, watertight. Whether one lies ahead, its distance, and whether it
 * stops the ray are decided here, since rays start closer to a surface than a driver can resolve. Analytic shapes stay
 * in our own BVH: a driver may report a box twice, and a shadow ray must count each crossing once. */
#include "kernel/trace/compressed_bvh.h"

layout(binding = 1) uniform accelerationStructureEXT all_meshes;

/* Each geometry's first triangle, with its FILTER_ bits. An instance's custom index is that of its first geometry. */
layout(std430, binding = 2) readonly restrict buffer geometry_block { uint geometry_starts[]; };

/* A triangle's number with its FILTER_ bits; and the hit, as the driver has it. */
STRUCT(reported_hit) {
    uint number;
    ray_hit hit;
};

KERNEL reported_hit reported_hit_from(int instance, int geometry, int primitive, float distance, vec2 weights) {
    uint number = geometry_starts[geometry] + uint(primitive);
    return reported_hit(number, ray_hit(distance, uint(instance), number & TRIANGLE_NUMBER_BITS, weights.x, weights.y));
}

#define REPORTED_HIT(query, committed)                                                  \
    reported_hit_from(rayQueryGetIntersectionInstanceIdEXT(query, committed),           \
                      rayQueryGetIntersectionInstanceCustomIndexEXT(query, committed) + \
                          rayQueryGetIntersectionGeometryIndexEXT(query, committed),    \
                      rayQueryGetIntersectionPrimitiveIndexEXT(query, committed),       \
                      rayQueryGetIntersectionTEXT(query, committed),                    \
                      rayQueryGetIntersectionBarycentricsEXT(query, committed))

/* Returns the side that was hit, and recomputes the distance from the triangle's plane, as triangle_test does. */
KERNEL uint refine_hit(IN(ray_query) ray, INOUT(ray_hit) hit) {
    vec3 origin = ray->origin, direction = ray->direction;
    if (hit->instance != WORLD) {
        instance_data placement = SCENE(instances)[hit->instance];
        origin = point_to_object(REF(placement), origin);
        direction = vector_to_object(REF(placement), direction);
    }
    uvec4 corners = SCENE(triangles)[hit->triangle];
    vec3 a = SCENE(vertices)[corners.x].position_u.xyz, b = SCENE(vertices)[corners.y].position_u.xyz,
         c = SCENE(vertices)[corners.z].position_u.xyz;
    vec3 normal = exact_cross(b - a, c - a);
    PRECISE vec3 to_corner = a - origin;
    float height = dot3(normal, to_corner), slope = dot3(normal, direction);
    if (height * sign_of(slope) <= 0.0f || slope == 0.0f) return HIT_NEITHER;

    vec3 extent = max3(max3(abs3(to_corner), abs3(b - origin)), abs3(c - origin));
    float slack = largest(extent) / largest(abs3(direction)) * (0.25f * BOX_MARGIN);
    hit->distance = k_clamp(height / slope, hit->distance - slack, hit->distance + slack);
    return hit->distance >= ray->t_max ? HIT_NEITHER : (slope < 0.0f ? HIT_FRONT : HIT_BACK);
}

/* Unless `check_every_hit` is set, the driver commits hits on opaque triangles by itself. Returns false if it committed
 * one that must be rejected. */
KERNEL bool query_meshes(IN(ray_query) ray, bool any_hit, bool check_every_hit, INOUT(ray_hit) best,
                         INOUT(uvec4) optical_depth) {
    uint flags = (any_hit ? gl_RayFlagsTerminateOnFirstHitEXT : 0u) | (check_every_hit ? gl_RayFlagsNoOpaqueEXT : 0u);
    rayQueryEXT query;
    rayQueryInitializeEXT(query, all_meshes, flags, 0xffu, ray->origin, 0.0f, ray->direction, ray->t_max);
    while (rayQueryProceedEXT(query)) {
        reported_hit found = REPORTED_HIT(query, false);
        uint side = refine_hit(ray, REF(found.hit));
        if (side == HIT_NEITHER || !hit_precedes(found.hit, best)) continue;
        if (!hit_stops_ray(found.hit, side, found.number, ray, optical_depth)) continue;
        best = found.hit;
        /* A path goes through null surfaces in our order, so the driver's must not hide one behind another. */
        if (any_hit || (found.number & FILTER_NULL_SURFACE) == 0u) rayQueryConfirmIntersectionEXT(query);
    }
    if (check_every_hit || rayQueryGetIntersectionTypeEXT(query, true) == gl_RayQueryCommittedIntersectionNoneEXT) return true;

    reported_hit committed_hit = REPORTED_HIT(query, true);
    if ((committed_hit.number & ~TRIANGLE_NUMBER_BITS & ~FILTER_BACK) != 0u) return true;
    uint side = refine_hit(ray, REF(committed_hit.hit));
    if (side == HIT_NEITHER || (side == HIT_BACK && (committed_hit.number & ray->filters & FILTER_BACK) != 0u)) return false;
    if (hit_precedes(committed_hit.hit, best)) best = committed_hit.hit;
    return true;
}

KERNEL ray_hit walk_shapes(ray_query ray, bool any_hit, ray_hit best, INOUT(uvec4) optical_depth) {
    bvh_traversal walk = traversal_start(ray);
    walk.best = best;
    while (walk.nodes.y > ITEM_BITS || walk.depth > 0u) {
        if (walk.nodes.y <= ITEM_BITS) walk.nodes = traversal_stack[--walk.depth];
        traversal_open_node(REF(walk));
        while (walk.items.y != 0u) {
            uint instance = SCENE(compressed_instances)[take_item(REF(walk.items))].x;
            if (hit_shape(instance, REF(ray), REF(walk.best), optical_depth) && any_hit) return walk.best;
        }
    }
    return walk.best;
}

/* A query with a non-finite or empty ray is undefined. The test is on bits, since the compiler may assume that floats
 * are finite. */
KERNEL bool can_be_queried(ray_query ray) {
    uvec4 start = float_bits4(with_w(ray.origin, ray.t_max)), way = float_bits4(ray.direction.xyzz);
    return all(lessThan(max(start << 1u, way << 1u), uvec4(0xff000000u))) && ray.t_max > 0.0f;
}

/* As compressed_bvh_trace. */
KERNEL ray_hit queried_trace(ray_query ray, bool any_hit, INOUT(uvec4) optical_depth) {
    ray_hit best = no_hit(ray.t_max);
    if (!can_be_queried(ray)) return best;
    uvec4 at_start = optical_depth;
    for (bool check_every_hit = false; !query_meshes(REF(ray), any_hit, check_every_hit, REF(best), optical_depth); check_every_hit = true) {
        best = no_hit(ray.t_max);
        optical_depth = at_start;
    }
    if (!HAS(FEATURE_SHAPES) || (any_hit && best.triangle != NONE)) return best;
    return walk_shapes(ray, any_hit, best, optical_depth);
}
