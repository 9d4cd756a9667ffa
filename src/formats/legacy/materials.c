/* Converts the legacy format's Phong and PBR materials to the nearest Rutile material. */
#include "formats/image/texture.h"
#include "formats/legacy/reader.h"
#include "scene/checks.h"
#include "scene/color.h"
#include "scene/defaults.h"

#include <math.h>
#include <strings.h>

#define DEFAULT_GREY 0.9

static double brightest(dvec3 color) { return MAX(MAX(color.x, color.y), color.z); }

/* Reads a number and clamps it to [0, 1], since the original ray tracer accepts any value. */
static rutile_status read_fraction(legacy_reader *r, const json_t *keys, const char *key, float *share) {
    double number = *share;
    TRY(legacy_number(r, keys, key, &number));
    *share = saturate((float)number);
    return RUTILE_OK;
}

/* An infinite IOR (ior = 0) makes reflectance independent of angle, as in Phong shading. The one specular lobe is the
 * mirror if there is one. Otherwise it is the highlight, with the energy of cos^n and the equivalent roughness of
 * Walter et al. (2007). */
static rutile_status read_phong(legacy_reader *r, const json_t *keys, rutile_material_desc *material) {
    dvec3 highlight = 0;
    double shininess = 32;
    material->ior = material->specular = material->roughness = 0;
    TRY(legacy_color(r, keys, "specular", &highlight));
    TRY(legacy_number(r, keys, "shininess", &shininess));
    TRY(read_fraction(r, keys, "reflectivity", &material->specular));
    if (material->specular > 0 || brightest(highlight) == 0) return RUTILE_OK;
    double spread = 2 / (MAX(shininess, 0) + 2);
    material->roughness = (float)sqrt(sqrt(spread));
    material->specular = (float)MIN(brightest(highlight) * M_PI * spread, 0.5);
    dvec3_store(highlight / brightest(highlight), material->specular_color);
    return RUTILE_OK;
}

static rutile_status read_pbr(legacy_reader *r, const json_t *keys, rutile_material_desc *material) {
    float level = 0.5f, specular_tint = 0, sheen = 0, sheen_tint = 0.5f;
    double ior = material->ior;
    material->clearcoat_roughness = 0.03f;
    const struct {
        const char *key;
        float *value;
    } fractions[] = {
        {"metallic", &material->metallic},
        {"roughness", &material->roughness},
        {"specular_level", &level},
        {"specular_tint", &specular_tint},
        {"clearcoat", &material->clearcoat},
        {"clearcoat_roughness", &material->clearcoat_roughness},
        {"sheen", &sheen},
        {"sheen_tint", &sheen_tint},
        {"transmission", &material->transmission},
        {"alpha", &material->base_color[3]},
    };
    for (size_t i = 0; i < COUNT_OF(fractions); i++) TRY(read_fraction(r, keys, fractions[i].key, fractions[i].value));
    TRY(legacy_number(r, keys, "ior", &ior));
    material->ior = k_clamp((float)ior, 1, MAX_IOR);
    material->solid = material->transmission > 0;
    material->sheen_roughness = 0.5f;
    dvec3 base = dvec3_from(material->base_color), hue = brightest(base) > 0 ? base / brightest(base) : (dvec3)1;
    dvec3_store((double)level * (1 + (hue - 1) * (double)specular_tint), material->specular_color);
    dvec3_store((double)sheen * (1 + (hue - 1) * (double)sheen_tint), material->sheen_color);
    return RUTILE_OK;
}

/* The original ray tracer reads texels as linear and ignores profiles, but the kernel decodes them as sRGB. So encode
 * them first. */
static void encode_as_srgb(const rutile_scene *scene, rutile_id id) {
    uint8_t encoded[256], *rgba = scene_image_rgba(scene, id);
    for (int i = 0; i < 256; i++) encoded[i] = (uint8_t)lroundf(255 * srgb_from_linear((float)i / 255));
    scene_image *image = &scene->images.items[id];
    image->has_srgb_copy = false;
    for (size_t i = 0; i < 4 * (size_t)image->width * image->height; i++) rgba[i] = i % 4 == 3 ? 255 : encoded[rgba[i]];
}

static bool cache_lookup(const json_t *ids, const char *name, rutile_id *id) {
    const json_t *known = json_object_get(ids, name);
    if (known) *id = (rutile_id)json_integer_value(known);
    return known;
}

static rutile_status cache_store(legacy_reader *r, json_t *ids, const char *name, rutile_id id) {
    return json_object_set_new_nocheck(ids, name, json_integer(id)) == 0 ? RUTILE_OK : FAIL_MEMORY(r->error);
}

