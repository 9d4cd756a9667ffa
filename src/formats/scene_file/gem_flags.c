/* The options gem and width, which act on a scene once all of it is placed. */
#include "formats/scene_file/reader.h"
#include "scene/material.h"
#include "settings/settings.h"

#define LARGEST_LIKELY_WIDTH 1 /* metres */

static bool is_clear(const rutile_material_desc *material) {
    return material->gem != RUTILE_NONE || material->transmission > 0;
}

static bool shows_clear_part(const rutile_scene *scene) {
    for (size_t i = 0; i < scene->nodes.count; i++) {
        rutile_id id = scene->nodes.items[i].mesh;
        for (size_t p = 0; id != RUTILE_NONE && p < scene->meshes.items[id].parts.count; p++)
            if (is_clear(scene_material(scene, scene->meshes.items[id].parts.items[p].material))) return true;
    }
    return false;
}

/* All of a model; or in a scene file, the parts of its models that have no material. */
static rutile_status turn_bare_meshes(scene_reader *r, size_t own_meshes, rutile_id gem) {
    rutile_scene *scene = r->scene;
    rutile_material_desc stone = default_material;
    rutile_id material;
    stone.gem = gem;
    TRY(scene_add_material(scene, &stone, &material, r->error));
    for (size_t i = 0; i < (scene->is_composed ? scene->meshes.count : own_meshes); i++) {
        const scene_mesh *mesh = &scene->meshes.items[i];
        for (size_t p = 0; !mesh->shape && p < mesh->parts.count; p++)
            if (!scene->is_composed || mesh->parts.items[p].material == RUTILE_NONE)
                mesh->parts.items[p].material = material;
    }
    if (shows_clear_part(scene)) return RUTILE_OK;
    return FAIL(r->error, RUTILE_BAD_FILE,
                "%s: --gem finds nothing to turn into a stone: no gem, no transmissive part and no bare mesh",
                scene->path);
}

rutile_status toml_find_chosen_gem(scene_reader *r, const file_scope *scope, rutile_id *gem) {
    while (scope->outer) scope = scope->outer;
    toml_value name = {.type = IS_TEXT, .place = {.file = "--gem"}, .text = r->scene->settings->values.gem};
    return toml_find_gem(r, scope, &name, gem);
}

rutile_status toml_choose_stones(scene_reader *r, const file_scope *scope, size_t own_meshes) {
    rutile_scene *scene = r->scene;
    const setting_values *settings = &scene->settings->values;
    bool has_width = settings_text(scene->settings, option_named("width"));
    rutile_id gem = RUTILE_NONE;
    if (settings->gem) TRY(toml_find_chosen_gem(r, scope, &gem));
    if (settings->gem && !shows_clear_part(scene)) TRY(turn_bare_meshes(r, own_meshes, gem));
    for (size_t i = 0; i < scene->materials.count; i++) {
        rutile_material_desc *material = &scene->materials.items[i];
        if (settings->gem && is_clear(material)) {
            if (material->gem == RUTILE_NONE) material_clear(material);
            material->gem = gem;
            if (!scene->is_composed && !scene->is_cut && material->gem_width == 0)
                material->gem_width = default_stone.width;
        }
        if (has_width && !scene->is_cut && material->gem != RUTILE_NONE) material->gem_width = settings->gem_width;
    }
    if (has_width && settings->gem_width > LARGEST_LIKELY_WIDTH)
        warnings_add(&scene->warnings, "--width %g is in metres; for millimetres, add mm", settings->gem_width);
    return RUTILE_OK;
}
