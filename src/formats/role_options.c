#include "formats/role_options.h"

#include "formats/formats.h"
#include "scene/defaults.h"
#include "scene/gem_color.h"
#include "scene/gem_library.h"
#include "scene/material.h"
#include "scene/metals.h"
#include "scene/stone_materials.h"
#include "scene/variants.h"
#include "settings/settings.h"

typedef enum role_option { OPTION_GEM, OPTION_ACCENT, OPTION_METAL } role_option;

static rutile_status add_library_gem(rutile_scene *scene, const char *flag, const char *name, rutile_id *id,
                                     rutile_error *error) {
    nearest_name nearest = {.wanted = name};
    const rutile_gem_desc *gem = gem_library_find(name, &nearest);
    return gem ? scene_add_gem(scene, gem, id, error)
               : error_in_file(error, gem_fail_unknown(&nearest, error), "%s", flag);
}

/* What a scene file prints or engraves on the metal stays. */
static rutile_status make_metal(rutile_material_desc *material, const char *name, rutile_error *error) {
    rutile_id content = material->content;
    material_clear(material);
    material->content = content;
    return error_in_file(error, material_set_metal(material, name, error), "--metal");
}

/* A gem keeps its other keys. If a scene file's `base` coloured it, it was made from that of --gem already. */
static void make_stone(const rutile_scene *scene, const scene_part *part, role_option option, rutile_id gem,
                       rutile_material_desc *material) {
    if (material->gem == RUTILE_NONE) material_clear(material);
    if (option == OPTION_ACCENT || material->gem == RUTILE_NONE ||
        !gem_has_fitted_color(&scene->gems.items[material->gem]))
        material->gem = gem;
    if (!scene->is_cut && (!scene->is_composed || part->evidence == STONE_BY_SHAPE)) material_fit_to_model(material);
}

static bool takes_option(const setting_values *settings, const scene_part *part, role_option option) {
    if (option == OPTION_METAL) return part->role == RUTILE_PART_METAL;
    bool takes_accent = settings->accent && part->role == RUTILE_PART_ACCENT;
    return part->evidence != NOT_A_STONE && takes_accent == (option == OPTION_ACCENT);
}

/* Adds one material for each old one, so that its name stays. */
static rutile_status apply_option(rutile_scene *scene, role_option option, rutile_id gem, part_choices *choices,
                                  material_range *added, rutile_error *error) {
    *added = (material_range){(rutile_id)scene->materials.count, (rutile_id)scene->materials.count};
    for (size_t i = 0; i < choices->parts.all.count; i++) {
        const scene_part *part = &choices->parts.all.items[i];
        if (choices->materials[i] != PART_UNCHANGED || !takes_option(&scene->settings->values, part, option)) continue;
        const rutile_id key[] = {option, part->material};
        rutile_id *known = arena_memo(&choices->parts.memory, MEMO_CHOSEN, key, sizeof key, sizeof *known);
        if (!known) return FAIL_MEMORY(error);
        if (*known == 0) { /* else 1 + the id */
            rutile_material_desc material = *scene_material(scene, part->material);
            if (option == OPTION_METAL) TRY(make_metal(&material, scene->settings->values.metal, error));
            if (option != OPTION_METAL) make_stone(scene, part, option, gem, &material);
            TRY(scene_add_material(scene, &material, NULL, error));
            *known = ++added->end;
        }
        choices->materials[i] = *known - 1;
    }
    return RUTILE_OK;
}

/* Stones that only their shape shows, and the bare metal around them, still need materials. */
static rutile_status complete_jewel(rutile_scene *scene, part_choices *choices, size_t first, size_t end,
                                    rutile_error *error) {
    for (size_t i = first; i < end; i++) {
        const scene_part *part = &choices->parts.all.items[i];
        if (choices->materials[i] != PART_UNCHANGED) continue;
        if (part->evidence == STONE_BY_SHAPE)
            TRY(part_as_real_stone(scene, &choices->parts, &choices->parts.all.items[part->first_piece],
                                   &choices->materials[i], error));
        if (part->role == RUTILE_PART_METAL && !scene->is_composed)
            TRY(part_as_real_metal(scene, &choices->parts, part, &choices->materials[i], error));
    }
    return RUTILE_OK;
}

/* A model is taken for a jewel if "part" has given it a gem, or a metal beside its stones. Without stones, it must have
 * no materials or colours of its own. */
static rutile_status complete_dressed_models(rutile_scene *scene, part_choices *choices, rutile_error *error) {
    if (!choices->rules || !scene_is_lit_as_model(scene)) return RUTILE_OK;
    const scene_part *all = choices->parts.all.items;
    for (size_t first = 0, end; first < choices->parts.all.count; first = end) {
        bool has_stone = false, is_bare = true, is_given_gem = false, is_given_metal = false;
        for (end = first; end < choices->parts.all.count && all[end].section == all[first].section; end++) {
            has_stone |= all[end].evidence >= STONE_BY_SHAPE;
            is_bare &= material_is_bare(scene, all[end].material) && !part_source(scene, &all[end])->colors;
            if (choices->materials[end] >= PART_HIDDEN) continue;
            const rutile_material_desc *given = scene_material(scene, choices->materials[end]);
            is_given_gem |= given->gem != RUTILE_NONE;
            is_given_metal |= material_is_metallic(given);
        }
        if (has_stone ? is_given_gem || is_given_metal : is_given_gem && is_bare)
            TRY(complete_jewel(scene, choices, first, end, error));
    }
    return RUTILE_OK;
}