static rutile_status find_image(legacy_reader *r, const char *path, rutile_id *id) {
    if (cache_lookup(r->images, path, id)) return RUTILE_OK;
    const char *found = path;
    TRY(legacy_resolve_file(r, &found));
    TRY(texture_read_file(r->scene, found, id, r->error));
    encode_as_srgb(r->scene, *id);
    return cache_store(r, r->images, path, *id);
}

static rutile_status read_texture(legacy_reader *r, const json_t *keys, rutile_material_desc *material) {
    const json_t *enabled = legacy_member(keys, "texture_map_enabled");
    const char *path = "";
    double scale = 1;
    TRY(legacy_text(r, keys, "texture_map", &path));
    TRY(legacy_number(r, keys, "texture_uv_scale", &scale));
    if (!*path || !(json_is_true(enabled) || json_number_value(enabled) != 0)) return RUTILE_OK;
    rutile_texture *texture = &material->base_color_texture;
    texture->scale[0] = texture->scale[1] = (float)scale;
    TRY(legacy_warn_and_continue(r, keys, find_image(r, path, &texture->image), "its texture is left out"));
    if (texture->image != RUTILE_NONE) dvec3_store(1, material->base_color);
    return RUTILE_OK;
}

/* NULL `keys` gives the fallback material. Older files have `type` for `model`, and `color` for `base_color`. */
static rutile_status add_material(legacy_reader *r, const json_t *keys, const char *name, rutile_id *id) {
    rutile_material_desc material = default_material;
    const char *model = "phong";
    dvec3 base = DEFAULT_GREY;
    float transparency = 0;
    material.name = name;
    const char *old_model = json_string_value(legacy_member(keys, "type"));
    if (old_model && strcasecmp(old_model, "pbr") == 0) model = old_model;
    TRY(legacy_text(r, keys, "model", &model));
    TRY(legacy_color(r, keys, legacy_either(keys, "base_color", "color"), &base));
    TRY(read_fraction(r, keys, "transparency", &transparency));
    dvec3_store(base, material.base_color);
    bool is_pbr = strcasecmp(model, "pbr") == 0;
    if (!is_pbr && strcasecmp(model, "phong") != 0)
        TRY(legacy_warn_and_continue(r, keys, BAD(r, "model is \"%.80s\", but must be phong or pbr", model),
                                     "it is read as phong"));
    TRY(is_pbr ? read_pbr(r, keys, &material) : read_phong(r, keys, &material));
    TRY(read_texture(r, keys, &material));
    material.base_color[3] *= 1 - transparency;
    if (material.base_color[3] < 1) material.alpha_mode = RUTILE_ALPHA_BLEND;
    return scene_add_material(r->scene, &material, id, r->error);
}

rutile_status legacy_read_material(legacy_reader *r, const json_t *entry, const void *context) {
    (void)context;
    const char *name = "";
    rutile_id id;
    TRY(REQUIRE(r, entry, "name"));
    TRY(legacy_text(r, entry, "name", &name));
    if (cache_lookup(r->materials, name, &id)) return BAD(r, "an earlier material has this name");
    TRY(add_material(r, entry, name, &id));
    return cache_store(r, r->materials, name, id);
}

/* Older files give an object a `color` in place of a material. */
static rutile_status add_object_color(legacy_reader *r, const json_t *color, rutile_id *id) {
    json_t *keys = json_pack("{s:O}", "color", color);
    rutile_status status = keys ? add_material(r, keys, NULL, id) : FAIL_MEMORY(r->error);
    json_decref(keys);
    return status;
}

static rutile_status find_own_material(legacy_reader *r, const json_t *object, rutile_id *id) {
    const json_t *material = legacy_member(object, "material"), *color = legacy_member(object, "color");
    if (!material || json_is_null(material)) return color ? add_object_color(r, color, id) : RUTILE_OK;
    const char *name = json_string_value(json_is_object(material) ? legacy_member(material, "name") : material);
    bool is_only_name = name && json_object_size(material) <= 1u + r->has_lines;
    if (is_only_name)
        return cache_lookup(r->materials, name, id) ? RUTILE_OK : BAD(r, "there is no material \"%.80s\"", name);
    if (!json_is_object(material)) return BAD(r, "material must be a name or a table of keys");
    return error_at(r->error, add_material(r, material, name, id), "material");
}

rutile_status legacy_find_material(legacy_reader *r, const json_t *object, rutile_id *id) {
    *id = RUTILE_NONE;
    TRY(legacy_warn_and_continue(r, object, find_own_material(r, object, id), "the object is plain grey"));
    if (*id != RUTILE_NONE) return RUTILE_OK;
    if (r->fallback_material == RUTILE_NONE) TRY(add_material(r, NULL, NULL, &r->fallback_material));
    *id = r->fallback_material;
    return RUTILE_OK;
}
