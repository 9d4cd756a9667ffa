/* The keys that say what a text reads and how it is set, wherever it is shown. */
#ifndef FORMATS_SCENE_FILE_TEXT_KEYS_H
#define FORMATS_SCENE_FILE_TEXT_KEYS_H

#include "formats/scene_file/reader.h"

/* For a struct that has a `font`, and a `text` with a size and a colour. */
#define STYLE_KEYS                                                                                            \
    {"font", .type = KEY_NAME}, {"font_index", INTEGER(font.index, 0, UINT16_MAX)},                           \
        {"weight", FLOATS(font.weight, 1, 1000)}, {"italic", SWITCH(font.italic)}, {"axes", TEXT(font.axes)}, \
        {"size", FLOATS(text.size, MIN_LENGTH, MAX_LENGTH)}, {                                                \
        "color", CUSTOM(text.color, toml_read_rgba)                                                           \
    }

/* The same, where that is a rutile_text_desc, and there is a rutile_svg_desc `svg`. */
#define TEXT_KEYS                                                                                   \
    {"text", .type = KEY_ANY}, {"svg", .type = KEY_NAME, .alternatives = "text"},                   \
        {"width", FLOATS(svg.width, MIN_LENGTH, MAX_LENGTH)}, STYLE_KEYS,                           \
        {"align", CHOICE(text.align, "center|left|right")},                                         \
        {"line_height", FLOATS(text.line_height, 0, MAX_SPACING_EMS)},                              \
        {"letter_spacing", FLOATS(text.letter_spacing, -MAX_SPACING_EMS, MAX_SPACING_EMS)},         \
        {"direction", CHOICE(text.direction, "auto|ltr|rtl")}, {"features", TEXT(text.features)}, { \
        "language", TEXT(text.language)                                                             \
    }

/* A colour without an alpha leaves that as it is. */
rutile_status toml_read_rgba(scene_reader *r, toml_value *value, void *rgba);

/* After toml_read_keys: makes a lettering of the entry's text or its SVG, once, however often it is placed. */
rutile_status toml_make_lettering(scene_reader *r, toml_value *entry, rutile_text_desc text, rutile_font_desc font,
                                  rutile_svg_desc svg, rutile_id *lettering);

#endif
