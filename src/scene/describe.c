/* Computes a scene's counts, names and bounds. */
#include "scene/describe.h"

#include "base/error.h"
#include "scene/gem_mesh_check.h"
#include "scene/layout.h"

#include <stdlib.h>

rutile_status scene_describe(rutile_scene *scene, rutile_error *error) {
    TRY(scene_check_gem_meshes(scene, error));
    scene_layout layout;
    TRY(layout_create(scene, &layout, error));
    const char **names = array_zeroed(layout.cameras.count, sizeof *names);
    if (!names) {
        layout_free(&layout);
        return FAIL_MEMORY(error);
    }
    for (size_t i = 0; i < layout.cameras.count; i++) names[i] = placed_camera_name(&layout.cameras.items[i]);
    free((void *)scene->info.camera_names);
    scene->info = (rutile_scene_info){
        .triangles = layout.triangles,
        .instances = layout.meshes.count,
        .materials = (uint32_t)scene->materials.count,
        .lights = (uint32_t)(layout.lights.count - scene->sky.suns.count),
        .cameras = (uint32_t)layout.cameras.count,
        .camera_names = names,
        .warning_count = (uint32_t)scene->warnings.count,
        .warnings = (const char *const *)scene->warnings.items,
        .animations = (uint32_t)scene->animations.names.count,
        .animation_names = (const char *const *)scene->animations.names.items,
        .animation_durations = scene->animations.durations.items,
        .variants = (uint32_t)scene->variants.count,
        .variant_names = (const char *const *)scene->variants.items,
        .movers = (uint32_t)scene->movers.count,
        .file_count = (uint32_t)scene->files.count,
        .files = (const char *const *)scene->files.items,
    };
    for (size_t i = 0; i < scene->materials.count; i++)
        scene->info.gems += scene->materials.items[i].gem != RUTILE_NONE;
    for (int axis = 0; axis < 3 && layout.meshes.count > 0; axis++) {
        scene->info.bounds[0][axis] = layout.bounds.low[axis];
        scene->info.bounds[1][axis] = layout.bounds.high[axis];
    }
    layout_free(&layout);
    return RUTILE_OK;
}
