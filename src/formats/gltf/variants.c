/* Reads KHR_materials_variants. */
#include "formats/gltf/reader.h"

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
        scene_find_name(reader->scene, &reader->scene->variants, "variant", wanted, &reader->variant,
                        &reader->document.failure);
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
