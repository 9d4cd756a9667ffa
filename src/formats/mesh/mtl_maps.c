/* Bakes MTL texture maps into glTF's layout: packs roughness with metalness and colour with opacity, and converts bump
 * maps to normal maps. */
#include "formats/mesh/mtl_material.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* A bump map's height from black to white, as a fraction of the image's width. */
#define BUMP_HEIGHT 0.004f

typedef enum derivation_kind { ROUGHNESS_AND_METAL, COLOR_AND_OPACITY, NORMALS_FROM_HEIGHTS } derivation_kind;

typedef struct derived_image {
    derivation_kind kind;
    rutile_id first, second; /* the source images; RUTILE_NONE means white */
    rutile_id result;
} derived_image;

/* Returns the texel of `image` nearest to texel (x, y) of an image with the size of `over`. Coordinates wrap. */
static const uint8_t *texel_under(const rutile_scene *scene, rutile_id image, scene_image over, size_t x, size_t y) {
    static const uint8_t white[4] = {255, 255, 255, 255};
    if (image == RUTILE_NONE) return white;
    scene_image own = scene->images.items[image];
    size_t column = (2 * (x % over.width) + 1) * own.width / (2 * (size_t)over.width);
    size_t row = (2 * (y % over.height) + 1) * own.height / (2 * (size_t)over.height);
    return scene_image_rgba(scene, image) + 4 * (row * own.width + column);
}

static size_t texel_count(const rutile_scene *scene, rutile_id image) {
    return image == RUTILE_NONE ? 0 : (size_t)scene->images.items[image].width * scene->images.items[image].height;
}

static bool has_alpha(const rutile_scene *scene, rutile_id first_tile) {
    for (rutile_id image = first_tile; image != RUTILE_NONE; image = scene_next_tile(scene, image))
        for (size_t i = 0; i < texel_count(scene, image); i++)
            if (scene_image_rgba(scene, image)[4 * i + 3] < 255) return true;
    return false;
}

/* Guesses whether a `bump` image is a normal map, which is mostly blue, rather than a height map. */
static bool holds_normals(const rutile_scene *scene, rutile_id image) {
    const uint8_t *texel = scene_image_rgba(scene, image);
    int64_t blueness = 0;
    for (size_t i = 0; i < texel_count(scene, image); i++, texel += 4)
        blueness += 2 * texel[2] - texel[0] - texel[1] - 80;
    return blueness > 0;
}

static void normal_from_heights(const rutile_scene *scene, rutile_id heights, size_t x, size_t y, uint8_t *texel) {
    scene_image size = scene->images.items[heights];
    float steepness = BUMP_HEIGHT * (float)size.width / (2 * 255);
    int fall_right =
        *texel_under(scene, heights, size, x + size.width - 1, y) - *texel_under(scene, heights, size, x + 1, y);
    int fall_up =
        *texel_under(scene, heights, size, x, y + 1) - *texel_under(scene, heights, size, x, y + size.height - 1);
    dvec3 normal = dvec3_unit((dvec3){(float)fall_right * steepness, (float)fall_up * steepness, 1});
    for (int i = 0; i < 3; i++) texel[i] = (uint8_t)(normal[i] * 127.5 + 128);
}

static void bake(const rutile_scene *scene, const derived_image *r, int opacity_channel) {
    scene_image size = scene->images.items[r->result];
    uint8_t *texel = scene_image_rgba(scene, r->result);
    for (size_t y = 0; y < size.height; y++) {
        for (size_t x = 0; x < size.width; x++, texel += 4) {
            const uint8_t *first = texel_under(scene, r->first, size, x, y),
                          *second = texel_under(scene, r->second, size, x, y);
            memcpy(texel, first, 4);
            if (r->kind == ROUGHNESS_AND_METAL) texel[2] = second[2];
            if (r->kind == COLOR_AND_OPACITY) texel[3] = second[opacity_channel];
            if (r->kind == NORMALS_FROM_HEIGHTS) normal_from_heights(scene, r->first, x, y, texel);
        }
    }
}

/* Returns the image of one UDIM tile, or RUTILE_NONE. An image that is not tiled is tile 0. */
static rutile_id find_tile(const rutile_scene *scene, rutile_id image, uint32_t tile) {
    while (image != RUTILE_NONE && scene->images.items[image].tile != tile) image = scene_next_tile(scene, image);
    return image;
}

