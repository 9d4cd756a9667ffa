/* Packs materials and their textures for the kernel. The texels are not copied. */
#include "kernel/material/shadow_optical_depth.h"
#include "scene/defaults.h"
#include "scene/material.h"
#include "scene/texture.h"
#include "stage/contents.h"
#include "stage/spectra.h"
#include "stage/tool_marks.h"

#include <stdlib.h>

/* An upper bound: it counts the whole struct as textures. */
enum { MAX_MATERIAL_TEXTURES = sizeof(rutile_material_desc) / sizeof(rutile_texture) };

static texture_data image_data(const staging *s, rutile_id id, bool is_color) {
    const scene_image *image = &s->scene->images.items[is_color ? scene_srgb_image(s->scene, id) : id];
    return (texture_data){.first_texel = (uint)image->first_texel, .width = image->width, .height = image->height};
}

static uint tile_count_of(const staging *s, rutile_id image) {
    rutile_id last = image;
    while (scene_next_tile(s->scene, last) != RUTILE_NONE) last = scene_next_tile(s->scene, last);
    return last == image ? 0 : s->scene->images.items[last].tile + 1;
}

/* A set of UDIM tiles gets two ranges in `textures`: one for use as data, then one for use as colour. The first image
 * stands in for missing tiles. */
static rutile_status add_tiles(staging *s, rutile_id image) {
    uint count = tile_count_of(s, image);
    if (count == 0 || s->first_tiles[image] != NONE) return RUTILE_OK;
    if (!ARRAY_RESERVE(s->staged->textures, 2 * (size_t)count)) return FAIL_MEMORY(s->error);
    s->first_tiles[image] = (uint)s->staged->textures.count;
    for (int is_color = 0; is_color < 2; is_color++) {
        texture_data *tiles = s->staged->textures.items + s->staged->textures.count;
        for (uint i = 0; i < count; i++) tiles[i] = image_data(s, image, is_color);
        for (rutile_id id = image; id != RUTILE_NONE; id = scene_next_tile(s->scene, id))
            tiles[s->scene->images.items[id].tile] = image_data(s, id, is_color);
        s->staged->textures.count += count;
    }
    return RUTILE_OK;
}

static bool alpha_is_coverage(const rutile_material_desc *m) {
    return m->alpha_mode == RUTILE_ALPHA_BLEND || (m->alpha_mode == RUTILE_ALPHA_MASK && m->alpha_cutoff > 0);
}

/* Appends to `textures`, which has room, and returns the index; NONE if there is no image. */
static uint add_texture(staging *s, const rutile_material_desc *m, const rutile_texture *texture, uint role) {
    if (texture->image == RUTILE_NONE) return NONE;
    bool is_color = role == NONE ? texture == &m->emission_texture : role >= ROLE_BASE_COLOR;
    texture_data data = image_data(s, texture->image, is_color);
    data.matrix = texture_matrix(texture);
    data.offset = v2(texture->offset[0], texture->offset[1]);
    data.tile_count = tile_count_of(s, texture->image);
    if (data.tile_count > 0) data.first_texel = s->first_tiles[texture->image] + (is_color ? data.tile_count : 0);
    data.wrap_u = data.tile_count > 0 ? WRAP_CLAMP : texture->wrap_u;
    data.wrap_v = data.tile_count > 0 ? WRAP_CLAMP : texture->wrap_v;
    data.nearest = texture->nearest;
    data.uv_set = texture->uv_set;
    data.role = role;
    data.alpha_is_coverage = alpha_is_coverage(m) && texture->image == m->base_color_texture.image;
    s->staged->textures.items[s->staged->textures.count] = data;
    return (uint)s->staged->textures.count++;
}

static void add_textures(staging *s, const rutile_material_desc *m, material_data *data) {
    data->first_texture = (uint)s->staged->textures.count;
    data->base_color_texture = add_texture(s, m, &m->base_color_texture, ROLE_BASE_COLOR);
    add_texture(s, m, &m->metallic_roughness_texture, ROLE_METALLIC_ROUGHNESS);
    add_texture(s, m, &m->glossiness_texture, ROLE_GLOSSINESS);
    add_texture(s, m, &m->specular_texture, ROLE_SPECULAR);
    add_texture(s, m, &m->specular_color_texture, ROLE_SPECULAR_COLOR);
    add_texture(s, m, &m->transmission_texture, ROLE_TRANSMISSION);
    data->coat_texture = add_texture(s, m, &m->clearcoat_texture, ROLE_COAT);
    add_texture(s, m, &m->clearcoat_roughness_texture, ROLE_COAT_ROUGHNESS);
    add_texture(s, m, &m->sheen_color_texture, ROLE_SHEEN_COLOR);
    add_texture(s, m, &m->sheen_roughness_texture, ROLE_SHEEN_ROUGHNESS);
    add_texture(s, m, &m->iridescence_texture, ROLE_THIN_FILM);
    add_texture(s, m, &m->iridescence_thickness_texture, ROLE_THIN_FILM_THICKNESS);
    add_texture(s, m, &m->diffuse_transmission_texture, ROLE_TRANSLUCENCY);
    add_texture(s, m, &m->diffuse_transmission_color_texture, ROLE_TRANSLUCENT_COLOR);
    data->texture_count = (uint)s->staged->textures.count - data->first_texture;

    data->normal_texture = add_texture(s, m, &m->normal_texture, NONE);
    data->emission_texture = add_texture(s, m, &m->emission_texture, NONE);
    data->coat_normal_texture = add_texture(s, m, &m->clearcoat_normal_texture, NONE);
    data->anisotropy_texture = add_texture(s, m, &m->anisotropy_texture, NONE);
}

