/* Copies a glTF primitive's vertex attributes, joints and morph targets into a mesh part. */
#include "formats/gltf/vertices.h"

#include <stdio.h>
#include <stdlib.h>

enum { JOINTS_PER_SET = 4 };

/* The vertices that a primitive's triangles use. */
typedef struct vertex_source {
    gltf_primitive *primitive;
    gltf_selection used;
} vertex_source;

/* NULL for an attribute that is absent, and after a failure. */
static float *read_used(const vertex_source *source, gltf_accessor accessor, size_t stride) {
    if (accessor.count == 0) return NULL;
    float *values = gltf_allocate_expanded(source->primitive->source, source->used.count, stride * sizeof *values);
    if (values) gltf_read_vectors(&accessor, source->used, values, stride);
    return values;
}

static float *read_attribute(const vertex_source *source, const char *name, size_t width) {
    return read_used(source, gltf_open_attribute(source->primitive, name, width, width), width);
}

static float *read_colors(const vertex_source *source) {
    gltf_accessor accessor = gltf_open_attribute(source->primitive, "COLOR_0", 3, 4);
    accessor.normalized = true; /* integer colours are normalized, even if the exporter omits the flag */
    float *colors = read_used(source, accessor, 4);
    for (size_t i = 0; colors && i < 4 * source->used.count; i++)
        colors[i] = i % 4 < accessor.width ? MIN(MAX(colors[i], 0), 1) : 1;
    return colors;
}

static void read_attributes(const vertex_source *source, mesh_part *part) {
    part->vertex_count = (uint32_t)source->used.count;
    part->positions = read_attribute(source, "POSITION", 3);
    part->normals = read_attribute(source, "NORMAL", 3);
    /* GlTF ignores tangents without normals. */
    if (part->normals) part->tangents = read_attribute(source, "TANGENT", 4);
    part->uvs[0] = read_attribute(source, "TEXCOORD_0", 2);
    part->uvs[1] = read_attribute(source, "TEXCOORD_1", 2);
    part->colors = read_colors(source);
}

typedef struct set_names {
    char joints[32], weights[32];
} set_names;

static set_names names_of_set(size_t set) {
    set_names names;
    snprintf(names.joints, sizeof names.joints, "JOINTS_%zu", set);
    snprintf(names.weights, sizeof names.weights, "WEIGHTS_%zu", set);
    return names;
}

static bool has_set(const vertex_source *source, size_t set) {
    gltf_value attributes = gltf_member(source->primitive->source, "attributes");
    set_names names = names_of_set(set);
    return gltf_member(attributes, names.joints).json && gltf_member(attributes, names.weights).json;
}

static void read_joint_set(const vertex_source *source, size_t set, mesh_part *part) {
    set_names names = names_of_set(set);
    gltf_accessor joint_accessor = gltf_open_attribute(source->primitive, names.joints, 1, JOINTS_PER_SET);
    joint_accessor.normalized = false;
    float *joints = read_used(source, joint_accessor, JOINTS_PER_SET);
    gltf_accessor weight_accessor = gltf_open_attribute(source->primitive, names.weights, 1, JOINTS_PER_SET);
    weight_accessor.normalized = true;
    float *weights = read_used(source, weight_accessor, JOINTS_PER_SET);
    for (size_t i = 0; joints && weights && i < JOINTS_PER_SET * source->used.count; i++) {
        if (!(weights[i] > 0)) continue;
        if (!(joints[i] >= 0 && joints[i] < RUTILE_MAX_JOINTS)) {
            gltf_fail(source->primitive->source, "%s holds %g, which is no joint", names.joints, joints[i]);
            break;
        }
        size_t place = i / JOINTS_PER_SET * part->joints_per_vertex + set * JOINTS_PER_SET + i % JOINTS_PER_SET;
        part->joints[place] = (uint16_t)joints[i];
        part->joint_weights[place] = weights[i];
    }
    free(joints);
    free(weights);
}

static void read_joints(const vertex_source *source, mesh_part *part) {
    size_t sets = 0;
    while (has_set(source, sets)) sets++;
    if (sets == 0) return;
    gltf_value primitive = source->primitive->source;
    part->joints_per_vertex = (uint32_t)(JOINTS_PER_SET * sets);
    part->joints = gltf_allocate_expanded(primitive, source->used.count, part->joints_per_vertex * sizeof(uint16_t));
    part->joint_weights =
        gltf_allocate_expanded(primitive, source->used.count, part->joints_per_vertex * sizeof(float));
    for (size_t set = 0; part->joints && part->joint_weights && set < sets; set++) read_joint_set(source, set, part);
}

static float *read_offsets(const vertex_source *source, gltf_value target, const char *name, size_t width) {
    gltf_value reference = gltf_member(target, name);
    return read_used(source, gltf_open_per_vertex(source->primitive, reference, MIN(width, 3), width), width);
}

static void read_targets(const vertex_source *source, mesh_part *part) {
    gltf_value targets = gltf_member(source->primitive->source, "targets");
    size_t count = gltf_length(targets);
    part->targets = count > 0 ? gltf_allocate(targets.document, count, sizeof *part->targets) : NULL;
    for (; part->targets && part->target_count < count; part->target_count++) {
        gltf_value target = gltf_item(targets, part->target_count);
        morph_target *offsets = &part->targets[part->target_count];
        offsets->positions = read_offsets(source, target, "POSITION", 3);
        if (part->normals) offsets->normals = read_offsets(source, target, "NORMAL", 3);
        if (part->tangents) offsets->tangents = read_offsets(source, target, "TANGENT", 3);
        if (part->uvs[0]) offsets->uvs[0] = read_offsets(source, target, "TEXCOORD_0", 2);
        if (part->uvs[1]) offsets->uvs[1] = read_offsets(source, target, "TEXCOORD_1", 2);
        if (part->colors) offsets->colors = read_offsets(source, target, "COLOR_0", 4);
    }
}

void gltf_read_vertices(gltf_primitive *primitive, gltf_selection used, mesh_part *part) {
    vertex_source source = {primitive, used};
    read_attributes(&source, part);
    read_joints(&source, part);
    read_targets(&source, part);
}
