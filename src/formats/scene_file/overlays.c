/* [[overlay]]: a caption on the finished picture. */
#include "formats/scene_file/text_keys.h"
#include "scene/raster.h"

#define USUAL_PIXELS 32
#define DEFAULT_MARGIN 0.5f /* in ems */

typedef struct overlay_entry {
    rutile_text_desc text;
    rutile_font_desc font;
    rutile_svg_desc svg;
    rutile_overlay_desc overlay;
} overlay_entry;

static rutile_status read_anchor(scene_reader *r, toml_value *value, void *field) {
    static const file_key shares = {.type = KEY_FLOATS, .count = 2, .most = 1};
    static const file_key name = {
        .type = KEY_CHOICE, .choices = "top_left|top|top_right|left|center|right|bottom_left|bottom|bottom_right"};
    if (value->type != IS_TEXT) return toml_read_value(r, value, "anchor", &shares, field);
    unsigned place;
    TRY(toml_read_value(r, value, "anchor", &name, &place));
    unsigned column = place % 3, row = place / 3;
    float *anchor = field;
    anchor[0] = 0.5f * (float)column;
    anchor[1] = 0.5f * (float)row;
    return RUTILE_OK;
}

#define KEYS_INTO overlay_entry
static const file_key keys[] = {
    {"name", .type = KEY_NAME},
    ENTRY_KEYS,
    TEXT_KEYS,
    {"anchor", CUSTOM(overlay.anchor, read_anchor)},
    {"offset", FLOATS(overlay.offset, -MAX_LENGTH, MAX_LENGTH)},
    {"frame_height", FLOATS(overlay.frame_height, 0, MAX_LENGTH)},
};
const key_table toml_overlay_keys = KEY_TABLE_OF("[[overlay]]", keys);

rutile_status toml_add_overlays(scene_reader *r, const file_scope *scope) {
    const toml_value *overlays = toml_member(scope->root, "overlay");
    for (size_t i = 0; i < toml_count(overlays); i++) {
        toml_value *entry = overlays->items[i];
        overlay_entry read = {default_text, default_font, default_svg, default_overlay};
        read.svg.pixel_size = 1;
        read.text.size = USUAL_PIXELS;
        TRY(toml_read_keys(r, entry, &toml_overlay_keys, &read));
        for (int axis = 0; axis < 2 && !toml_member(entry, "offset"); axis++)
            read.overlay.offset[axis] = (1 - 2 * read.overlay.anchor[axis]) * DEFAULT_MARGIN * read.text.size;
        TRY(toml_make_lettering(r, entry, read.text, read.font, read.svg, &read.overlay.lettering));
        TRY(toml_error_at(r->error, entry->place, scene_add_overlay(r->scene, &read.overlay, r->error)));
    }
    return RUTILE_OK;
}
