#include "settings/material_presets.h"

#include "base/array.h"
#include "base/error.h"
#include "base/nearest.h"
#include "scene/color.h"
#include "scene/defaults.h"
#include "settings/values.h"

#include <string.h>

static const struct preset {
    rutile_preset about;
    float roughness;
    float metallic, transmission;
    float coat, coat_roughness;
    float sheen, sheen_roughness; /* the sheen's colour is the base colour times `sheen` */
    rutile_tool_marks grain;
} presets[] = {
    {{"plastic", "#d8d8d8", "Moulded plastic with a soft gloss"}, .roughness = 0.3f},
    {{"glossy_plastic", "#d8d8d8", "Polished plastic"}, .roughness = 0.08f},
    {{"matte_plastic", "#d8d8d8", "Plastic with a fine, dull texture"},
     .roughness = 0.58f,
     .grain = RUTILE_MARKS_GRAINED},
    {{"clear_plastic", "#ffffff", "Clear, solid acrylic"}, .roughness = 0.05f, .transmission = 1},
    {{"rubber", "#2b2b2b", "Dull rubber"}, .roughness = 0.72f},
    {{"ceramic", "#f2f0eb", "Glazed ceramic or porcelain"}, .roughness = 0.4f, .coat = 1, .coat_roughness = 0.03f},
    {{"matte_ceramic", "#b5654a", "Unglazed clay"}, .roughness = 0.85f, .grain = RUTILE_MARKS_GRAINED},
    {{"glass", "#ffffff", "Clear, solid glass"}, .roughness = 0, .transmission = 1},
    {{"frosted_glass", "#ffffff", "Etched, solid glass"}, .roughness = 0.35f, .transmission = 1},
    {{"fabric", "#8a8f99", "Woven cloth, such as cotton or linen"},
     .roughness = 0.9f,
     .sheen = 0.5f,
     .sheen_roughness = 0.6f,
     .grain = RUTILE_MARKS_WOVEN},
    {{"velvet", "#6e1230", "A pile that shines where it turns away"},
     .roughness = 0.9f,
     .sheen = 5,
     .sheen_roughness = 0.38f},
    {{"satin", "#c9a58c", "Smooth cloth with a lustre, such as silk"},
     .roughness = 0.42f,
     .metallic = 0.45f,
     .sheen = 0.6f,
     .sheen_roughness = 0.4f},
    {{"felt", "#6f7378", "Matted wool"},
     .roughness = 1,
     .sheen = 0.8f,
     .sheen_roughness = 0.8f,
     .grain = RUTILE_MARKS_FIBROUS},
    {{"leather", "#6b3e26", "Pebbled leather"}, .roughness = 0.5f, .grain = RUTILE_MARKS_PEBBLED},
    {{"suede", "#9a6b45", "Leather with a nap"},
     .roughness = 0.95f,
     .sheen = 1.2f,
     .sheen_roughness = 0.55f,
     .grain = RUTILE_MARKS_FIBROUS},
    {{"wood", "#b58a5a", "Oiled wood"}, .roughness = 0.5f, .grain = RUTILE_MARKS_WOOD},
    {{"varnished_wood", "#7a4a2a", "Wood under a clear gloss"},
     .roughness = 0.5f,
     .coat = 1,
     .coat_roughness = 0.08f,
     .grain = RUTILE_MARKS_WOOD},
    {{"paper", "#f2f0ea", "Uncoated paper"}, .roughness = 0.85f, .grain = RUTILE_MARKS_GRAINED},
    {{"cardboard", "#b08d62", "Kraft card"}, .roughness = 0.85f, .grain = RUTILE_MARKS_FIBROUS},
    {{"car_paint", "#a3150f", "Metallic paint under a clear coat"},
     .roughness = 0.38f,
     .metallic = 0.55f,
     .coat = 1,
     .coat_roughness = 0.02f},
};

/* Other spellings, which are not listed. */
static const struct {
    const char *spelling, *name;
} synonyms[] = {
    {"matt_plastic", "matte_plastic"},
    {"gloss_plastic", "glossy_plastic"},
    {"matt_ceramic", "matte_ceramic"},
    {"acrylic", "clear_plastic"},
    {"porcelain", "ceramic"},
    {"clay", "matte_ceramic"},
    {"clear_glass", "glass"},
    {"cloth", "fabric"},
    {"cotton", "fabric"},
    {"linen", "fabric"},
    {"silk", "satin"},
    {"wool", "felt"},
    {"silicone", "rubber"},
};

const rutile_preset *material_preset_at(size_t index) {
    return index < COUNT_OF(presets) ? &presets[index].about : NULL;
}

static bool has_name(const char *text, const char *name) {
    return strcspn(text, ":") == strlen(name) && strncmp(text, name, strlen(name)) == 0;
}

static const struct preset *find_preset(const char *text) {
    for (size_t i = 0; i < COUNT_OF(synonyms); i++)
        if (has_name(text, synonyms[i].spelling)) text = synonyms[i].name;
    for (size_t i = 0; i < COUNT_OF(presets); i++)
        if (has_name(text, presets[i].about.name)) return &presets[i];
    return NULL;
}

bool material_is_preset(const char *text) { return find_preset(text); }

static rutile_status fail_unknown(const char *text, rutile_error *error) {
    nearest_name nearest = {.wanted = text};
    for (size_t i = 0; i < COUNT_OF(presets); i++) nearest_offer(&nearest, presets[i].about.name);
    return FAIL(error, RUTILE_BAD_ARGUMENT, "there is no preset \"%.100s\"; the nearest is %s", text, nearest.name);
}

rutile_status material_set_preset(rutile_material_desc *material, const char *text, const float *color,
                                  rutile_error *error) {
    const struct preset *preset = find_preset(text);
    if (!preset) return fail_unknown(text, error);
    const char *colon = strchr(text, ':');
    float base[3];
    if (!parse_hex_color(colon ? colon + 1 : preset->about.color, 3, base))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "in \"%.100s\", the colour after the colon must be #rrggbb", text);
    for (int i = 0; i < 3; i++) base[i] = color ? color[i] : linear_from_srgb(base[i]);

    const char *name = material->name;
    rutile_id content = material->content;
    memcpy(material, &default_material, sizeof *material);
    material->name = name;
    material->content = content;
    float sheen = MIN(preset->sheen, 1 / MAX(MAX(base[0], base[1]), MAX(base[2], 1e-6f)));
    for (int i = 0; i < 3; i++) {
        material->base_color[i] = base[i];
        material->sheen_color[i] = saturate(sheen * base[i]);
    }
    material->roughness = preset->roughness;
    material->specular = preset->coat > 0 ? 0.3f : 1; /* little is reflected where a coat meets what it covers */
    material->metallic = preset->metallic;
    material->transmission = preset->transmission;
    material->solid = preset->transmission > 0;
    material->clearcoat = preset->coat;
    material->clearcoat_roughness = preset->coat > 0 ? preset->coat_roughness : 0.05f;
    material->sheen_roughness = preset->sheen > 0 ? preset->sheen_roughness : 0.5f;
    material->tool_marks = preset->grain;
    return RUTILE_OK;
}
