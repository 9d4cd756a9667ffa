/* Finds the lights, cameras and emissive surfaces among a scene's nodes. */
#include "scene/light_sources.h"

#include "scene/material.h"

bool material_is_of_model(const rutile_scene *scene, rutile_id material) {
    if (material >= scene->edited_in_models.first && material < scene->edited_in_models.end) return true;
    for (size_t i = 0; i < scene->models.count; i++)
        if (material - scene->models.items[i].first_material < scene->models.items[i].material_count) return true;
    return false;
}

light_sources scene_light_sources(const rutile_scene *scene) {
    light_sources sources = {0};
    for (size_t i = 0; i < scene->nodes.count; i++) {
        const scene_node *node = &scene->nodes.items[i];
        sources.has_light_node |= node->light != RUTILE_NONE && !light_joins_studio(&scene->lights.items[node->light]);
        sources.has_camera |= node->camera != RUTILE_NONE;
        const scene_mesh *mesh = node->mesh == RUTILE_NONE ? NULL : &scene->meshes.items[node->mesh];
        for (size_t p = 0; mesh && p < mesh->parts.count && !sources.has_own_emission; p++) {
            if (!material_emits(scene, scene_material(scene, mesh->parts.items[p].material))) continue;
            sources.has_emission = true;
            sources.has_own_emission = !material_is_of_model(scene, mesh->parts.items[p].material);
        }
    }
    return sources;
}
