/* Reads KHR_materials_variants. */
#include "scene/variants.h"
#include "formats/gltf/reader.h"
#include "settings/settings.h"

/* No further variant is kept once the images take 1 GiB. */
#define MAX_KEPT_TEXELS (1u << 28)

static gltf_value variants_of(gltf_value owner, const char *list) {
    return gltf_member(gltf_extension(owner, "KHR_materials_variants"), list);
}

void gltf_read_variants(gltf_reader *reader, const char *wanted) {
    gltf_value root = gltf_root(&reader->document), variants = variants_of(root, "variants");
    for (size_t i = 0; i < gltf_length(variants); i++)
        if (!names_add(&reader->scene->variants, gltf_string(gltf_member(gltf_item(variants, i), "name"), "")))
            gltf_fail_memory(&reader->document);
    reader->variant = RUTILE_NONE;
    if (wanted && !gltf_failed(&reader->document))
        scene_find_variant(reader->scene, wanted, &reader->variant, &reader->document.failure);
}

static void keep_variant(gltf_reader *reader) {
    rutile_id *materials = gltf_allocate(&reader->document, reader->primitives.count, sizeof *materials);
    if (!materials) return;
    for (size_t i = 0; i < reader->primitives.count; i++)
        materials[i] = gltf_use_material(reader, gltf_material_of(reader, reader->primitives.items[i]));
    if (scene_keep_variant(reader->scene, reader->variant, materials, NULL) != RUTILE_OK)
        gltf_fail_memory(&reader->document);
}

/* Keeps the variants that are listed after the chosen one, since those before it have been rendered. */
void gltf_keep_variants(gltf_reader *reader) {
    rutile_scene *scene = reader->scene;
    const name_list *listed = scene->settings ? scene->settings->kept_variants : NULL;
    if (!listed || reader->primitives.count == 0) return;
    size_t own_materials = scene->materials.count;
    rutile_id chosen = reader->variant;
    bool is_later = false;
    for (size_t i = 0; i < listed->count && scene->texels.count < MAX_KEPT_TEXELS && !gltf_failed(&reader->document);
         i++) {
        if (scene_find_variant(scene, listed->items[i], &reader->variant, NULL) != RUTILE_OK) continue;
        if (is_later && reader->variant != RUTILE_NONE) keep_variant(reader);
        is_later |= reader->variant == chosen;
    }
    if (scene_set_variants_aside(scene, own_materials, NULL) != RUTILE_OK) gltf_fail_memory(&reader->document);
}

gltf_value gltf_material_of(const gltf_reader *reader, gltf_value primitive) {
    gltf_value mappings = variants_of(primitive, "mappings");
    for (size_t i = 0; reader->variant != RUTILE_NONE && i < gltf_length(mappings); i++) {
        gltf_value mapping = gltf_item(mappings, i), variants = gltf_required(mapping, "variants");
        for (size_t v = 0; v < gltf_length(variants); v++)
            if (gltf_unsigned(gltf_item(variants, v), 0, SIZE_MAX) == reader->variant)
                return gltf_required(mapping, "material");
    }
    return gltf_member(primitive, "material");
}