/* For a scene with no stone: all of a model becomes the stone, or in a scene file each part without a material. */
static rutile_status make_one_stone(const scene_draft *draft, rutile_id gem, part_choices *choices,
                                    rutile_error *error) {
    rutile_scene *scene = draft->scene;
    rutile_material_desc stone = default_material;
    stone.gem = gem;
    if (!scene->is_composed && !scene->is_cut) stone.gem_width = default_stone.width;
    rutile_id material;
    TRY(scene_add_material(scene, &stone, &material, error));
    bool is_used = false;
    for (size_t i = 0; i < choices->parts.all.count; i++) {
        const scene_part *part = &choices->parts.all.items[i];
        rutile_id mesh = scene->nodes.items[part->node].mesh;
        if (scene->meshes.items[mesh].shape) continue;
        if (scene->is_composed ? part->material != RUTILE_NONE : mesh >= draft->model_mesh_count && !scene->is_cut)
            continue;
        if (choices->materials[i] == PART_UNCHANGED) choices->materials[i] = material;
        is_used = true;
    }
    scene->chosen.gem = (material_range){material, material + 1};
    choices->parts.is_one_stone = choices->parts.all.count > 1;
    if (is_used) return RUTILE_OK;
    return FAIL(error, RUTILE_BAD_FILE,
                "%s: --gem finds nothing to turn into a stone: no gem, no transmissive part and no bare mesh",
                scene->path);
}

rutile_status role_options_choose(const scene_draft *draft, part_choices *choices, rutile_error *error) {
    rutile_scene *scene = draft->scene;
    const setting_values *settings = &scene->settings->values;
    if (!settings->gem && !settings->accent && !settings->metal) return complete_dressed_models(scene, choices, error);
    rutile_id gem = draft->chosen_gem, accent = draft->chosen_accent;
    if (settings->gem && gem == RUTILE_NONE) TRY(add_library_gem(scene, "--gem", settings->gem, &gem, error));
    if (settings->accent && accent == RUTILE_NONE)
        TRY(add_library_gem(scene, "--accent", settings->accent, &accent, error));
    if (settings->metal) TRY(make_metal(&(rutile_material_desc){0}, settings->metal, error));
    TRY(part_choices_start(scene, choices, error));
    bool has_stones = false;
    for (size_t i = 0; i < choices->parts.all.count; i++)
        has_stones |= choices->parts.all.items[i].evidence != NOT_A_STONE;
    if (!has_stones && !settings->accent && !settings->metal) return make_one_stone(draft, gem, choices, error);
    if (settings->gem) TRY(apply_option(scene, OPTION_GEM, gem, choices, &scene->chosen.gem, error));
    if (settings->accent) TRY(apply_option(scene, OPTION_ACCENT, accent, choices, &scene->chosen.accent, error));
    if (settings->metal) TRY(apply_option(scene, OPTION_METAL, RUTILE_NONE, choices, &scene->chosen.metal, error));
    return has_stones ? complete_jewel(scene, choices, 0, choices->parts.all.count, error) : RUTILE_OK;
}

/* ---- Another choice, in a scene that is open ---- */

bool formats_can_change_choices(const rutile_scene *scene) {
    return scene_is_model(scene) && !scene->is_overridden && !settings_text(scene->settings, option_named("texture"));
}

/* Options that pick parts by their materials may pick others in another variant, and it may have stones. */
bool formats_change_variant(rutile_scene *scene, const char *variant) {
    const setting_values *values = &scene->settings->values;
    if (values->gem || values->accent || values->metal || settings_text(scene->settings, option_named("part")) ||
        settings_text(scene->settings, option_named("texture")))
        return false;
    return scene_change_variant(scene, variant) && scene_make_stones_real(scene, NULL) == RUTILE_OK &&
           scene->kept_variants && settings_set(scene->settings, option_named("variant"), variant, NULL) == RUTILE_OK;
}

rutile_status formats_change_choices(rutile_scene *scene, const char *metal, const char *gem, rutile_error *error) {
    rutile_material_desc *materials = scene->materials.items;
    if (metal) {
        for (rutile_id id = scene->chosen.metal.first; id < scene->chosen.metal.end; id++)
            TRY(make_metal(&materials[id], metal, error));
        TRY(settings_set(scene->settings, option_named("metal"), metal, error));
    }
    if (!gem) return RUTILE_OK;
    rutile_id added = RUTILE_NONE;
    TRY(add_library_gem(scene, "--gem", gem, &added, error));
    for (rutile_id id = scene->chosen.gem.first; id < scene->chosen.gem.end; id++) materials[id].gem = added;
    return settings_set(scene->settings, option_named("gem"), gem, error);
}
