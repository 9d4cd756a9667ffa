/* Tangent frames and normal maps, as glTF defines them. */
#ifndef KERNEL_TEXTURE_NORMAL_MAP_H
#define KERNEL_TEXTURE_NORMAL_MAP_H

#include "kernel/texture/texture.h"

/* The tangent along which a texture's u grows, for a mesh without tangents. `w` is the handedness, as in glTF. */
KERNEL vec4 derived_tangent(SCENE_PARAM uint map, mesh_point point) {
    if (IS_ON_SHAPE(point)) return with_w(shape_map_at(SCENE_ARG point.triangle.y, point.weights).along_u, 1.0f);
    mesh_point corner = point;
    vec2 uvs[3];
    vec3 positions[3];
    UNROLL for (uint i = 0u; i < 3u; i++) {
        vertex_data vertex = SCENE(vertices)[LANE(point.triangle, i)];
        corner.weights = v3(to_float(i == 0u), to_float(i == 1u), to_float(i == 2u));
        corner.uv = vertex_uv(vertex);
        uvs[i] = map == NONE ? corner.uv : texture_coordinates(SCENE_ARG map, corner);
        positions[i] = vertex.position_u.xyz;
    }
    vec2 first = uvs[1] - uvs[0], second = uvs[2] - uvs[0];
    float winding = exact_cross(v3(first.x, first.y, 0.0f), v3(second.x, second.y, 0.0f)).z;
    float side = winding > 0.0f ? 1.0f : (winding < 0.0f ? -1.0f : 0.0f);
    vec3 along_u = ((positions[1] - positions[0]) * second.y - (positions[2] - positions[0]) * first.y) * side;
    return v4(along_u.x, along_u.y, along_u.z, -side);
}

/* The world-space tangent frame of a surface's front. Its x and y are zero where the mesh defines no tangent. */
KERNEL frame tangent_frame(SCENE_PARAM uint map, mesh_point point, uint instance_index, surface_point surface) {
    uint start = SCENE(parts)[point.triangle.w].tangents;
    vec4 tangent = start == NONE ? splat4(0.0f) : mesh_attribute(SCENE_ARG point, start);
    if (dot3(tangent.xyz, tangent.xyz) == 0.0f) tangent = derived_tangent(SCENE_ARG map, point);
    instance_data instance = SCENE(instances)[instance_index];
    vec3 along_u = vector_to_world(REF(instance), tangent.xyz);
    frame f;
    f.z = surface.is_backfacing ? -surface.shading_normal : surface.shading_normal;
    f.x = unit_or(along_u - f.z * dot3(f.z, along_u), splat3(0.0f));
    f.y = cross3(f.z, f.x) * (tangent.w < 0.0f ? -instance.handedness : instance.handedness);
    return f;
}

/* The shading normal after the normal map, on the side that the ray came from. */
KERNEL vec3 mapped_normal(SCENE_PARAM uint map, float scale, mesh_point point, uint instance, surface_point surface) {
    if (map == NONE) return surface.shading_normal;
    vec3 tilt = (texture_at(SCENE_ARG map, point, AS_DATA).xyz * 2.0f - 1.0f) * v3(scale, scale, 1.0f);
    tilt.z = k_max(tilt.z, 0.001f);
    frame f = tangent_frame(SCENE_ARG map, point, instance, surface);
    return unit(out_of_frame(f, tilt)) * (surface.is_backfacing ? -1.0f : 1.0f);
}

#endif
