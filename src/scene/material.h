/* Queries and edits of a material description. */
#ifndef SCENE_MATERIAL_H
#define SCENE_MATERIAL_H

#include <rutile/rutile.h>

/* The material's texture number `index`, or NULL past the last. As with strchr, the result is writable if the argument
 * is. */
rutile_texture *material_texture(const rutile_material_desc *material, size_t index);

/* Removes the textures that use `image`, which could not be read. */
void material_remove_image(rutile_material_desc *material, rutile_id image);

/* Puts the defaults in all fields but the name and those of a gem. */
void material_clear(rutile_material_desc *material);

/* If the alpha crystal axis is zero or parallel to gamma, replaces it with +X, or with +Y if gamma lies along X. */
void material_separate_gem_axes(rutile_material_desc *material);

/* True for a gem or a transmissive material. */
static inline bool material_is_clear(const rutile_material_desc *material) {
    return material->gem != RUTILE_NONE || material->transmission > 0;
}

static inline bool material_is_metallic(const rutile_material_desc *material) {
    return material->metallic >= 0.5f && !material_is_clear(material);
}

/* A glTF material that sets nothing is metallic and fully rough, which declares nothing. */
static inline bool material_is_polished_metal(const rutile_material_desc *material) {
    return material_is_metallic(material) && material->roughness < 1;
}

static inline bool material_has_color_texture(const rutile_material_desc *material) {
    return material->base_color_texture.image != RUTILE_NONE;
}

/* True if the file gives no material, though a scene file may have put content on the default one. */
bool material_is_bare(const rutile_scene *scene, rutile_id material);

/* True if the material or any of its content emits light. */
bool material_emits(const rutile_scene *scene, const rutile_material_desc *material);

#endif
