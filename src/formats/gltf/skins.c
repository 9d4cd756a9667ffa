/* Reads glTF skins and morph target weights. */
#include "formats/gltf/accessors.h"

#include "scene/defaults.h"

#include <stdlib.h>

/* Returns the inverse bind matrices. NULL if the skin has none, and after a failure. */
static double *read_inverse_binds(gltf_reader *reader, gltf_value skin, size_t joint_count) {
    gltf_value reference = gltf_member(skin, "inverseBindMatrices");
    if (!reference.json) return NULL;
    gltf_accessor accessor = gltf_open_matrices(reader, reference);
    if (accessor.count < joint_count)
        gltf_fail(reference, "has %zu matrices, but there are %zu joints", accessor.count, joint_count);
    accessor.count = joint_count;
    float *narrow = gltf_read_all(reference, &accessor);
    double *matrices = gltf_allocate_expanded(reference, joint_count, 16 * sizeof *matrices);
    for (size_t i = 0; narrow && matrices && i < 16 * joint_count; i++) matrices[i] = narrow[i];
    free(narrow);
    return matrices;
}

static rutile_id read_skin(gltf_reader *reader, gltf_value source) {
    gltf_value list = gltf_required(source, "joints");
    size_t count = gltf_length(list);
    rutile_id *joints = gltf_allocate(&reader->document, count, sizeof *joints), id = RUTILE_NONE;
    for (size_t i = 0; i < gltf_length(list); i++) {
        gltf_value joint = gltf_follow(gltf_item(list, i), "nodes");
        joints[i] = joint.json ? reader->nodes[gltf_index(joint)].id : RUTILE_NONE;
    }
    double *inverse_binds = read_inverse_binds(reader, source, count);
    rutile_skin_desc skin = default_skin;
    skin.joint_count = (uint32_t)MIN(count, UINT32_MAX);
    skin.joints = joints;
    skin.inverse_bind_matrices = inverse_binds;
    rutile_error cause;
    if (!gltf_failed(&reader->document))
        gltf_check_status(source, scene_add_skin(reader->scene, &skin, &id, &cause), &cause);
    free(joints);
    free(inverse_binds);
    return id;
}

static void attach_skin(gltf_reader *reader, gltf_value node, rutile_id id) {
    gltf_value reference = gltf_member(node, "skin"), source = gltf_follow(reference, "skins");
    if (!source.json) return;
    rutile_id mesh = reader->scene->nodes.items[id].mesh;
    if (mesh == RUTILE_NONE) {
        if (gltf_instance_count(node) > 0) gltf_warn(reference, "is ignored: instances cannot be skinned");
        return;
    }
    if (mesh_joint_count(&reader->scene->meshes.items[mesh]) == 0) {
        gltf_warn(reference, "is ignored: the mesh has no JOINTS_0 and WEIGHTS_0");
        return;
    }
    rutile_id skin = gltf_read_once(reader, source, reader->skins, read_skin);
    rutile_error cause;
    if (skin != RUTILE_NONE) gltf_check_status(reference, scene_set_node_skin(reader->scene, id, skin, &cause), &cause);
}

void gltf_read_skins(gltf_reader *reader) {
    gltf_value nodes = gltf_member(gltf_root(&reader->document), "nodes");
    for (size_t i = 0; i < gltf_length(nodes); i++)
        if (reader->nodes[i].id != RUTILE_NONE) attach_skin(reader, gltf_item(nodes, i), reader->nodes[i].id);
}

void gltf_read_weights(gltf_reader *reader, gltf_value node, rutile_id id, rutile_id mesh) {
    size_t count = mesh_target_count(&reader->scene->meshes.items[mesh]);
    if (count == 0) return;
    gltf_value list = gltf_member(node, "weights");
    if (gltf_length(list) == 0) list = gltf_member(gltf_follow(gltf_member(node, "mesh"), "meshes"), "weights");
    if (list.json && gltf_length(list) != count)
        gltf_warn(list, "has %zu numbers for %zu morph targets", gltf_length(list), count);
    float *weights = gltf_allocate_expanded(node, count, sizeof *weights);
    if (!weights) return;
    for (size_t i = 0; i < MIN(count, gltf_length(list)); i++) weights[i] = (float)gltf_number(gltf_item(list, i), 0);
    rutile_error cause;
    rutile_status status = scene_add_deformer(reader->scene, id, mesh, &cause);
    if (status == RUTILE_OK) status = scene_set_node_weights(reader->scene, id, weights, count, &cause);
    gltf_check_status(list, status, &cause);
    free(weights);
}
