/* Adds skins and deformers to a scene, and validates them. */
#include "scene/deformer.h"

#include "base/error.h"
#include "scene/checks.h"
#include "scene/scene.h"

#include <stdlib.h>
#include <string.h>

#define MAX_WEIGHT 1e12f

static rutile_status check_skin(const rutile_scene *scene, const rutile_skin_desc *skin, rutile_error *error) {
    if (!skin->joints || skin->joint_count < 1 || skin->joint_count > RUTILE_MAX_JOINTS)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "a skin needs from 1 to %u joints", RUTILE_MAX_JOINTS);
    for (size_t i = 0; i < skin->joint_count; i++) {
        TRY(check_node_id(scene, skin->joints[i], error));
        if (skin->inverse_bind_matrices) TRY(check_matrix(skin->inverse_bind_matrices + 16 * i, error));
    }
    return RUTILE_OK;
}

rutile_status scene_add_skin(rutile_scene *scene, const rutile_skin_desc *desc, rutile_id *id, rutile_error *error) {
    TRY(check_skin(scene, desc, error));
    scene_skin skin = {0};
    if (!ARRAY_RESERVE(scene->skins, 1) || !ARRAY_RESERVE(skin, desc->joint_count)) return FAIL_MEMORY(error);
    const double *matrices = desc->inverse_bind_matrices;
    for (; skin.count < desc->joint_count; skin.count++)
        skin.items[skin.count] = (skin_joint){
            desc->joints[skin.count], matrices ? affine_from_matrix(matrices + 16 * skin.count) : AFFINE_IDENTITY};
    if (id) *id = (rutile_id)scene->skins.count;
    scene->skins.items[scene->skins.count++] = skin;
    return RUTILE_OK;
}

rutile_status scene_add_deformer(rutile_scene *scene, rutile_id node, rutile_id mesh, rutile_error *error) {
    scene_deformer deformer = {
        .mesh = mesh, .skin = RUTILE_NONE, .weight_count = mesh_target_count(&scene->meshes.items[mesh])};
    if (!ARRAY_RESERVE(scene->deformers, 1)) return FAIL_MEMORY(error);
    deformer.weights = array_zeroed(deformer.weight_count, sizeof *deformer.weights);
    if (!deformer.weights) return FAIL_MEMORY(error);
    scene->nodes.items[node].deformer = (rutile_id)scene->deformers.count;
    scene->deformers.items[scene->deformers.count++] = deformer;
    return RUTILE_OK;
}

scene_deformer *scene_deformer_of(const rutile_scene *scene, rutile_id node) {
    rutile_id deformer = scene->nodes.items[node].deformer;
    return deformer == RUTILE_NONE ? NULL : &scene->deformers.items[deformer];
}

/* Finds the node's deformer, or creates one. A new deformer has no effect, so it may remain after a later failure. */
static rutile_status ensure_deformer(rutile_scene *scene, rutile_id node, scene_deformer **deformer,
                                     rutile_error *error) {
    TRY(check_node_id(scene, node, error));
    const scene_node *owner = &scene->nodes.items[node];
    if (owner->deformer == RUTILE_NONE) {
        if (owner->mesh == RUTILE_NONE) return FAIL(error, RUTILE_BAD_ARGUMENT, "node %u places no mesh", node);
        TRY(scene_add_deformer(scene, node, owner->mesh, error));
    }
    *deformer = &scene->deformers.items[owner->deformer];
    return RUTILE_OK;
}

rutile_status scene_set_node_skin(rutile_scene *scene, rutile_id node, rutile_id skin, rutile_error *error) {
    scene_deformer *deformer;
    TRY(check_id("skin", skin, scene->skins.count, error));
    TRY(ensure_deformer(scene, node, &deformer, error));
    if (skin != RUTILE_NONE) {
        size_t needed = mesh_joint_count(&scene->meshes.items[deformer->mesh]), given = scene->skins.items[skin].count;
        if (needed == 0) return FAIL(error, RUTILE_BAD_ARGUMENT, "the mesh of node %u has no joints", node);
        if (needed > given)
            return FAIL(error, RUTILE_BAD_ARGUMENT, "the mesh's joint %zu is out of range: the skin has %zu joints",
                        needed - 1, given);
    }
    deformer->skin = skin;
    return RUTILE_OK;
}

rutile_status scene_set_node_weights(rutile_scene *scene, rutile_id node, const float *weights, size_t count,
                                     rutile_error *error) {
    scene_deformer *deformer;
    TRY(ensure_deformer(scene, node, &deformer, error));
    if (count > deformer->weight_count)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "%zu weights are too many: the mesh of node %u has %zu morph targets",
                    count, node, deformer->weight_count);
    if (count > 0 && !weights) return FAIL(error, RUTILE_BAD_ARGUMENT, "the weights are missing");
    for (size_t i = 0; i < count; i++) TRY(check_range("a weight", weights[i], -MAX_WEIGHT, MAX_WEIGHT, error));
    for (size_t i = 0; i < deformer->weight_count; i++) deformer->weights[i] = i < count ? weights[i] : 0;
    return RUTILE_OK;
}

bool deformer_changes_mesh(const scene_deformer *deformer) {
    for (size_t i = 0; i < deformer->weight_count; i++)
        if (deformer->weights[i] != 0) return true;
    return deformer->skin != RUTILE_NONE;
}

bool deformers_are_equal(const scene_deformer *a, const scene_deformer *b) {
    return a->skin == b->skin && memcmp(a->weights, b->weights, a->weight_count * sizeof *a->weights) == 0;
}

void scene_free_deformers(rutile_scene *scene) {
    for (size_t i = 0; i < scene->skins.count; i++) free(scene->skins.items[i].items);
    free(scene->skins.items);
    for (size_t i = 0; i < scene->deformers.count; i++) free(scene->deformers.items[i].weights);
    free(scene->deformers.items);
}
