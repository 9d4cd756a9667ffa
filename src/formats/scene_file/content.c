/* [content.NAME]: an image that objects lay over their materials. */
#include "formats/scene_file/projection.h"
#include "formats/scene_file/unused.h"
#include "formats/svg/svg.h"

#include <float.h>
#include <string.h>

#define LAYER_KEYS(in)                                                                                       \
    {"blend", CHOICE(in blend, "over|multiply|emit")}, {"strength", FLOATS(in strength, 0, MAX_BRIGHTNESS)}, \
        {"ink_roughness", FLOATS(in ink_roughness, -1, 1)}, {                                                \
        "emboss", FLOATS(in emboss, -1e3f, 1e3f)                                                             \
    }

#define KEYS_INTO content_layer
static const file_key keys_of_layer[] = {LAYER_KEYS(), {"slot", .type = KEY_ANY}};
#undef KEYS_INTO
const key_table toml_content_layer_keys = KEY_TABLE_OF("content_layer", keys_of_layer);

enum { BY_UV, PROJECTED };

typedef struct content_entry {
    rutile_content_desc content;
    file_projection projection;
    float size[2];
} content_entry;

/* Content needs only the curves of an SVG, so that gets a single pixel. */
static rutile_status read_image(scene_reader *r, toml_value *value, void *image_id) {
    const char *path;
    rutile_id *known;
    TRY(toml_read_path(r, value, value->key, &path));
    if (r->only_checks || !path_is_svg(path)) return toml_read_image(r, value, image_id);
    TRY(toml_memoized_id(r, MEMO_CURVE_IMAGE, path, strlen(path), &known));
    if (*known == RUTILE_NONE) {
        TRY(toml_error_at(r->error, value->place, svg_add_image(r->scene, path, 1, known, r->error)));
        TRY(toml_note_file(r, path));
    }
    *(rutile_id *)image_id = *known;
    return RUTILE_OK;
}

#define KEYS_INTO content_entry
static const file_key keys[] = {
    {"image", CUSTOM(content.image, read_image), .is_required = true},
    {"offset", FLOATS(content.offset, -FLT_MAX, FLT_MAX)},
    {"scale", FLOATS(content.scale, -FLT_MAX, FLT_MAX), .accepts_scalar = true},
    {"uv_offset", FLOATS(content.offset, -FLT_MAX, FLT_MAX), .alternatives = "offset"},
    {"uv_scale", FLOATS(content.scale, -FLT_MAX, FLT_MAX), .accepts_scalar = true, .alternatives = "scale"},
    {"crop", FLOATS(content.crop, -FLT_MAX, FLT_MAX)},
    {"face", CHOICE(content.face, "both|front|back")},
    {"cutout", SWITCH(content.cutout)},
    {"srgb", SWITCH(content.srgb)},
    {"sheet", INTEGER(content.sheet, 1, MAX_SHEET_SIDE)},
    {"frame", INTEGER(content.frame, 0, MAX_SHEET_FRAMES - 1)},
    {"frame_count", INTEGER(content.frame_count, 1, MAX_SHEET_FRAMES)},
    {"fps", KEY_FIELD(KEY_DOUBLES, content.fps), KEY_RANGE(content.fps, double, 0, MAX_SECONDS)},
    LAYER_KEYS(content.),
    {"size", FLOATS(size, MIN_LENGTH, MAX_LENGTH), .accepts_scalar = true},
    PLACE_KEYS(1u << PROJECTED),
    PROJECTION_KEYS(1u << PROJECTED),
    ENTRY_KEYS,
};
const key_table toml_content_keys = KEY_TABLE_OF("[content.NAME]", keys);

bool toml_is_projected(const toml_value *content) { return toml_member(content, "size"); }

static rutile_status read_entry(scene_reader *r, toml_value *entry, content_entry *read) {
    TRY(toml_read_keys(r, entry, &toml_content_keys, read));
    bool is_ink = read->content.blend == RUTILE_BLEND_OVER;
    WARN_OF_UNUSED(r, entry, {"strength", is_ink, .why = "it is for a blend of multiply or emit"},
                   {"ink_roughness", !is_ink, .why = "it is for a blend of over"},
                   {"frame|frame_count|fps", !toml_member(entry, "sheet"), .why = "it needs a sheet"},
                   {"srgb", path_is_svg(toml_member(entry, "image")->text), .why = "the colours of an SVG are sRGB"},
                   {"frame_count", read->content.fps == 0, .why = "it needs fps"});
    if (toml_is_projected(entry)) return RUTILE_OK;
    return toml_check_kind(r, entry, &toml_content_keys, BY_UV, NULL, "an image without a size");
}

rutile_status toml_read_content(scene_reader *r, toml_value *entry, content_layer layer, rutile_content_desc *content) {
    content_entry read = {0};
    memcpy(&read.content, &default_content, sizeof read.content);
    read.content.blend = layer.blend;
    read.content.strength = layer.strength;
    read.content.ink_roughness = layer.ink_roughness;
    read.content.emboss = layer.emboss;
    TRY(read_entry(r, entry, &read));
    memcpy(content, &read.content, sizeof *content);
    return RUTILE_OK;
}

static rutile_status project_content(scene_reader *r, toml_value *entry, node_range object) {
    content_entry read = {.content = default_content};
    TRY(read_entry(r, entry, &read));
    if (toml_member(entry, "size")->type == IS_NUMBER) read.size[1] *= content_aspect(r->scene, &read.content);
    /* An image's coordinates start at its top left. */
    for (int axis = 0; axis < 2; axis++) {
        read.content.offset[axis] += 0.5f * read.content.scale[axis];
        read.content.scale[axis] /= axis == 0 ? read.size[axis] : -read.size[axis];
    }
    return toml_project(r, entry, read.projection, MAX(read.size[0], read.size[1]), read.content, object);
}

rutile_status toml_project_contents(scene_reader *r, const placement_look *look, node_range object) {
    for (size_t i = 0; i < MAX_CONTENTS && look->contents[i]; i++)
        if (toml_is_projected(look->contents[i])) TRY(project_content(r, look->contents[i], object));
    return RUTILE_OK;
}
