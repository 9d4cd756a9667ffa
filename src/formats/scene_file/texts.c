/* [text.NAME]: a sign, or lettering on an object. */
#include "formats/scene_file/projection.h"
#include "formats/scene_file/text_keys.h"
#include "formats/scene_file/unused.h"
#include "scene/sign.h"

#include <string.h>

enum { TEXT_INK, TEXT_EMISSION, TEXT_ENGRAVING, TEXT_SIGN };
#define SIGN (1u << TEXT_SIGN)
#define ON_OBJECT (SIGN - 1)

/* The default for an engraving, in ems. At this value the two walls of a regular font's stem just meet. */
#define USUAL_DEPTH 0.03f
#define USUAL_BEVEL 0.045f

typedef struct text_entry {
    rutile_text_desc text;
    rutile_font_desc font;
    rutile_svg_desc svg;
    file_projection projection;
    unsigned kind;
    rutile_content_desc content;
    rutile_sign_desc sign;
    bool face_camera, hidden;
} text_entry;

#define KEYS_INTO text_entry
static const file_key keys[] = {
    TEXT_KEYS,
    ENTRY_KEYS,
    PLACE_KEYS(0),
    {"hidden", SWITCH(hidden)},
    {"face", CHOICE(content.face, "both|front|back")},
    {"alpha_cutoff", FLOATS(projection.alpha_cutoff, 0, 1)},
    {"lit", SWITCH(sign.lit), .kinds = SIGN},
    {"shadow", CHOICE(sign.shadow, "cast|only|none"), .kinds = SIGN},
    {"parent", .type = KEY_NAME, .kinds = SIGN},
    {"face_camera", SWITCH(face_camera), .kinds = SIGN},
    {"on", .type = KEY_NAME},
    {"kind", CHOICE(kind, "ink|emission|engraving"), .kinds = ON_OBJECT},
    PROJECTION_KEYS(ON_OBJECT),
    {"roughness", FLOATS(content.ink_roughness, 0, 1), .kinds = 1u << TEXT_INK | 1u << TEXT_ENGRAVING},
    {"strength", FLOATS(content.strength, 0, MAX_BRIGHTNESS), .kinds = 1u << TEXT_EMISSION},
    {"depth", FLOATS(content.depth, -MAX_LENGTH, MAX_LENGTH), .kinds = 1u << TEXT_INK | 1u << TEXT_ENGRAVING},
    {"bevel", FLOATS(content.bevel, MIN_LENGTH, MAX_LENGTH), .kinds = 1u << TEXT_INK | 1u << TEXT_ENGRAVING},
};
const key_table toml_text_keys = KEY_TABLE_OF("[text.NAME]", keys);

static rutile_status read_text(scene_reader *r, toml_value *entry, text_entry *read) {
    static const char *const kind_names[] = {"ink", "emission", "an engraving", "a text that is not on an object"};
    *read = (text_entry){.text = default_text,
                         .font = default_font,
                         .svg = default_svg,
                         .content = default_content,
                         .sign = default_sign};
    TRY(toml_read_keys(r, entry, &toml_text_keys, read));
    read->content.cutout = toml_member(entry, "alpha_cutoff");
    if (read->content.cutout) read->sign.alpha_cutoff = read->projection.alpha_cutoff;
    read->sign.face = read->content.face;
    const toml_value *on = toml_member(entry, "on"), *kind = toml_member(entry, "kind");
    if (!on)
        read->kind = TEXT_SIGN;
    else if (!kind && (toml_member(entry, "depth") || toml_member(entry, "bevel")))
        read->kind = TEXT_ENGRAVING;
    read->svg.stencil = read->kind == TEXT_ENGRAVING;
    if (read->kind == TEXT_INK && !toml_member(entry, "color")) memset(read->text.color, 0, 3 * sizeof(float));
    return toml_check_kind(r, entry, &toml_text_keys, read->kind, kind ? kind : on, kind_names[read->kind]);
}

static rutile_status place_sign(scene_reader *r, const file_scope *scope, toml_value *entry, text_entry *read) {
    rutile_node_desc node = default_node;
    bool hidden;
    TRY(toml_find_parent(r, scope, entry, &node.parent, &hidden));
    TRY(toml_make_lettering(r, entry, read->text, read->font, read->svg, &read->sign.lettering));
    if (hidden || read->hidden) return RUTILE_OK;
    if (scope->look.has_shadow) read->sign.shadow = scope->look.shadow;
    rutile_id *mesh;
    TRY(toml_memoized_id(r, MEMO_SIGN, (const uint32_t[]){read->sign.lettering, read->sign.shadow},
                         2 * sizeof(uint32_t), &mesh));
    if (*mesh == RUTILE_NONE)
        TRY(toml_error_at(r->error, entry->place, scene_add_sign(r->scene, &read->sign, mesh, r->error)));
    affine pose = affine_from_degrees(dvec3_of(read->projection.rotate));
    pose.origin = dvec3_of(read->projection.at);
    affine_to_matrix(&pose, node.matrix);
    node.name = entry->key;
    node.mesh = *mesh;
    node.face_camera = read->face_camera;
    return toml_error_at(r->error, entry->place, scene_add_node(r->scene, &node, NULL, r->error));
}

static bool shows_nothing(const rutile_scene *scene, node_range object) {
    while (object.first < object.end && scene->nodes.items[object.first].mesh == RUTILE_NONE) object.first++;
    return object.first == object.end;
}

static rutile_status place_on_object(scene_reader *r, const file_scope *scope, toml_value *entry, text_entry *read) {
    static const rutile_blend blends[] = {RUTILE_BLEND_OVER, RUTILE_BLEND_EMIT, RUTILE_BLEND_MULTIPLY};
    const toml_value *on = toml_member(entry, "on");
    rutile_content_desc *content = &read->content;
    node_range object;
    bool hidden;
    TRY(toml_find_object_nodes(r, scope, on, "on", &object, &hidden));
    TRY(toml_make_lettering(r, entry, read->text, read->font, read->svg, &content->lettering));
    if (hidden || read->hidden) return RUTILE_OK;
    if (shows_nothing(r->scene, object)) toml_warn_of_no_effect(r, on, "that object has no surface of its own");
    content->blend = blends[read->kind];
    box2 ink = lettering_bounds(&r->scene->letterings.items[content->lettering]);
    float width = ink.high[0] - ink.low[0], height = ink.high[1] - ink.low[1];
    float em = toml_member(entry, "svg") ? MIN(width, height) : read->text.size;
    if (read->kind == TEXT_ENGRAVING && !toml_member(entry, "depth")) content->depth = USUAL_DEPTH * em;
    WARN_OF_UNUSED(r, entry, {"bevel", content->depth == 0, .why = "it needs a depth"});
    if (content->depth != 0 && content->bevel == 0) content->bevel = USUAL_BEVEL * em;
    return toml_project(r, entry, read->projection, MAX(width, height), *content, object);
}

rutile_status toml_place_texts(scene_reader *r, const file_scope *scope) {
    const toml_value *texts = toml_member(scope->root, "text");
    for (size_t i = 0; i < toml_count(texts); i++) {
        text_entry read;
        TRY(toml_count_entry(r, texts->items[i]));
        TRY(read_text(r, texts->items[i], &read));
        TRY((read.kind == TEXT_SIGN ? place_sign : place_on_object)(r, scope, texts->items[i], &read));
    }
    return RUTILE_OK;
}
