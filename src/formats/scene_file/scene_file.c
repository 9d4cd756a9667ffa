#include "formats/scene_file/scene_file.h"

#include "formats/cut/cuts.h"
#include "formats/formats.h"
#include "formats/scene_file/cuts.h"
#include "settings/settings.h"

#include <stdlib.h>
#include <string.h>

/* A cut is made to be seen face up. From much lower, most stones show a window. */
#define CUT_ELEVATION 82

const key_table *const scene_file_tables[] = {
    &toml_top_level_keys,  &toml_trace_keys,         &toml_finish_keys,
    &toml_camera_keys,     &toml_material_keys,      &toml_texture_keys,
    &toml_noise_keys,      &toml_gem_keys,           &toml_index_law_keys,
    &toml_band_keys,       &toml_content_layer_keys, &toml_content_keys,
    &toml_mesh_keys,       &toml_mesh_node_keys,     &toml_object_keys,
    &toml_member_keys,     &toml_tool_keys,          &toml_light_keys,
    &toml_emitter_keys,    &toml_mover_keys,         &toml_sun_keys,
    &toml_sky_keys,        &toml_prepare_keys,       &toml_room_keys,
    &toml_room_light_keys, &toml_steam_keys,         &toml_plume_look_keys,
    &toml_text_keys,       &toml_span_keys,          &toml_overlay_keys,
    &toml_rig_keys,        &toml_outline_keys,       NULL,
};

static rutile_status place_entries(scene_reader *r, file_scope *scope) {
    TRY(toml_refuse_base(r, scope->root));
    TRY(toml_place_objects(r, scope));
    TRY(toml_place_texts(r, scope));
    TRY(toml_place_lights(r, scope));
    TRY(toml_place_emitters(r, scope));
    TRY(toml_add_steam(r, scope));
    TRY(toml_add_movers(r, scope));
    if (!scope->outer) TRY(toml_place_camera(r, scope));
    if (!scope->outer) TRY(toml_add_overlays(r, scope));
    if (!scope->outer) TRY(toml_warn_of_empty_objects(r, scope));
    return toml_check_overrides_are_used(r, scope);
}

rutile_status toml_place_scope(scene_reader *r, file_scope *scope) {
    rutile_status status = place_entries(r, scope);
    free(scope->objects);
    return status;
}

static rutile_status read_overrides(scene_reader *r, toml_value **root) {
    const rutile_settings *settings = r->scene->settings;
    if (r->scene->is_cut) TRY(toml_put_own_cut(r, *root));
    for (size_t i = 0; i < settings->given.count; i++)
        if (settings->given.items[i].option == option_named("set"))
            TRY(toml_override_by_flag(r, settings->given.items[i].text, root));
    if (r->scene->is_cut) TRY(toml_settle_own_cut(r, *root));
    if (!r->scene->is_composed && !r->scene->is_cut) toml_find_own_object(r, *root);
    return toml_settle_document(r, root);
}

static rutile_status read_scene(scene_reader *r, const char *path, bool is_model, const char **base) {
    rutile_scene *scene = r->scene;
    file_scope scope = {.parent = RUTILE_NONE,
                        .root = toml_new(&r->memory, IS_TABLE, NULL, (toml_place){.file = path})};
    if (!scope.root) return FAIL_MEMORY(r->error);
    scene->is_composed = !is_model;
    scene->is_cut = formats_is_cut(path);
    if (scene->is_composed) TRY(toml_read_document(r, path, NULL, &scope.root));
    if (toml_member(scope.root, "base")) return toml_read_base(r, scope.root, base);
    if ((scene->is_composed || scene->is_cut) && !(scene->path = strdup(path))) return FAIL_MEMORY(r->error);
    scope.document = scope.root;
    TRY(read_overrides(r, &scope.root));
    TRY(toml_read_settings(r, scope.root));
    if (scene->is_cut && !scene->settings->values.render.orbit)
        scene->settings->values.render.elevation = CUT_ELEVATION;
    TRY(toml_check_library(r, &scope));
    TRY(toml_check_expansion(r, &scope));
    if (is_model && !scene->is_cut) TRY(toml_place_own_model(r, &scope, path));
    size_t own_meshes = scene->meshes.count;
    TRY(toml_place_scope(r, &scope));
    TRY(toml_add_udim_tiles(r));
    TRY(toml_choose_stones(r, &scope, own_meshes));
    const char *variant = scene->settings->values.load.variant;
    if (variant) TRY(scene_find_name(scene, &scene->variants, "variant", variant, &(rutile_id){0}, r->error));
    if (scene->settings->values.lights == RUTILE_OFF) scene_drop_lights(scene);
    TRY(toml_set_sun_and_sky(r, scope.root, is_model));
    TRY(toml_set_rig(r, scope.root));
    if (scene->meshes.count + scene->lights.count + scene->steams.count + scene->overlays.count > 0 ||
        scene->sky.image.rgb)
        return RUTILE_OK;
    return FAIL(r->error, RUTILE_BAD_FILE, "%s: the scene is empty: it shows no object, light or sky", path);
}

rutile_status scene_file_read(const char *path, bool is_model, rutile_scene *scene, char **base, rutile_error *error) {
    scene_reader reader = {.scene = scene, .error = error};
    const char *named = NULL;
    rutile_status status = read_scene(&reader, path, is_model, &named);
    if (status == RUTILE_OK && named && !(*base = strdup(named))) status = FAIL_MEMORY(error);
    for (size_t i = 0; i < reader.cuts.count; i++) cut_destroy(reader.cuts.items[i]);
    free(reader.cuts.items);
    arena_free(&reader.memory);
    return status;
}