/* Bakes an image for each tile that either source has. Where a source lacks the tile, its first image is used. */
static rutile_status bake_tiles(rutile_scene *scene, derived_image *whole, rutile_error *error) {
    int opacity_channel = whole->kind == COLOR_AND_OPACITY && has_alpha(scene, whole->second) ? 3 : 0;
    rutile_id last = RUTILE_NONE;
    for (uint32_t tile = 0; tile < MAX_UDIM_TILES; tile++) {
        derived_image r = {whole->kind, find_tile(scene, whole->first, tile), find_tile(scene, whole->second, tile), 0};
        if (r.first == RUTILE_NONE && r.second == RUTILE_NONE) continue;
        if (r.first == RUTILE_NONE) r.first = whole->first;
        if (r.second == RUTILE_NONE) r.second = whole->second;
        if (r.kind == COLOR_AND_OPACITY && r.first != RUTILE_NONE) r.first = scene_srgb_image(scene, r.first);
        bool first_is_larger = texel_count(scene, r.first) >= texel_count(scene, r.second);
        scene_image size = scene->images.items[first_is_larger ? r.first : r.second];
        TRY(scene_add_image(scene, size.width, size.height, &r.result, error));
        bake(scene, &r, opacity_channel);
        scene->images.items[r.result].tile = tile;
        if (last == RUTILE_NONE)
            whole->result = r.result;
        else
            scene_link_tile(scene, last, r.result);
        last = r.result;
    }
    return RUTILE_OK;
}

/* Materials that share their maps share the result. */
static rutile_status bake_once(rutile_scene *scene, json_t *known, derived_image wanted, rutile_id *image,
                               rutile_error *error) {
    char key[48];
    snprintf(key, sizeof key, "%u %u %u", (unsigned)wanted.kind, wanted.first, wanted.second);
    const json_t *result = json_object_get(known, key);
    *image = (rutile_id)json_integer_value(result);
    if (result) return RUTILE_OK;
    TRY(bake_tiles(scene, &wanted, error));
    *image = wanted.result;
    return json_object_set_new(known, key, json_integer(*image)) == 0 ? RUTILE_OK : FAIL_MEMORY(error);
}

/* The packed texture takes the UV transform and wrap modes of `first`, or of `second` if `first` has no image. */
static rutile_status pack(rutile_scene *scene, json_t *known, derivation_kind kind, rutile_texture first,
                          rutile_texture second, rutile_texture *packed, rutile_error *error) {
    *packed = first.image != RUTILE_NONE ? first : second;
    return bake_once(scene, known, (derived_image){.kind = kind, .first = first.image, .second = second.image},
                     &packed->image, error);
}

static void drop_if_lost(const rutile_scene *scene, rutile_texture *map) {
    if (map->image != RUTILE_NONE && scene->images.items[map->image].is_lost) map->image = RUTILE_NONE;
}

static rutile_status pack_material(rutile_scene *scene, json_t *known, mtl_scalar_maps maps,
                                   rutile_material_desc *material, rutile_error *error) {
    if (maps.metallic.image != RUTILE_NONE && scene->images.items[maps.metallic.image].is_lost) material->metallic = 0;
    drop_if_lost(scene, &maps.roughness);
    drop_if_lost(scene, &maps.metallic);
    drop_if_lost(scene, &maps.opacity);
    if (maps.roughness.image != RUTILE_NONE || maps.metallic.image != RUTILE_NONE)
        TRY(pack(scene, known, ROUGHNESS_AND_METAL, maps.roughness, maps.metallic,
                 &material->metallic_roughness_texture, error));
    rutile_texture *color = &material->base_color_texture, *normals = &material->normal_texture;
    if (maps.opacity.image != RUTILE_NONE) {
        material->alpha_mode = RUTILE_ALPHA_BLEND;
        if (maps.opacity.image != color->image)
            TRY(pack(scene, known, COLOR_AND_OPACITY, *color, maps.opacity, color, error));
    }
    if (normals->image == RUTILE_NONE || holds_normals(scene, normals->image)) return RUTILE_OK;
    return pack(scene, known, NORMALS_FROM_HEIGHTS, *normals, *normals, normals, error);
}

rutile_status mtl_pack_maps(rutile_scene *scene, const mtl_scalar_maps *maps, size_t count, rutile_error *error) {
    json_t *known = json_object(); /* a cache of baked images, by kind and sources */
    if (!known) return FAIL_MEMORY(error);
    rutile_status status = RUTILE_OK;
    for (size_t i = 0; i < count && status == RUTILE_OK; i++)
        status = pack_material(scene, known, maps[i], &scene->materials.items[i], error);
    json_decref(known);
    return status;
}
