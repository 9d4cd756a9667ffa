#include "formats/texture_option.h"

#include "base/error.h"
#include "formats/image/udim.h"
#include "scene/material.h"
#include "settings/settings.h"

#include <string.h>

rutile_status texture_change_read_image(rutile_scene *scene, const texture_change *change, rutile_id *image,
                                        rutile_error *error) {
    *image = RUTILE_NONE;
    if (!change->file) return RUTILE_OK;
    TRY(error_at(error, udim_read_file(scene, change->file, scene->settings->values.load.threads, image, error),
                 "--texture"));
    return udim_has_token(change->file) || names_add(&scene->files, change->file) ? RUTILE_OK : FAIL_MEMORY(error);
}

/* Returns the texture's mean. */
static vec4 remove_texture(const part_surface *surface, rutile_texture *texture, bool is_color) {
    texture_mean measured;
    texture_measure(surface, texture, is_color, &measured);
    texture->image = RUTILE_NONE;
    return measured.mean;
}

static void remove_color_texture(const part_surface *surface, rutile_texture *texture, float factor[3]) {
    vec4 mean = remove_texture(surface, texture, true);
    for (int i = 0; i < 3; i++) factor[i] *= mean[i];
}

static void remove_roughness(const part_surface *surface, rutile_material_desc *m) {
    vec4 mean = remove_texture(surface, &m->metallic_roughness_texture, false);
    m->metallic *= mean.z;
    m->roughness *= mean.y;
    if (m->glossiness_texture.image != RUTILE_NONE)
        m->roughness = 1 - (1 - m->roughness) * remove_texture(surface, &m->glossiness_texture, false).w;
}

static void remove_maps_of_layers(const part_surface *surface, rutile_material_desc *m) {
    remove_color_texture(surface, &m->specular_color_texture, m->specular_color);
    remove_color_texture(surface, &m->sheen_color_texture, m->sheen_color);
    remove_color_texture(surface, &m->diffuse_transmission_color_texture, m->diffuse_transmission_color);
    m->specular *= remove_texture(surface, &m->specular_texture, false).w;
    m->transmission *= remove_texture(surface, &m->transmission_texture, false).x;
    m->clearcoat *= remove_texture(surface, &m->clearcoat_texture, false).x;
    m->clearcoat_roughness *= remove_texture(surface, &m->clearcoat_roughness_texture, false).y;
    m->sheen_roughness *= remove_texture(surface, &m->sheen_roughness_texture, false).w;
    m->iridescence *= remove_texture(surface, &m->iridescence_texture, false).x;
    m->anisotropy *= remove_texture(surface, &m->anisotropy_texture, false).z;
    m->diffuse_transmission *= remove_texture(surface, &m->diffuse_transmission_texture, false).w;
    m->iridescence_thickness[1] = lerp(m->iridescence_thickness[0], m->iridescence_thickness[1],
                                       remove_texture(surface, &m->iridescence_thickness_texture, false).y);
}

/* The base colour's texture goes last, because its alpha weights the other means. */
void material_remove_maps(const part_surface *surface, texture_map map, rutile_material_desc *m) {
    if (map == MAP_ALL) remove_maps_of_layers(surface, m);
    if (map == MAP_ALL || map == MAP_ROUGHNESS) remove_roughness(surface, m);
    if (map == MAP_ALL || map == MAP_NORMAL) m->normal_texture.image = m->clearcoat_normal_texture.image = RUTILE_NONE;
    if ((map == MAP_ALL || map == MAP_EMISSION) && m->emission_texture.image != RUTILE_NONE) {
        memset(m->emission, 0, sizeof m->emission);
        m->emission_texture.image = RUTILE_NONE;
    }
    if (map == MAP_ALL || map == MAP_BASE) remove_color_texture(surface, &m->base_color_texture, m->base_color);
}

void material_replace_map(texture_map map, rutile_id image, rutile_material_desc *m) {
    switch (map) {
    case MAP_BASE:
        m->base_color_texture.image = image;
        m->base_color[0] = m->base_color[1] = m->base_color[2] = 1;
        m->conductor = RUTILE_CONDUCTOR_NONE;
        break;
    case MAP_NORMAL: m->normal_texture.image = image; break;
    case MAP_ROUGHNESS:
        /* The metalness factor stays, so that a grey roughness map does not make a metal. */
        m->metallic_roughness_texture.image = image;
        m->glossiness_texture.image = RUTILE_NONE;
        m->roughness = 1;
        break;
    case MAP_EMISSION: {
        float strength = MAX(MAX(m->emission[0], m->emission[1]), m->emission[2]);
        m->emission_texture.image = image;
        m->emission[0] = m->emission[1] = m->emission[2] = strength > 0 ? strength : 1;
        break;
    }
    case MAP_ALL: break;
    }
}
