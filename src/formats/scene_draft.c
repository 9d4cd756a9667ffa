#include "formats/scene_draft.h"

#include "base/nearest.h"
#include "formats/formats.h"
#include "formats/part_option.h"
#include "scene/defaults.h"
#include "scene/gem_color.h"
#include "scene/gem_library.h"
#include "scene/light_sources.h"
#include "scene/material.h"
#include "settings/settings.h"

#define LARGEST_LIKELY_WIDTH 1 /* metres */

/* In degrees. A cut is made to be seen face up: from much lower, one sees straight through most stones. */
#define CUT_ELEVATION 82

scene_draft scene_draft_start(rutile_scene *scene) {
    return (scene_draft){.scene = scene, .chosen_gem = RUTILE_NONE, .sky = default_sky, .daylight = default_daylight};
}

/* ---- Stones ---- */

static bool shows_clear_part(const rutile_scene *scene) {
    for (size_t i = 0; i < scene->nodes.count; i++) {
        rutile_id id = scene->nodes.items[i].mesh;
        for (size_t p = 0; id != RUTILE_NONE && p < scene->meshes.items[id].parts.count; p++)
            if (material_is_clear(scene_material(scene, scene->meshes.items[id].parts.items[p].material))) return true;
    }
    return false;
}

/* For a scene with no clear part: all of a model becomes the stone, or in a scene file each part without a material. */
static rutile_status make_bare_meshes_stones(rutile_scene *scene, size_t model_mesh_count, rutile_id gem,
                                             rutile_error *error) {
    rutile_material_desc stone = default_material;
    rutile_id material;
    stone.gem = gem;
    TRY(scene_add_material(scene, &stone, &material, error));
    for (size_t i = 0; i < (scene->is_composed ? scene->meshes.count : model_mesh_count); i++) {
        const scene_mesh *mesh = &scene->meshes.items[i];
        for (size_t p = 0; !mesh->shape && p < mesh->parts.count; p++)
            if (!scene->is_composed || mesh->parts.items[p].material == RUTILE_NONE)
                mesh->parts.items[p].material = material;
    }
    if (shows_clear_part(scene)) return RUTILE_OK;
    return FAIL(error, RUTILE_BAD_FILE,
                "%s: --gem finds nothing to turn into a stone: no gem, no transmissive part and no bare mesh",
                scene->path);
}

static rutile_status add_library_gem(rutile_scene *scene, const char *name, rutile_id *id, rutile_error *error) {
    nearest_name nearest = {.wanted = name};
    const rutile_gem_desc *gem = gem_library_find(name, &nearest);
    return gem ? scene_add_gem(scene, gem, id, error)
               : error_in_file(error, gem_fail_unknown(&nearest, error), "--gem");
}

/* The materials from `assigned[0]` to before `assigned[1]` are those of --part, which --gem leaves alone. */
static rutile_status apply_gem_and_width(const scene_draft *draft, const size_t assigned[2], rutile_error *error) {
    rutile_scene *scene = draft->scene;
    const setting_values *settings = &scene->settings->values;
    bool has_width = settings_text(scene->settings, option_named("width"));
    rutile_id gem = draft->chosen_gem;
    if (settings->gem && gem == RUTILE_NONE) TRY(add_library_gem(scene, settings->gem, &gem, error));
    if (settings->gem && !shows_clear_part(scene))
        TRY(make_bare_meshes_stones(scene, draft->model_mesh_count, gem, error));
    for (size_t i = 0; i < scene->materials.count; i++) {
        rutile_material_desc *material = &scene->materials.items[i];
        bool is_assigned = i >= assigned[0] && i < assigned[1];
        bool takes_gem = settings->gem && !is_assigned && material_is_clear(material);
        if (takes_gem) {
            if (material->gem == RUTILE_NONE) material_clear(material);
            /* A gem with a fitted colour was already made from the chosen one. */
            if (material->gem == RUTILE_NONE || !gem_has_fitted_color(&scene->gems.items[material->gem]))
                material->gem = gem;
        }
        if ((takes_gem || is_assigned) && material->gem != RUTILE_NONE && !scene->is_composed && !scene->is_cut &&
            material->gem_width == 0)
            material->gem_width = default_stone.width;
        if (has_width && !scene->is_cut && material->gem != RUTILE_NONE) material->gem_width = settings->gem_width;
    }
    if (has_width && settings->gem_width > LARGEST_LIKELY_WIDTH)
        warnings_add(&scene->warnings, "--width %g is in metres; for millimetres, add mm", settings->gem_width);
    return RUTILE_OK;
}