static vec4 vec4_from(const float rgb[3], float last) { return with_w(vec3_from(rgb), last); }

static bool has_cutout(const staging *s, const rutile_material_desc *m) {
    for (rutile_id id = m->content; id != RUTILE_NONE; id = s->scene->contents.items[id].under)
        if (s->scene->contents.items[id].cutout) return true;
    return largest(max3(abs3(vec3_from(m->clip[0])), abs3(vec3_from(m->clip[1])))) > 0;
}

static bool has_transparent_shadow(const staging *s, const rutile_material_desc *m) {
    rutile_switch asked = s->desc->transmissive_shadows;
    bool glass_shadows_are_transparent =
        asked == RUTILE_AUTO ? s->desc->quality != RUTILE_QUALITY_REFERENCE : asked == RUTILE_ON;
    return m->shadow == RUTILE_SHADOW_NONE ||
           (glass_shadows_are_transparent && m->transmission > 0 && !m->unlit && !is_optic(m));
}

uint filters_of(const staging *s, uint32_t material_index) {
    const rutile_material_desc *m = authored_material(s, material_index);
    if (is_gem(m)) return 0;
    if (m->fog > 0) return FILTER_NULL_SURFACE | FILTER_TRANSPARENT;
    bool may_be_displaced = s->has_seated_gem && !is_solid(m) && !is_optic(m) && !m->catcher;
    return (m->alpha_mode != RUTILE_ALPHA_OPAQUE || has_cutout(s, m) ? FILTER_ALPHA : 0) |
           (m->one_sided || !(m->double_sided || is_solid(m)) ? FILTER_BACK : 0) |
           (m->one_sided || m->shadow == RUTILE_SHADOW_ONLY || may_be_displaced ? FILTER_NULL_SURFACE : 0) |
           (has_transparent_shadow(s, m) ? FILTER_TRANSPARENT : 0);
}

/* Beer's law over a thin wall's thickness. White for any other material. */
static vec3 wall_transmittance(const rutile_material_desc *m) {
    if (is_solid(m) || m->thickness == 0 || m->attenuation_distance == 0) return 1;
    return transmittance_from_tau(tau_from_transmittance(vec3_from(m->attenuation_color)) *
                                  k_min(m->thickness / m->attenuation_distance, 1e6f));
}

static uint features_of(const staging *s, const rutile_material_desc *m) {
    float finishes =
        largest(vec3_from(m->sheen_color)) + m->iridescence + m->anisotropy + m->diffuse_transmission + m->subsurface;
    bool has_finish =
        finishes > 0 || m->unlit || (is_solid(m) && m->dispersion > 0) || smallest(wall_transmittance(m)) < 1;
    return (m->clearcoat > 0 ? FEATURE_COAT : 0) | (has_finish ? FEATURE_FINISHES : 0) |
           (m->content != RUTILE_NONE ? FEATURE_DECOR : 0) |
           (m->one_sided || m->shadow == RUTILE_SHADOW_ONLY || has_cutout(s, m) ? FEATURE_NULL_SURFACES : 0) |
           (has_transparent_shadow(s, m) ? FEATURE_TRANSPARENT_SHADOWS : 0) |
           (m->subsurface > 0 ? FEATURE_SCATTERING : 0);
}

static vec4 clip_from(const staging *s, const float plane[4]) {
    dvec3 normal = dvec3_from(plane);
    return dvec3_length(normal) > 0 ? vec4_from(plane, (float)(plane[3] - dvec3_dot(normal, s->centre))) : 0;
}

static uint shadow_mode_of(const rutile_material_desc *m, const material_data *data) {
    if (m->shadow == RUTILE_SHADOW_NONE) return SHADOW_NO_TINT;
    return data->texture_count > 0 || (data->features & FEATURE_DECOR) ? SHADOW_TEXTURED_TINT : SHADOW_CONSTANT_TINT;
}

