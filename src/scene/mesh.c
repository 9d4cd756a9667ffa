/* Copies, validates and frees meshes. */
#include "scene/mesh.h"

#include "base/error.h"
#include "scene/affine.h"

#include <math.h>
#include <stdlib.h>

static bool copy_attribute(const float *values, size_t vertex_count, size_t width, float **copy) {
    *copy = array_copy(values, vertex_count, width * sizeof *values);
    return *copy || !values;
}

static uint32_t *indices_in_order(size_t count) {
    uint32_t *indices = array_zeroed(count, sizeof *indices);
    for (size_t i = 0; indices && i < count; i++) indices[i] = (uint32_t)i;
    return indices;
}

static bool copy_joints(const rutile_mesh_desc *desc, mesh_part *part) {
    if (!desc->joints) return true;
    part->joints_per_vertex = desc->joints_per_vertex;
    part->joints = array_copy(desc->joints, desc->vertex_count, desc->joints_per_vertex * sizeof *desc->joints);
    return part->joints &&
           copy_attribute(desc->joint_weights, desc->vertex_count, desc->joints_per_vertex, &part->joint_weights);
}

static bool copy_target(const rutile_morph_target *target, size_t vertices, morph_target *copy) {
    return copy_attribute(target->positions, vertices, 3, &copy->positions) &&
           copy_attribute(target->normals, vertices, 3, &copy->normals) &&
           copy_attribute(target->tangents, vertices, 3, &copy->tangents) &&
           copy_attribute(target->uvs[0], vertices, 2, &copy->uvs[0]) &&
           copy_attribute(target->uvs[1], vertices, 2, &copy->uvs[1]) &&
           copy_attribute(target->colors, vertices, 4, &copy->colors);
}

static bool copy_targets(const rutile_mesh_desc *desc, mesh_part *part) {
    if (desc->target_count == 0) return true;
    part->targets = array_zeroed(desc->target_count, sizeof *part->targets);
    if (!part->targets) return false;
    part->target_count = desc->target_count;
    for (size_t i = 0; i < desc->target_count; i++)
        if (!copy_target(&desc->targets[i], desc->vertex_count, &part->targets[i])) return false;
    return true;
}

rutile_status mesh_part_copy(const rutile_mesh_desc *desc, mesh_part *part, rutile_error *error) {
    size_t vertices = desc->vertex_count, corners = 3 * (size_t)desc->triangle_count;
    *part = (mesh_part){
        .vertex_count = desc->vertex_count, .triangle_count = desc->triangle_count, .material = desc->material};
    if (!desc->positions) return FAIL(error, RUTILE_BAD_ARGUMENT, "a mesh needs positions");
    if (desc->joints && (!desc->joint_weights || desc->joints_per_vertex == 0))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "a mesh with joints needs joint_weights and joints_per_vertex");
    if (desc->target_count > 0 && !desc->targets)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "a mesh with a target_count needs targets");
    if (desc->triangle_count > RUTILE_MAX_TRIANGLES)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "%u triangles are beyond the limit of %u", desc->triangle_count,
                    RUTILE_MAX_TRIANGLES);
    part->indices =
        desc->indices ? array_copy(desc->indices, corners, sizeof *desc->indices) : indices_in_order(corners);
    if (part->indices && copy_attribute(desc->positions, vertices, 3, &part->positions) &&
        copy_attribute(desc->normals, vertices, 3, &part->normals) &&
        copy_attribute(desc->tangents, vertices, 4, &part->tangents) &&
        copy_attribute(desc->uvs[0], vertices, 2, &part->uvs[0]) &&
        copy_attribute(desc->uvs[1], vertices, 2, &part->uvs[1]) &&
        copy_attribute(desc->colors, vertices, 4, &part->colors) && copy_joints(desc, part) && copy_targets(desc, part))
        return RUTILE_OK;
    mesh_part_free(part);
    return FAIL_MEMORY(error);
}

static void zero_nonfinite(float *values, size_t count) {
    for (size_t i = 0; values && i < count; i++)
        if (!isfinite(values[i])) values[i] = 0;
}

