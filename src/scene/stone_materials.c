#include "scene/stone_materials.h"

#include "base/error.h"
#include "scene/color.h"
#include "scene/defaults.h"
#include "scene/gem.h"
#include "scene/gem_color.h"
#include "scene/gem_fit.h"
#include "scene/gem_library.h"
#include "scene/material.h"
#include "scene/metals.h"

#include <math.h>
#include <string.h>

#define LEAST_DIAMOND_INDEX 2.3f
#define SAME_INDEX 0.05f

/* HSV's saturation and value, of sRGB. A stone that is greyer is colourless, unless it is also darker. */
#define LEAST_SATURATION 0.08f
#define BLACK_VALUE 0.2f

/* What a file says of a stone. It is a key of a memo, so it has no padding. */
typedef struct stone_recipe {
    const rutile_gem_desc *species;
    float index, abbe_dispersion; /* 0 if the file gives none */
    float color[3];
    uint32_t has_color;
} stone_recipe;

void material_fit_to_model(rutile_material_desc *material) {
    if (material->gem_width == 0) material->gem_width = default_stone.width;
    material->seated = true;
}

static bool is_colored(const float color[3]) {
    float most = srgb_from_linear(MAX(color[0], MAX(color[1], color[2])));
    float least = srgb_from_linear(MIN(color[0], MIN(color[1], color[2])));
    return most < BLACK_VALUE || least < (1 - LEAST_SATURATION) * most;
}

static stone_recipe recipe_of(const scene_part *part, const rutile_material_desc *material) {
    bool is_marked = material->gem != RUTILE_NONE;
    /* An opaque material's index only sets its gloss, and 1.5 is what exporters write unasked. */
    bool has_index = material_is_clear(material) && material->ior > 1.3f && fabsf(material->ior - 1.5f) > 1e-3f;
    stone_recipe recipe = {.species =
                               is_marked ? NULL : part->meaning.species, /* a marked stone's name is often stale */
                           .index = has_index ? MIN(material->ior, 3) : 0,
                           .abbe_dispersion = has_index ? material->dispersion : 0};
    for (int i = 0; i < 3; i++)
        recipe.color[i] =
            material->base_color[i] * (material->attenuation_distance > 0 ? material->attenuation_color[i] : 1);
    recipe.has_color = is_colored(recipe.color);
    if (!recipe.has_color) memset(recipe.color, 0, sizeof recipe.color);
    return recipe;
}

/* The dispersion from B to G of gems with about this index: 0.014 in beryl, 0.02 in corundum and 0.04 in zircon. */
static double usual_dispersion(double index) { return MAX(0.012, 0.055 * (index - 1.33)); }

static rutile_gem_desc gem_of_recipe(const stone_recipe *recipe) {
    const rutile_gem_desc *diamond = gem_library_find("diamond", NULL);
    rutile_gem_desc gem = *(recipe->species ?: diamond);
    double own_index = gem_index(&gem, 0, D_LINE);
    bool is_own_index = recipe->index == 0 || fabs(own_index - recipe->index) < SAME_INDEX ||
                        (own_index >= LEAST_DIAMOND_INDEX && recipe->index >= LEAST_DIAMOND_INDEX);
    if (!is_own_index) {
        /* From F to C, which the Abbe number spans, is 0.57 of the way from B to G. */
        double given = (recipe->index - 1) * recipe->abbe_dispersion / 20 / 0.57;
        gem = (rutile_gem_desc){sizeof gem, .name = "stone", .index_count = 1};
        gem_fit_index(&gem, 0, recipe->index, given > 0 ? MIN(given, 0.3) : usual_dispersion(recipe->index));
        for (uint32_t i = 0; recipe->species && i < recipe->species->band_count; i++)
            if (recipe->species->bands[i].axis == 0) gem.bands[gem.band_count++] = recipe->species->bands[i];
    }
    if (recipe->has_color) gem_fit_color(&gem, recipe->color);
    gem.source = "a model's file";
    return gem;
}

/* The storage of a memoized id, which holds 1 + the id, or 0. */
static rutile_id *memo_of(part_list *parts, int kind, const void *key, size_t size) {
    return arena_memo(&parts->memory, kind, key, size, sizeof(rutile_id));
}

static rutile_status add_material_once(rutile_scene *scene, rutile_id *memo, const rutile_material_desc *desc,
                                       rutile_id *material, rutile_error *error) {
    if (!memo) return FAIL_MEMORY(error);
    if (*memo == 0) {
        TRY(scene_add_material(scene, desc, material, error));
        *memo = *material + 1;
    }
    *material = *memo - 1;
    return RUTILE_OK;
}

/* Materials without a name are one, since some files give each stone its own. */
static rutile_id identity_of(const rutile_scene *scene, const scene_part *part) {
    const char *name = scene_material(scene, part->material)->name;
    return name && *name ? part->material : RUTILE_NONE;
}