/* Patterns see the file's own materials, and a part's new material wins over --gem. */
static rutile_status apply_materials(const scene_draft *draft, rutile_error *error) {
    part_choices choices = {0};
    size_t assigned[2] = {draft->scene->materials.count};
    rutile_status status = part_option_choose(draft, &choices, error);
    assigned[1] = draft->scene->materials.count;
    if (status == RUTILE_OK) status = apply_gem_and_width(draft, assigned, error);
    if (status == RUTILE_OK && choices.materials)
        status = parts_assign(draft->scene, &choices.parts, choices.materials, error);
    parts_free(&choices.parts);
    return status;
}

/* ---- The sun and the sky ---- */

static rutile_status place_sun(rutile_scene *scene, const sky_sun *sun, float rotation, rutile_error *error) {
    rutile_node_desc node = default_node;
    affine pose = sky_sun_pose(sun, rotation);
    affine_to_matrix(&pose, node.matrix);
    TRY(scene_add_light(scene, &sun->light, &node.light, error));
    return scene_add_node(scene, &node, NULL, error);
}

static bool has_own_lights(const rutile_scene *scene) {
    light_sources sources = scene_light_sources(scene);
    return sources.has_light_node || sources.has_own_emission;
}

static rutile_status set_sun_and_sky(const scene_draft *draft, rutile_error *error) {
    rutile_scene *scene = draft->scene;
    const setting_values *settings = &scene->settings->values;
    bool is_replaced = settings->env != RUTILE_SKY_AUTO;
    rutile_sky_desc sky = is_replaced ? default_sky : draft->sky;
    if (is_replaced) {
        sky.kind = settings->env;
        sky.path = settings->env_path;
        sky.daylight = &draft->daylight;
        sky.sun = !draft->has_sun;
        if (sky.kind == RUTILE_SKY_FILE && !names_add(&scene->files, sky.path)) return FAIL_MEMORY(error);
    }
    float sun_rotation = sky.kind == RUTILE_SKY_DAYLIGHT ? sky.rotation + settings->env_rotation : 0;
    if (draft->has_sun) TRY(place_sun(scene, &draft->sun, sun_rotation, error));
    if (sky.kind == RUTILE_SKY_AUTO && draft->own_lights_replace_studio && has_own_lights(scene))
        sky.kind = RUTILE_SKY_NONE;
    sky.threads = settings->load.threads;
    rutile_status status = scene_set_sky(scene, &sky, formats_read_sky, error);
    return is_replaced || !draft->sky_location ? status : error_in_file(error, status, "%s", draft->sky_location);
}

/* ---- All of the options ---- */

static bool is_empty(const rutile_scene *scene) {
    return scene->meshes.count + scene->lights.count + scene->steams.count + scene->overlays.count == 0 &&
           !scene->sky.image.rgb;
}

rutile_status scene_draft_finish(scene_draft *draft, rutile_error *error) {
    rutile_scene *scene = draft->scene;
    setting_values *settings = &scene->settings->values;
    if (scene->is_cut && !settings->render.orbit) settings->render.elevation = CUT_ELEVATION;
    TRY(apply_materials(draft, error));
    if (settings->load.variant)
        TRY(scene_find_name(scene, &scene->variants, "variant", settings->load.variant, &(rutile_id){0}, error));
    if (settings->lights == RUTILE_OFF) scene_drop_lights(scene);
    TRY(set_sun_and_sky(draft, error));
    if (!draft->may_be_empty && is_empty(scene))
        return FAIL(error, RUTILE_BAD_FILE, "%s: the scene is empty: it shows no object, light or sky", scene->path);
    if (settings->is_posed) TRY(scene_pose(scene, settings->animation, settings->time, error));
    return sky_adjust(&scene->sky, settings->env_strength, settings->env_rotation, error);
}