/* Finds how many joints the part needs. Joints of zero weight are ignored, since exporters leave garbage in them. */
static void count_joints(mesh_part *part) {
    part->joint_count = 1;
    for (size_t i = 0; i < (size_t)part->vertex_count * part->joints_per_vertex; i++) {
        if (isfinite(part->joint_weights[i]) && part->joint_weights[i] > 0)
            part->joint_count = MAX(part->joint_count, part->joints[i] + 1u);
        else
            part->joint_weights[i] = 0;
    }
}

rutile_status mesh_part_check(mesh_part *part, rutile_error *error) {
    size_t vertices = part->vertex_count;
    for (size_t i = 0; i < 3 * (size_t)part->triangle_count; i++)
        if (part->indices[i] >= vertices)
            return FAIL(error, RUTILE_BAD_ARGUMENT, "triangle %zu: index %u is out of range: there are %zu vertices",
                        i / 3, part->indices[i], vertices);
    for (size_t i = 0; i < 3 * vertices; i++)
        if (!(fabsf(part->positions[i]) <= MAX_COORDINATE))
            return FAIL(error, RUTILE_BAD_ARGUMENT, "vertex %zu: the coordinate %g is not a number within %g", i / 3,
                        part->positions[i], MAX_COORDINATE);
    zero_nonfinite(part->normals, 3 * vertices);
    zero_nonfinite(part->tangents, 4 * vertices);
    zero_nonfinite(part->uvs[0], 2 * vertices);
    zero_nonfinite(part->uvs[1], 2 * vertices);
    zero_nonfinite(part->colors, 4 * vertices);
    if (part->joints) count_joints(part);
    return RUTILE_OK;
}

static void target_free(morph_target *target) {
    free(target->positions);
    free(target->normals);
    free(target->tangents);
    free(target->uvs[0]);
    free(target->uvs[1]);
    free(target->colors);
}

void mesh_part_free(mesh_part *part) {
    if (part->frozen && part->frozen != part) return;
    free(part->indices);
    free(part->groups);
    free(part->positions);
    free(part->normals);
    free(part->tangents);
    free(part->uvs[0]);
    free(part->uvs[1]);
    free(part->colors);
    free(part->joints);
    free(part->joint_weights);
    for (size_t i = 0; i < part->target_count; i++) target_free(&part->targets[i]);
    free(part->targets);
    *part = (mesh_part){0};
}

size_t mesh_triangle_count(const scene_mesh *mesh) {
    size_t count = 0;
    for (size_t i = 0; i < mesh->parts.count; i++) count += mesh->parts.items[i].triangle_count;
    return count;
}

size_t mesh_joint_count(const scene_mesh *mesh) {
    size_t count = 0;
    for (size_t i = 0; i < mesh->parts.count; i++) count = MAX(count, mesh->parts.items[i].joint_count);
    return count;
}

size_t mesh_target_count(const scene_mesh *mesh) {
    size_t count = 0;
    for (size_t i = 0; i < mesh->parts.count; i++) count = MAX(count, mesh->parts.items[i].target_count);
    return count;
}

void mesh_free(scene_mesh *mesh) {
    if (!mesh->is_alias) {
        for (size_t i = 0; i < mesh->parts.count; i++) mesh_part_free(&mesh->parts.items[i]);
        if (mesh->shape) carving_destroy(mesh->shape->carving);
        free(mesh->shape);
        free(mesh->name);
        names_free(&mesh->group_names);
    }
    free(mesh->parts.items);
    *mesh = (scene_mesh){0};
}

affine mended_stone_axes(const mended_stone *stone) {
    dvec3 up = dvec3_unit(dvec3_from(stone->table_normal));
    if (dvec3_length(up) == 0) return AFFINE_IDENTITY;
    dvec3 front = dvec3_unit(dvec3_cross(__builtin_fabs(up.x) < 0.9 ? (dvec3){1, 0, 0} : (dvec3){0, 1, 0}, up));
    return (affine){dvec3_cross(up, front), up, front, {0, 0, 0}};
}
