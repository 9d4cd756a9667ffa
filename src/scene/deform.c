/* Morph targets and linear blend skinning, as in glTF. */
#include "scene/deform.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static rutile_status copy_shape(const mesh_part *part, mesh_part *copy, rutile_error *error) {
    rutile_mesh_desc arrays = {
        .vertex_count = part->vertex_count,
        .triangle_count = part->triangle_count,
        .positions = part->positions,
        .indices = part->indices,
        .normals = part->normals,
        .tangents = part->tangents,
        .uvs = {part->uvs[0], part->uvs[1]},
        .colors = part->colors,
        .material = part->material,
    };
    return mesh_part_copy(&arrays, copy, error);
}

static void add_offsets(float *values, size_t stride, const float *offsets, size_t width, size_t count, float weight) {
    for (size_t i = 0; values && offsets && i < count; i++)
        for (size_t c = 0; c < width; c++) values[i * stride + c] += weight * offsets[i * width + c];
}

static void morph(const mesh_part *part, const float *weights, mesh_part *copy) {
    size_t count = part->vertex_count;
    bool colors_changed = false;
    for (size_t i = 0; i < part->target_count; i++) {
        const morph_target *target = &part->targets[i];
        if (weights[i] == 0) continue;
        add_offsets(copy->positions, 3, target->positions, 3, count, weights[i]);
        add_offsets(copy->normals, 3, target->normals, 3, count, weights[i]);
        add_offsets(copy->tangents, 4, target->tangents, 3, count, weights[i]);
        add_offsets(copy->uvs[0], 2, target->uvs[0], 2, count, weights[i]);
        add_offsets(copy->uvs[1], 2, target->uvs[1], 2, count, weights[i]);
        add_offsets(copy->colors, 4, target->colors, 4, count, weights[i]);
        colors_changed |= copy->colors && target->colors;
    }
    for (size_t i = 0; colors_changed && i < 4 * count; i++) copy->colors[i] = MIN(MAX(copy->colors[i], 0), 1);
}

/* The transforms from mesh space to world space, for linear blend skinning. */
typedef struct skin_pose {
    affine *joints;
    const affine *node; /* for a part that has no joints */
    dvec3 origin;
} skin_pose;

static affine blend_joints(const skin_pose *pose, const mesh_part *part, size_t vertex) {
    if (!part->joints) return *pose->node;
    affine sum = {0};
    double total = 0;
    for (size_t i = vertex * part->joints_per_vertex; i < (vertex + 1) * part->joints_per_vertex; i++) {
        double weight = part->joint_weights[i];
        if (weight == 0) continue;
        const affine *m = &pose->joints[part->joints[i]];
        sum = (affine){sum.x + m->x * weight, sum.y + m->y * weight, sum.z + m->z * weight,
                       sum.origin + m->origin * weight};
        total += weight;
    }
    return total > 0 ? (affine){sum.x / total, sum.y / total, sum.z / total, sum.origin / total} : pose->joints[0];
}

/* Skins one vertex. True if its transform is a reflection. */
static bool skin_vertex(const skin_pose *pose, const mesh_part *part, size_t vertex, mesh_part *copy) {
    affine m = blend_joints(pose, part, vertex);
    bool is_mirrored = affine_determinant(&m) < 0;
    float *position = copy->positions + 3 * vertex;
    dvec3_store(affine_point(&m, dvec3_from(position)) - pose->origin, position);
    if (copy->normals) {
        float *normal = copy->normals + 3 * vertex;
        affine for_normals = affine_for_normals(&m);
        dvec3_store(dvec3_unit(affine_vector(&for_normals, dvec3_from(normal))), normal);
    }
    if (copy->tangents) {
        float *tangent = copy->tangents + 4 * vertex;
        dvec3_store(dvec3_unit(affine_vector(&m, dvec3_from(tangent))), tangent);
        if (is_mirrored) tangent[3] = -tangent[3];
    }
    return is_mirrored;
}

/* A reflection reverses a triangle's winding, so two of its corners are swapped to keep the front face. */
static rutile_status skin_part(const skin_pose *pose, const mesh_part *part, mesh_part *copy, rutile_error *error) {
    bool *is_mirrored = array_zeroed(part->vertex_count, sizeof *is_mirrored);
    if (!is_mirrored) return FAIL_MEMORY(error);
    for (size_t i = 0; i < part->vertex_count; i++) is_mirrored[i] = skin_vertex(pose, part, i, copy);
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i += 3) {
        const uint32_t *corners = part->indices + i;
        if (is_mirrored[corners[0]] + is_mirrored[corners[1]] + is_mirrored[corners[2]] < 2) continue;
        copy->indices[i + 1] = corners[2];
        copy->indices[i + 2] = corners[1];
    }
    free(is_mirrored);
    return RUTILE_OK;
}

/* The skinned position of the mesh's first corner. */
static dvec3 nearby_point(const skin_pose *pose, const scene_mesh *mesh) {
    const mesh_part *part = mesh->parts.items;
    if (part->triangle_count == 0) return 0;
    affine m = blend_joints(pose, part, part->indices[0]);
    return affine_point(&m, part_corner(part, 0));
}

static rutile_status deform_parts(const scene_mesh *mesh, const float *weights, const skin_pose *pose, scene_mesh *copy,
                                  rutile_error *error) {
    copy->name = mesh->name ? strdup(mesh->name) : NULL;
    if ((mesh->name && !copy->name) || !ARRAY_RESERVE(copy->parts, mesh->parts.count)) return FAIL_MEMORY(error);
    for (size_t i = 0; i < mesh->parts.count; i++) {
        const mesh_part *part = &mesh->parts.items[i];
        mesh_part *deformed = &copy->parts.items[i];
        TRY(copy_shape(part, deformed, error));
        copy->parts.count++;
        morph(part, weights, deformed);
        if (pose) TRY(skin_part(pose, part, deformed, error));
        TRY(mesh_part_check(deformed, error));
    }
    return RUTILE_OK;
}

rutile_status deform_mesh(const rutile_scene *scene, rutile_id node, const affine *to_world, deformed_mesh *deformed,
                          rutile_error *error) {
    const scene_deformer *deformer = scene_deformer_of(scene, node);
    const scene_mesh *mesh = &scene->meshes.items[scene->nodes.items[node].mesh];
    *deformed = (deformed_mesh){.deformer = deformer};
    if (deformer->skin == RUTILE_NONE) return deform_parts(mesh, deformer->weights, NULL, &deformed->mesh, error);

    const scene_skin *skin = &scene->skins.items[deformer->skin];
    skin_pose pose = {.joints = array_zeroed(skin->count, sizeof *pose.joints), .node = &to_world[node]};
    if (!pose.joints) return FAIL_MEMORY(error);
    for (size_t i = 0; i < skin->count; i++)
        pose.joints[i] = affine_compose(&to_world[skin->items[i].node], &skin->items[i].inverse_bind);
    deformed->origin = pose.origin = nearby_point(&pose, mesh);
    rutile_status status = deform_parts(mesh, deformer->weights, &pose, &deformed->mesh, error);
    free(pose.joints);
    return status;
}
