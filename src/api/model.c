/* The public functions that load models into a scene, place them and change their materials. */
#include "api/descs.h"
#include "formats/formats.h"
#include "formats/image/udim.h"
#include "scene/checks.h"
#include "settings/options.h"

rutile_status rutile_scene_add_image_file(rutile_scene *scene, const char *path, rutile_id *id, rutile_error *error) {
    return udim_read_file(scene, path, 0, id, error);
}

rutile_status rutile_scene_add_model(rutile_scene *scene, const char *path, const rutile_load_desc *desc, rutile_id *id,
                                     rutile_error *error) {
    COMPLETE_DESC(load, desc, load);
    TRY(options_check_load(&load, error));
    return formats_add_model(scene, path, &load, id, error);
}

rutile_status rutile_scene_place_model(rutile_scene *scene, const rutile_placement_desc *desc, rutile_id *first,
                                       uint32_t *count, rutile_error *error) {
    COMPLETE_DESC(placement, desc, placement);
    size_t before = scene->nodes.count;
    TRY(scene_place_model(scene, &placement, error));
    if (first) *first = (rutile_id)before;
    if (count) *count = (uint32_t)(scene->nodes.count - before);
    return RUTILE_OK;
}

rutile_status rutile_scene_get_node(const rutile_scene *scene, rutile_id node, rutile_node_desc *desc,
                                    rutile_error *error) {
    TRY(check_node_id(scene, node, error));
    const scene_node *own = &scene->nodes.items[node];
    rutile_node_desc full = {sizeof full, own->name,  own->parent, {0},
                             own->mesh,   own->light, own->camera, own->faces_camera};
    affine_to_matrix(&own->to_parent, full.matrix);
    desc_copy_out(&full, desc);
    return RUTILE_OK;
}

rutile_status rutile_scene_set_node_mesh(rutile_scene *scene, rutile_id node, rutile_id mesh, rutile_error *error) {
    return scene_set_node_mesh(scene, node, mesh, error);
}

rutile_status rutile_scene_get_material(const rutile_scene *scene, rutile_id material, rutile_material_desc *desc,
                                        rutile_error *error) {
    TRY(check_id("material", material, scene->materials.count, error));
    desc_copy_out(scene_material(scene, material), desc);
    return RUTILE_OK;
}

rutile_status rutile_scene_get_mesh_materials(const rutile_scene *scene, rutile_id mesh, rutile_id *materials,
                                              uint32_t capacity, uint32_t *count, rutile_error *error) {
    TRY(check_needed_id("mesh", mesh, scene->meshes.count, error));
    const scene_mesh *own = &scene->meshes.items[mesh];
    for (size_t i = 0; i < MIN(capacity, own->parts.count); i++) materials[i] = own->parts.items[i].material;
    if (count) *count = (uint32_t)own->parts.count;
    return RUTILE_OK;
}

rutile_status rutile_scene_add_mesh_alias(rutile_scene *scene, rutile_id mesh, const rutile_id *materials,
                                          uint32_t count, rutile_id *id, rutile_error *error) {
    return scene_add_mesh_alias(scene, mesh, materials, count, id, error);
}
