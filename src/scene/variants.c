#include "scene/variants.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

struct kept_variants {
    ARRAY(rutile_material_desc) materials; /* of all the variants */
    name_list material_names;              /* owns their names */
    size_t variant_count;
    rutile_id *part_materials[]; /* for each of the scene's variants; NULL unless it is kept */
};

rutile_status scene_find_variant(const rutile_scene *scene, const char *wanted, rutile_id *variant,
                                 rutile_error *error) {
    *variant = RUTILE_NONE;
    bool is_default = strcmp(wanted, DEFAULT_VARIANT) == 0;
    rutile_status status =
        scene_find_name(scene, &scene->variants, "variant", wanted, variant, is_default ? NULL : error);
    return is_default ? RUTILE_OK : status;
}

rutile_status scene_keep_variant(rutile_scene *scene, rutile_id variant, rutile_id *materials, rutile_error *error) {
    size_t count = scene->variants.count;
    if (!scene->kept_variants) scene->kept_variants = calloc(1, sizeof(kept_variants) + count * sizeof(rutile_id *));
    if (!scene->kept_variants) {
        free(materials);
        return FAIL_MEMORY(error);
    }
    scene->kept_variants->variant_count = count;
    free(scene->kept_variants->part_materials[variant]);
    scene->kept_variants->part_materials[variant] = materials;
    return RUTILE_OK;
}

static void drop_materials_from(rutile_scene *scene, size_t count) {
    while (scene->materials.count > count) free((char *)scene->materials.items[--scene->materials.count].name);
}

rutile_status scene_set_variants_aside(rutile_scene *scene, size_t count, rutile_error *error) {
    kept_variants *kept = scene->kept_variants;
    for (size_t i = 0; kept && i < scene->materials.count; i++) {
        rutile_material_desc material = scene->materials.items[i];
        if (material.name && !names_add(&kept->material_names, material.name)) return FAIL_MEMORY(error);
        if (material.name) material.name = kept->material_names.items[kept->material_names.count - 1];
        if (!ARRAY_PUSH(kept->materials, material)) return FAIL_MEMORY(error);
    }
    drop_materials_from(scene, count);
    return RUTILE_OK;
}

void scene_forget_variants(rutile_scene *scene) {
    kept_variants *kept = scene->kept_variants;
    if (!kept) return;
    for (size_t i = 0; i < kept->variant_count; i++) free(kept->part_materials[i]);
    free(kept->materials.items);
    names_free(&kept->material_names);
    free(kept);
    scene->kept_variants = NULL;
}

/* `ids` has 1 + the scene's id of each kept material that is added so far, or 0. */
static bool assign_materials(rutile_scene *scene, const rutile_id *wanted, rutile_id *ids) {
    drop_materials_from(scene, 0);
    for (size_t m = 0; m < scene->meshes.count; m++) {
        for (size_t p = 0; p < scene->meshes.items[m].parts.count; p++, wanted++) {
            if (ids[*wanted] == 0) {
                if (scene_add_material(scene, &scene->kept_variants->materials.items[*wanted], NULL, NULL) != RUTILE_OK)
                    return false;
                ids[*wanted] = (rutile_id)scene->materials.count;
            }
            scene->meshes.items[m].parts.items[p].material = ids[*wanted] - 1;
        }
    }
    return true;
}

bool scene_change_variant(rutile_scene *scene, const char *name) {
    const kept_variants *kept = scene->kept_variants;
    rutile_id variant;
    if (!kept || scene_find_variant(scene, name, &variant, NULL) != RUTILE_OK) return false;
    if (variant == RUTILE_NONE || !kept->part_materials[variant]) return false;
    rutile_id *ids = array_zeroed(kept->materials.count, sizeof *ids);
    bool is_changed = ids && assign_materials(scene, kept->part_materials[variant], ids);
    free(ids);
    return is_changed;
}
