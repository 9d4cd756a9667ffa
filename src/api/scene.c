/* The public functions that add to a scene and describe it. */
#include "scene/scene.h"
#include "api/descs.h"
#include "base/error.h"
#include "scene/defaults.h"
#include "scene/describe.h"
#include "scene/parts.h"

#include <string.h>

rutile_status rutile_scene_add_image(rutile_scene *scene, const rutile_image_desc *desc, rutile_id *id,
                                     rutile_error *error) {
    COMPLETE_DESC(image, desc, image);
    if (!image.rgba) return FAIL(error, RUTILE_BAD_ARGUMENT, "an image needs pixels");
    rutile_id added;
    TRY(scene_add_image(scene, image.width, image.height, &added, error));
    memcpy(scene_image_rgba(scene, added), image.rgba, 4 * (size_t)image.width * image.height);
    if (id) *id = added;
    return RUTILE_OK;
}

rutile_status rutile_scene_add_content(rutile_scene *scene, const rutile_content_desc *desc, rutile_id *id,
                                       rutile_error *error) {
    COMPLETE_DESC(content, desc, content);
    return scene_add_content(scene, &content, id, error);
}

rutile_status rutile_scene_add_material(rutile_scene *scene, const rutile_material_desc *desc, rutile_id *id,
                                        rutile_error *error) {
    COMPLETE_DESC(material, desc, material);
    return scene_add_material(scene, &material, id, error);
}

rutile_status rutile_scene_add_mesh(rutile_scene *scene, const rutile_mesh_desc *desc, rutile_id *id,
                                    rutile_error *error) {
    COMPLETE_DESC(mesh, desc, arrays);
    return scene_add_triangles(scene, &arrays, id, error);
}

rutile_status rutile_scene_add_shape(rutile_scene *scene, const rutile_shape_desc *desc, rutile_id *id,
                                     rutile_error *error) {
    COMPLETE_DESC(shape, desc, shape);
    return scene_add_shape(scene, &shape, id, error);
}

rutile_status rutile_scene_add_steam(rutile_scene *scene, const rutile_steam_desc *desc, rutile_error *error) {
    COMPLETE_DESC(steam, desc, steam);
    return scene_add_steam(scene, &steam, error);
}

rutile_status rutile_scene_add_light(rutile_scene *scene, const rutile_light_desc *desc, rutile_id *id,
                                     rutile_error *error) {
    COMPLETE_DESC(light, desc, light);
    return scene_add_light(scene, &light, id, error);
}

rutile_status rutile_scene_add_camera(rutile_scene *scene, const rutile_camera_desc *desc, rutile_id *id,
                                      rutile_error *error) {
    COMPLETE_DESC(camera, desc, camera);
    return scene_add_camera(scene, &camera, id, error);
}

rutile_status rutile_scene_add_node(rutile_scene *scene, const rutile_node_desc *desc, rutile_id *id,
                                    rutile_error *error) {
    COMPLETE_DESC(node, desc, node);
    return scene_add_node(scene, &node, id, error);
}

rutile_status rutile_scene_describe(rutile_scene *scene, const rutile_scene_info **info, rutile_error *error) {
    TRY(scene_describe(scene, error));
    *info = &scene->info;
    return RUTILE_OK;
}

rutile_status rutile_scene_list_parts(rutile_scene *scene, const rutile_parts_info **info, rutile_error *error) {
    TRY(parts_describe(scene, error));
    *info = &scene->parts_info;
    return RUTILE_OK;
}
