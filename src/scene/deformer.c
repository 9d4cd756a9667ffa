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

rutile_status scene_add_rig(rutile_scene *scene, rutile_id node, rutile_id mesh, rutile_error *error) {
    scene_rig rig = {.mesh = mesh, .skin = RUTILE_NONE, .weight_count = mesh_target_count(&scene->meshes.items[mesh])};
    if (!ARRAY_RESERVE(scene->rigs, 1)) return FAIL_MEMORY(error);
    rig.weights = array_zeroed(rig.weight_count, sizeof *rig.weights);
    if (!rig.weights) return FAIL_MEMORY(error);
    scene->nodes.items[node].rig = (rutile_id)scene->rigs.count;
    scene->rigs.items[scene->rigs.count++] = rig;
    return RUTILE_OK;
}

scene_rig *scene_rig_of(const rutile_scene *scene, rutile_id node) {
    rutile_id rig = scene->nodes.items[node].rig;
    return rig == RUTILE_NONE ? NULL : &scene->rigs.items[rig];
}

/* A new rig changes nothing, so it may stay after a later failure. */
static rutile_status need_rig(rutile_scene *scene, rutile_id node, scene_rig **rig, rutile_error *error) {
    TRY(check_node_id(scene, node, error));
    const scene_node *owner = &scene->nodes.items[node];
    if (owner->rig == RUTILE_NONE) {
        if (owner->mesh == RUTILE_NONE) return FAIL(error, RUTILE_BAD_ARGUMENT, "node %u places no mesh", node);
        TRY(scene_add_rig(scene, node, owner->mesh, error));
    }
    *rig = &scene->rigs.items[owner->rig];
    return RUTILE_OK;
}

rutile_status scene_set_node_skin(rutile_scene *scene, rutile_id node, rutile_id skin, rutile_error *error) {
    scene_rig *rig;
    TRY(check_id("skin", skin, scene->skins.count, error));
    TRY(need_rig(scene, node, &rig, error));
    if (skin != RUTILE_NONE) {
        size_t needed = mesh_joint_count(&scene->meshes.items[rig->mesh]), given = scene->skins.items[skin].count;
        if (needed == 0) return FAIL(error, RUTILE_BAD_ARGUMENT, "the mesh of node %u has no joints", node);
        if (needed > given)
            return FAIL(error, RUTILE_BAD_ARGUMENT, "the mesh's joint %zu is out of range: the skin has %zu joints",
                        needed - 1, given);
    }
    rig->skin = skin;
    return RUTILE_OK;
}

rutile_status scene_set_node_weights(rutile_scene *scene, rutile_id node, const float *weights, size_t count,
                                     rutile_error *error) {
    scene_rig *rig;
    TRY(need_rig(scene, node, &rig, error));
    if (count > rig->weight_count)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "%zu weights are too many: the mesh of node %u has %zu morph targets",
                    count, node, rig->weight_count);
    if (count > 0 && !weights) return FAIL(error, RUTILE_BAD_ARGUMENT, "the weights are missing");
    for (size_t i = 0; i < count; i++) TRY(check_range("a weight", weights[i], -MAX_WEIGHT, MAX_WEIGHT, error));
    for (size_t i = 0; i < rig->weight_count; i++) rig->weights[i] = i < count ? weights[i] : 0;
    return RUTILE_OK;
}

bool rig_changes_its_mesh(const scene_rig *rig) {
    for (size_t i = 0; i < rig->weight_count; i++)
        if (rig->weights[i] != 0) return true;
    return rig->skin != RUTILE_NONE;
}

bool rigs_are_alike(const scene_rig *a, const scene_rig *b) {
    return a->skin == b->skin && memcmp(a->weights, b->weights, a->weight_count * sizeof *a->weights) == 0;
}

void scene_free_rigs(rutile_scene *scene) {
    for (size_t i = 0; i < scene->skins.count; i++) free(scene->skins.items[i].items);
    free(scene->skins.items);
    for (size_t i = 0; i < scene->rigs.count; i++) free(scene->rigs.items[i].weights);
    free(scene->rigs.items);
}
