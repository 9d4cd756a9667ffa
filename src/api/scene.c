/* The public functions on scenes. Every way to a first object checks the processor. */
#include "scene/scene.h"
#include "api/descs.h"
#include "base/error.h"
#include "base/path_sandbox.h"
#include "base/processor.h"
#include "formats/dependencies.h"
#include "formats/font/fonts.h"
#include "formats/formats.h"
#include "scene/checks.h"
#include "scene/defaults.h"
#include "scene/describe.h"
#include "settings/settings.h"

#include <string.h>

static rutile_status scene_kept_if(rutile_status status, rutile_scene **scene) {
    if (status == RUTILE_OK) return status;
    rutile_scene_destroy(*scene);
    *scene = NULL;
    return status;
}

rutile_status rutile_scene_create(rutile_scene **scene, rutile_error *error) {
    *scene = NULL;
    TRY(processor_check(error));
    TRY(scene_create(scene, error));
    return scene_kept_if(settings_create(&(*scene)->settings, error), scene);
}

void rutile_scene_destroy(rutile_scene *scene) {
    if (!scene) return;
    settings_destroy(scene->settings);
    fonts_destroy(scene->fonts);
    scene_destroy(scene);
}

rutile_status rutile_scene_load(const char *path, const rutile_load_desc *desc, rutile_scene **scene,
                                rutile_error *error) {
    *scene = NULL;
    COMPLETE_DESC(load, desc, load);
    TRY(processor_check(error));
    TRY(check_load(&load, error));
    TRY(rutile_scene_create(scene, error));
    rutile_status status = settings_take_load((*scene)->settings, &load, error);
    return scene_kept_if(status == RUTILE_OK ? formats_read_scene(path, *scene, error) : status, scene);
}

rutile_status rutile_scene_open(const char *path, const rutile_settings *settings, rutile_scene **scene,
                                rutile_error *error) {
    TRY(rutile_scene_create(scene, error));
    rutile_status status = settings ? settings_inherit((*scene)->settings, settings, error) : RUTILE_OK;
    return scene_kept_if(status == RUTILE_OK ? formats_read_scene(path, *scene, error) : status, scene);
}

rutile_status rutile_scene_list_files(const char *path, const rutile_settings *settings,
                                      void (*visit)(const char *file, void *user), void *user, rutile_error *error) {
    rutile_scene *scene;
    TRY(rutile_scene_create(&scene, error));
    rutile_status status = settings ? settings_inherit(scene->settings, settings, error) : RUTILE_OK;
    if (status == RUTILE_OK) status = dependencies_list(path, scene, error);
    for (size_t i = 0; status == RUTILE_OK && i < scene->files.count; i++) visit(scene->files.items[i], user);
    rutile_scene_destroy(scene);
    return status;
}

bool rutile_scene_can_open(const char *path) { return processor_check(NULL) != RUTILE_OK || formats_can_read(path); }

rutile_status rutile_scene_open_within(const char *folder, const char *path, const rutile_settings *settings,
                                       rutile_scene **scene, rutile_error *error) {
    *scene = NULL;
    path_sandbox sandbox;
    rutile_status status =
        path_sandbox_enter_folder(&sandbox, folder, settings ? settings->values.env_path : NULL, error);
    if (status == RUTILE_OK) status = rutile_scene_open(path, settings, scene, error);
    path_sandbox_leave(&sandbox);
    return status;
}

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