static material_data factors_from(const staging *s, const rutile_material_desc *m) {
    material_data data = {
        .base_color = vec4_from(m->base_color, m->base_color[3]),
        .emission = m->unlit ? 0 : vec4_from(m->emission, largest(vec3_from(m->emission)) > 0),
        .specular = vec4_from(m->specular_color, m->specular),
        .metallic = m->metallic,
        .roughness = m->roughness,
        .transmission = m->transmission,
        .ior = staged_ior(m),
        .normal_scale = m->normal_scale,
        .alpha_cutoff = m->alpha_cutoff,
        .alpha_mode = m->alpha_mode,
        .features = features_of(s, m),
        .sheen = vec4_from(m->sheen_color, m->sheen_roughness),
        .translucency = vec4_from(m->diffuse_transmission_color, m->diffuse_transmission),
        .wall_transmittance = with_w(wall_transmittance(m), 0),
        .anisotropy_direction = circle_point(m->anisotropy_rotation / 360),
        .anisotropy = m->anisotropy,
        .coat = m->clearcoat,
        .coat_roughness = m->clearcoat_roughness,
        .coat_normal_scale = m->clearcoat_normal_scale,
        .thin_film = m->iridescence,
        .thin_film_ior = m->iridescence_ior,
        .thin_film_min_thickness = m->iridescence_thickness[0],
        .thin_film_max_thickness = m->iridescence_thickness[1],
        .is_unlit = m->unlit && !m->catcher,
        .is_catcher = m->catcher,
        .id = m->catcher ? 0 : (uint)s->staged->materials.count + 1,
        .null_surface_sides = m->shadow == RUTILE_SHADOW_ONLY ? HIT_FRONT | HIT_BACK : (m->one_sided ? HIT_BACK : 0),
        .clips = {clip_from(s, m->clip[0]), clip_from(s, m->clip[1])},
    };
    data.translucency.xyz *= data.wall_transmittance.xyz;
    /* The medium already applies the base colour, so the surface divides it out: see apply_subsurface. */
    if (m->subsurface > 0) data.translucency = with_w(1 / max3(data.base_color.xyz, splat3(1e-6f)), m->subsurface);
    return data;
}

/* The material of a fog volume's boundary: a null surface. The authored surface properties are ignored. */
static material_data fog_boundary(void) {
    return (material_data){.features = FEATURE_NULL_SURFACES | FEATURE_TRANSPARENT_SHADOWS | FEATURE_SCATTERING,
                           .null_surface_sides = HIT_FRONT | HIT_BACK,
                           .shadow_mode = SHADOW_FOG_BOUNDARY};
}

static rutile_status add_material(staging *s, const rutile_material_desc *m) {
    material_data data = factors_from(s, m);
    TRY(add_contents(s, m, &data));
    for (size_t i = 0; material_texture(m, i); i++)
        if (material_texture(m, i)->image != RUTILE_NONE) TRY(add_tiles(s, material_texture(m, i)->image));
    if (!ARRAY_RESERVE(s->staged->textures, MAX_MATERIAL_TEXTURES) || !add_noise_layers(s, m, &data) ||
        !add_tool_marks(s, m, &data))
        return FAIL_MEMORY(s->error);
    add_textures(s, m, &data);
    data.shadow_tau.xyz =
        tint_tau(data.base_color.xyz * data.wall_transmittance.xyz, m->transmission, m->metallic, is_solid(m));
    data.shadow_mode = shadow_mode_of(m, &data);
    if (m->fog > 0) data = fog_boundary();
    vec3 emission_tint;
    TRY(stage_illuminant(s, m->temperature, &emission_tint, &data.illuminant));
    TRY(stage_conductor(s, m->conductor, &data.conductor));
    data.emission.xyz *= emission_tint;
    if (m->shadow == RUTILE_SHADOW_ONLY) data.emission = 0;
    if (m->unlit) s->typical_light = 1;
    s->brightest_light = MAX(s->brightest_light, largest(data.emission.xyz));
    s->staged->job.features |= data.features;
    return ARRAY_PUSH(s->staged->materials, data) ? RUTILE_OK : FAIL_MEMORY(s->error);
}

/* A gem gets a placeholder material: its properties are in its optic_data. */
static rutile_status add_gem_material(staging *s, const rutile_material_desc *m) {
    if (m->inclusions > 0) s->staged->job.features |= FEATURE_SCATTERING;
    if (m->seated) s->staged->job.features |= FEATURE_NULL_SURFACES;
    s->has_seated_gem |= m->seated;
    return add_material(s, &default_material);
}

static rutile_status add_materials(staging *s) {
    for (uint i = 0; i < first_wall_material(s) + s->walls.count; i++)
        TRY(is_gem(authored_material(s, i)) ? add_gem_material(s, authored_material(s, i))
                                            : add_material(s, authored_material(s, i)));
    /* The thin-walled copy of a material keeps the ID of its original. */
    material_data *materials = s->staged->materials.items;
    for (size_t i = 0; i < s->walls.count; i++)
        materials[first_wall_material(s) + i].id = materials[s->walls.items[i].original].id;
    return RUTILE_OK;
}

rutile_status stage_materials(staging *s) {
    BORROW(s->staged->texels, s->scene->texels.items, s->scene->texels.count);
    s->staged->digests.texels = s->scene->texels_digest;
    s->first_tiles = array_zeroed(s->scene->images.count, sizeof *s->first_tiles);
    if (!s->first_tiles) return FAIL_MEMORY(s->error);
    for (size_t i = 0; i < s->scene->images.count; i++) s->first_tiles[i] = NONE;
    rutile_status status = add_materials(s);
    free(s->first_tiles);
    s->first_tiles = NULL;
    return status;
}
