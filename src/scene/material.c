/* Queries and edits of a material description. */
#include "scene/material.h"

#include "scene/checks.h"
#include "scene/defaults.h"
#include "scene/scene.h"

#include <math.h>
#include <string.h>

rutile_texture *material_texture(const rutile_material_desc *material, size_t index) {
    const rutile_texture *textures[] = {
        &material->base_color_texture,
        &material->metallic_roughness_texture,
        &material->normal_texture,
        &material->emission_texture,
        &material->specular_texture,
        &material->specular_color_texture,
        &material->transmission_texture,
        &material->clearcoat_texture,
        &material->clearcoat_roughness_texture,
        &material->clearcoat_normal_texture,
        &material->sheen_color_texture,
        &material->sheen_roughness_texture,
        &material->iridescence_texture,
        &material->iridescence_thickness_texture,
        &material->anisotropy_texture,
        &material->diffuse_transmission_texture,
        &material->diffuse_transmission_color_texture,
        &material->glossiness_texture,
    };
    return index < COUNT_OF(textures) ? (rutile_texture *)textures[index] : NULL;
}

void material_remove_image(rutile_material_desc *material, rutile_id image) {
    /* Without its texture, the emission factor would make the whole surface emit. */
    if (material->emission_texture.image == image) memset(material->emission, 0, sizeof material->emission);
    for (size_t i = 0; material_texture(material, i); i++)
        if (material_texture(material, i)->image == image) material_texture(material, i)->image = RUTILE_NONE;
}

void material_clear(rutile_material_desc *material) {
    const char *name = material->name;
    memcpy(material, &default_material, offsetof(rutile_material_desc, gem));
    material->name = name;
    material->tool_marks = RUTILE_MARKS_NONE;
}

void material_separate_gem_axes(rutile_material_desc *material) {
    dvec3 gamma = dvec3_unit(dvec3_from(material->gem_axes[0])), alpha = dvec3_from(material->gem_axes[1]);
    if (dvec3_length(dvec3_cross(gamma, alpha)) > MAX(1e-3 * dvec3_length(alpha), MIN_LENGTH)) return;
    memset(material->gem_axes[1], 0, sizeof material->gem_axes[1]);
    material->gem_axes[1][fabs(gamma.x) > 0.999] = 1;
}

bool material_is_bare(const rutile_scene *scene, rutile_id material) {
    if (material == RUTILE_NONE) return true;
    const rutile_material_desc *own = scene_material(scene, material);
    return own->content != RUTILE_NONE && !own->name && !material_has_color_texture(own) && !material_is_clear(own) &&
           own->metallic == 0 && own->roughness == default_material.roughness &&
           dvec3_length(dvec3_from(own->base_color) - dvec3_from(default_material.base_color)) == 0;
}

bool material_emits(const rutile_scene *scene, const rutile_material_desc *material) {
    if (material->gem != RUTILE_NONE) return false;
    for (rutile_id id = material->content; id != RUTILE_NONE; id = scene->contents.items[id].under)
        if (scene->contents.items[id].blend == RUTILE_BLEND_EMIT) return true;
    return !material->unlit && material->emission[0] + material->emission[1] + material->emission[2] > 0;
}
