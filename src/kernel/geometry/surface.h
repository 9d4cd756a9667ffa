/* The surface at a hit: position, normals and attributes, and ray origins that avoid self-intersection. */
#ifndef KERNEL_GEOMETRY_SURFACE_H
#define KERNEL_GEOMETRY_SURFACE_H

#include "kernel/geometry/carving.h"
#include "kernel/geometry/shape_map.h"
#include "kernel/math/frame.h"

/* A point on a triangle or shape, independent of the instance's transform. */
STRUCT(mesh_point) {
    uvec4 triangle; /* on a carved shape, z is the face */
    vec3 weights;   /* barycentric; on a shape, the point in its own space */
    vec2 uv;
};

#define IS_ON_SHAPE(point) (HAS(FEATURE_SHAPES) && (point).triangle.x == NONE)

STRUCT(surface_point) {
    vec3 position;
    vec3 geometric_normal, shading_normal; /* both on the side that the ray came from */
    float error_bound;                     /* a ray that starts this far off the surface cannot hit it again */
    bool is_backfacing;
    bool is_curved; /* the triangle has vertex normals */
};

KERNEL vec2 vertex_uv(vertex_data vertex) { return v2(vertex.position_u.w, vertex.normal_v.w); }

KERNEL mesh_point mesh_point_at(SCENE_PARAM uint triangle, float u, float v) {
    mesh_point point;
    point.triangle = SCENE(triangles)[triangle]; // NOLINT(clang-analyzer-core.NullDereference): it was hit
    point.weights = v3(1.0f - u - v, u, v);
    vec2 first = vertex_uv(SCENE(vertices)[point.triangle.x]);
    point.uv = (vertex_uv(SCENE(vertices)[point.triangle.z]) - first) * v +
               ((vertex_uv(SCENE(vertices)[point.triangle.y]) - first) * u + first);
    return point;
}

KERNEL_NOINLINE mesh_point shape_point_of(SCENE_PARAM ray_hit hit, vec3 origin, vec3 direction) {
    shape_ray ray = shape_line(SCENE_ARG hit.instance, origin, direction);
    mesh_point point;
    point.triangle = SCENE(triangles)[hit.triangle];
    point.weights = shape_ray_point(REF(ray), hit.u);
    point.triangle.z = to_uint(hit.v);
    point.uv = IS_CARVED(point.triangle.y) ? v2(carved_frosting(SCENE_ARG point.triangle.y, point.triangle.z), 0.0f)
                                           : shape_map_at(SCENE_ARG point.triangle.y, point.weights).uv;
    return point;
}

KERNEL mesh_point mesh_point_of(SCENE_PARAM ray_hit hit, vec3 origin, vec3 direction) {
    if (HAS(FEATURE_SHAPES) && SCENE(triangles)[hit.triangle].x == NONE)
        return shape_point_of(SCENE_ARG hit, origin, direction);
    return mesh_point_at(SCENE_ARG hit.triangle, hit.u, hit.v);
}

/* Interpolates a vertex attribute. `start` is the attribute's offset, from the part. */
KERNEL vec4 mesh_attribute(SCENE_PARAM mesh_point point, uint start) {
    uvec4 at = point.triangle + (start - SCENE(parts)[point.triangle.w].first_vertex);
    return SCENE(attributes)[at.z] * point.weights.z +
           (SCENE(attributes)[at.y] * point.weights.y + SCENE(attributes)[at.x] * point.weights.x);
}

KERNEL vec2 mesh_uv(SCENE_PARAM mesh_point point, uint uv_set) {
    if (uv_set == 0u) return point.uv;
    uint start = SCENE(parts)[point.triangle.w].second_uvs;
    return start == NONE ? point.uv : mesh_attribute(SCENE_ARG point, start).xy;
}

KERNEL vec4 mesh_color(SCENE_PARAM mesh_point point) {
    uint start = SCENE(parts)[point.triangle.w].colors;
    return start == NONE ? splat4(1.0f) : mesh_attribute(SCENE_ARG point, start);
}

/* Bounds the rounding error along `normal` of a hit point and a triangle test with coordinates up to `extent`. The
 * second term keeps the bound positive for a plane through the origin. */
KERNEL float position_error_bound(vec3 normal, vec3 extent) {
    return dot3(abs3(normal), extent) * (1.0f / 1048576.0f) + largest(extent) * 1e-12f;
}

/* A flat surface point. `normal` is the front face's, and `direction` the ray's. */
KERNEL surface_point surface_from(vec3 position, vec3 normal, vec3 direction, float error_bound) {
    surface_point surface;
    surface.position = position;
    surface.is_backfacing = dot3(normal, direction) > 0.0f;
    surface.geometric_normal = surface.shading_normal = normal * (surface.is_backfacing ? -1.0f : 1.0f);
    surface.error_bound = error_bound;
    surface.is_curved = false;
    return surface;
}