rutile_status part_as_real_stone(rutile_scene *scene, part_list *parts, const scene_part *part, rutile_id *material,
                                 rutile_error *error) {
    rutile_material_desc stone = default_material;
    stone_recipe recipe = recipe_of(part, scene_material(scene, part->material));
    rutile_id *gem = memo_of(parts, MEMO_REAL_GEM, &recipe, sizeof recipe);
    if (!gem) return FAIL_MEMORY(error);
    if (*gem == 0) {
        rutile_gem_desc desc = gem_of_recipe(&recipe);
        TRY(scene_add_gem(scene, &desc, &stone.gem, error));
        *gem = stone.gem + 1;
    }
    const rutile_id key[] = {identity_of(scene, part), *gem};
    stone.gem = *gem - 1;
    stone.name = key[0] == RUTILE_NONE ? NULL : scene_material(scene, key[0])->name;
    material_fit_to_model(&stone);
    return add_material_once(scene, memo_of(parts, MEMO_REAL_STONE, key, sizeof key), &stone, material, error);
}

/* Viewers for the web light rings very brightly, so their files give white gold as a mid grey. */
static bool stands_for_white_metal(const rutile_material_desc *own) {
    for (size_t i = 0; material_texture(own, i); i++)
        if (material_texture(own, i)->image != RUTILE_NONE) return false;
    return material_is_metallic(own) && !own->conductor && own->roughness <= 0.2f && !is_colored(own->base_color) &&
           own->base_color[1] > 0.4f && own->base_color[1] < 0.7f;
}

rutile_status part_as_real_metal(rutile_scene *scene, part_list *parts, const scene_part *part, rutile_id *material,
                                 rutile_error *error) {
    const rutile_material_desc *own = scene_material(scene, part->material);
    bool is_unset = material_is_bare(scene, part->material) || part_source(scene, part)->colors ||
                    (own->metallic == 1 && own->roughness == 1 && own->metallic_roughness_texture.image == RUTILE_NONE);
    *material = PART_UNCHANGED;
    bool is_only_named = part->meaning.kind == NAME_OF_METAL && own->metallic == 0;
    if (material_has_color_texture(own) || !(is_unset || is_only_named || stands_for_white_metal(own)))
        return RUTILE_OK;
    rutile_material_desc metal = default_material;
    const float *color = own->base_color;
    /* CAD programs colour metal by layer, often green. Only a warm colour is taken for a kind of gold. */
    bool is_golden = is_colored(color) && color[0] >= color[1] && color[1] >= color[2] && color[1] > 0.3f * color[0];
    const char *by_color = !is_golden ? "white_gold" : color[2] > 0.65f * color[1] ? "rose_gold" : "yellow_gold";
    TRY(material_set_metal(&metal, part->meaning.metal ?: by_color, error));
    metal.name = own->name;
    const uintptr_t key[] = {part->material, (uintptr_t)part->meaning.metal};
    return add_material_once(scene, memo_of(parts, MEMO_REAL_METAL, key, sizeof key), &metal, material, error);
}

static rutile_status assign_real_materials(rutile_scene *scene, part_list *parts, rutile_error *error) {
    bool has_stones = false;
    for (size_t i = 0; i < parts->all.count; i++) has_stones |= parts->all.items[i].evidence >= STONE_BY_NAME;
    if (!has_stones) return RUTILE_OK;
    rutile_id *materials = arena_allocate(&parts->memory, parts->all.count, sizeof *materials);
    if (!materials) return FAIL_MEMORY(error);
    for (size_t i = 0; i < parts->all.count; i++) {
        const scene_part *part = &parts->all.items[i];
        materials[i] = PART_UNCHANGED;
        if (part->evidence >= STONE_BY_NAME)
            TRY(part_as_real_stone(scene, parts, &parts->all.items[part->first_piece], &materials[i], error));
        if (part->role == RUTILE_PART_METAL) TRY(part_as_real_metal(scene, parts, part, &materials[i], error));
    }
    return parts_assign(scene, parts, materials, error);
}

rutile_status scene_make_stones_real(rutile_scene *scene, rutile_error *error) {
    part_list parts;
    rutile_status status = parts_find_named_stones(scene, &parts, error);
    if (status == RUTILE_OK) status = assign_real_materials(scene, &parts, error);
    parts_free(&parts);
    return status;
}

rutile_status scene_mark_as_stone(rutile_scene *scene, rutile_material_desc *material, rutile_error *error) {
    material->gem = 0; /* any gem will do */
    return scene->gems.count > 0 ? RUTILE_OK : scene_add_gem(scene, gem_library_find("diamond", NULL), NULL, error);
}
