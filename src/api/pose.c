/* The public functions that pose a scene. */
#include "api/descs.h"
#include "base/error.h"
#include "scene/checks.h"
#include "scene/defaults.h"
#include "scene/scene.h"

rutile_status rutile_scene_pose(rutile_scene *scene, const char *animation, float seconds, rutile_error *error) {
    return scene_pose(scene, animation, seconds, error);
}

void rutile_scene_rest(rutile_scene *scene) { scene_rest(scene); }

rutile_status rutile_scene_sweep(rutile_scene *scene, rutile_error *error) { return scene_sweep(scene, error); }

rutile_status rutile_scene_add_mover(rutile_scene *scene, const rutile_mover_desc *desc, rutile_error *error) {
    COMPLETE_DESC(mover, desc, mover);
    return scene_add_mover(scene, &mover, error);
}

rutile_status rutile_scene_find_node(const rutile_scene *scene, const char *name, rutile_id *node,
                                     rutile_error *error) {
    return scene_find_node(scene, name ? name : "", node, error);
}

rutile_status rutile_scene_get_node_matrix(const rutile_scene *scene, rutile_id node, double matrix[16],
                                           rutile_error *error) {
    TRY(check_node_id(scene, node, error));
    affine_to_matrix(&scene->nodes.items[node].to_parent, matrix);
    return RUTILE_OK;
}

rutile_status rutile_scene_set_node_matrix(rutile_scene *scene, rutile_id node, const double matrix[16],
                                           rutile_error *error) {
    TRY(check_node_id(scene, node, error));
    TRY(check_matrix(matrix, error));
    scene->nodes.items[node].to_parent = affine_from_matrix(matrix);
    return RUTILE_OK;
}

rutile_status rutile_scene_set_node_weights(rutile_scene *scene, rutile_id node, const float *weights, uint32_t count,
                                            rutile_error *error) {
    return scene_set_node_weights(scene, node, weights, count, error);
}

rutile_status rutile_scene_add_skin(rutile_scene *scene, const rutile_skin_desc *desc, rutile_id *id,
                                    rutile_error *error) {
    COMPLETE_DESC(skin, desc, skin);
    return scene_add_skin(scene, &skin, id, error);
}

rutile_status rutile_scene_set_node_skin(rutile_scene *scene, rutile_id node, rutile_id skin, rutile_error *error) {
    return scene_set_node_skin(scene, node, skin, error);
}