KERNEL_NOINLINE surface_point shape_surface_at(SCENE_PARAM mesh_point point, uint instance_index, vec3 direction) {
    instance_data instance = SCENE(instances)[instance_index];
    uint shape = point.triangle.y;
    vec3 own_normal = IS_CARVED(shape) ? carved_normal(SCENE_ARG shape, point.triangle.z, point.weights)
                                       : shape_normal(SCENE_ARG shape, point.weights);
    vec3 stretched = normal_to_world(REF(instance), unit_or(own_normal, v3(0.0f, 1.0f, 0.0f)));
    float scale = 1.0f / length3(stretched),
          gap = SHAPE(shape).kind == SHAPE_MANDELBULB ? MANDELBULB_OFFSET : 8.0f * SHAPE_TOLERANCE;
    if (IS_CARVED(shape)) gap *= SHAPE(shape).rounding;
    surface_point surface = surface_from(
        point_to_world(REF(instance), point.weights), stretched * scale, direction,
        gap * scale + position_error_bound(stretched * scale, extent_in_world(REF(instance), abs3(point.weights))));
    if (IS_CARVED(shape)) surface.is_backfacing = (point.triangle.z & FACE_IS_EXIT) != 0u;
    return surface;
}

KERNEL surface_point surface_at(SCENE_PARAM mesh_point point, ray_hit hit, vec3 origin, vec3 direction) {
    if (IS_ON_SHAPE(point)) return shape_surface_at(SCENE_ARG point, hit.instance, direction);
    vertex_data first = SCENE(vertices)[point.triangle.x];
    vertex_data second = SCENE(vertices)[point.triangle.y];
    vertex_data third = SCENE(vertices)[point.triangle.z];
    vec3 a = first.position_u.xyz, b = second.position_u.xyz, c = third.position_u.xyz;
    vec3 position = (c - a) * hit.v + ((b - a) * hit.u + a);
    vec3 extent = max3(max3(abs3(a), abs3(b)), abs3(c));
    vec3 geometric_normal = exact_cross(b - a, c - a);
    vec3 shading_normal = combine(first.normal_v.xyz, second.normal_v.xyz, third.normal_v.xyz, point.weights);
    if (hit.instance != WORLD) {
        instance_data instance = SCENE(instances)[hit.instance];
        position = point_to_world(REF(instance), position);
        extent = extent_in_world(REF(instance), extent);
        geometric_normal = normal_to_world(REF(instance), geometric_normal);
        shading_normal = normal_to_world(REF(instance), shading_normal);
    }
    geometric_normal = unit_or(geometric_normal, -direction);
    bool is_curved = dot3(shading_normal, shading_normal) > 0.0f;
    shading_normal = is_curved ? unit_or(shading_normal, geometric_normal) : geometric_normal;

    /* If the triangle is far larger than the ray is long, the ray gives a more accurate position than the vertices. */
    if (16.0f * (largest(abs3(origin)) + hit.distance) < largest(extent)) {
        vec3 along = direction * hit.distance + origin;
        position = along - geometric_normal * dot3(geometric_normal, along - position);
    }

    surface_point surface =
        surface_from(position, geometric_normal, direction, position_error_bound(geometric_normal, extent));
    surface.shading_normal = shading_normal * sign_of(dot3(shading_normal, surface.geometric_normal));
    surface.is_curved = is_curved;
    return surface;
}

/* The offset that lifts a point onto a vertex's tangent plane, or zero if the point is above that plane. */
KERNEL vec3 terminator_offset(SCENE_PARAM uint vertex, uint instance_index, surface_point surface) {
    instance_data instance = SCENE(instances)[instance_index];
    vec3 corner = point_to_world(REF(instance), SCENE(vertices)[vertex].position_u.xyz);
    vec3 normal = unit_or(normal_to_world(REF(instance), SCENE(vertices)[vertex].normal_v.xyz), splat3(0.0f));
    if (dot3(normal, surface.geometric_normal) < 0.0f) normal = -normal;
    return normal * k_max(dot3(corner - surface.position, normal), 0.0f);
}

/* Below this cosine, the next triangle may block a ray, where a coarse mesh is concave along a quad's diagonal. */
#define GRAZING_COSINE 0.15f

/* The origin of a reflected ray. A grazing ray starts from the curved surface that the vertex normals describe, so that
 * a coarse mesh has a smooth shadow terminator (Hanika, "Hacking the Shadow Terminator", 2021). If the ray still hits
 * its own triangle it scatters again, so no energy is lost. */
KERNEL vec3 offset_origin_above(SCENE_PARAM surface_point surface, mesh_point point, uint instance, vec3 direction) {
    vec3 start = surface.geometric_normal * surface.error_bound + surface.position;
    if (!surface.is_curved || dot3(direction, surface.geometric_normal) > GRAZING_COSINE) return start;
    vec4 weights = point.weights.xyzz;
    for (uint corner = 0u; corner < 3u; corner++)
        start += terminator_offset(SCENE_ARG LANE(point.triangle, corner), instance, surface) * LANE(weights, corner);
    return start;
}

KERNEL vec3 offset_origin_below(surface_point surface) {
    return surface.position - surface.geometric_normal * surface.error_bound;
}

#endif
