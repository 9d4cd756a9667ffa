#include "formats/scene_file/text_keys.h"
#include "formats/scene_file/unused.h"

#include "formats/font/fonts.h"
#include "formats/svg/svg.h"
#include "settings/values.h"

#include <string.h>

typedef struct span_entry {
    rutile_span_desc text;
    rutile_font_desc font;
} span_entry;

#define KEYS_INTO span_entry
static const file_key keys[] = {{"text", TEXT(text.text), .is_required = true}, STYLE_KEYS};
const key_table toml_span_keys = KEY_TABLE_OF("a span", keys);

rutile_status toml_read_rgba(scene_reader *r, toml_value *value, void *rgba) {
    file_key key = {.type = KEY_COLOR, .count = value->count == 4 ? 4 : 3, .most = 1, .accepts_scalar = true};
    toml_value color = *value;
    char opaque[sizeof "#rrggbb"] = "";
    if (value->type == IS_TEXT && parse_hex_color(value->text, 4, rgba)) /* which leaves the alpha there */
        color.text = memcpy(opaque, value->text, sizeof opaque - 1);
    return toml_read_value(r, &color, value->key, &key, rgba);
}

static bool names_a_file(const char *font) {
    static const char *const endings[] = {".ttf", ".otf", ".ttc", ".otc", ".woff", ".woff2"};
    for (size_t i = 0; i < COUNT_OF(endings); i++)
        if (path_has_ending(font, endings[i])) return true;
    return strpbrk(font, "/\\");
}

/* Sets `*id` to RUTILE_NONE if the font is a family and this machine has no fonts at all. */
static rutile_status add_font(scene_reader *r, const toml_value *entry, rutile_font_desc *font, rutile_id *id) {
    const toml_value *name = toml_member(entry, "font");
    if (name) {
        font->file = NULL;
        font->family = names_a_file(name->text) ? NULL : name->text;
        if (!font->family) TRY(toml_read_path(r, name, "font", &font->file));
    }
    bool can_open = true;
    *id = RUTILE_NONE;
    rutile_status status = font->file ? RUTILE_OK : fonts_any_installed(r->scene, &can_open, r->error);
    if (status == RUTILE_OK && can_open) status = fonts_add(r->scene, font, id, r->error);
    return toml_error_at(r->error, (name ? name : entry)->place, status);
}

static rutile_status read_span(scene_reader *r, toml_value *entry, const rutile_font_desc *font,
                               rutile_span_desc *span) {
    *span = default_span;
    span->text = entry->text;
    if (entry->text) return RUTILE_OK;
    if (entry->type != IS_TABLE) return toml_fail_type(r, entry, "text", "a string, or a list of strings and tables");
    span_entry read = {default_span, *font};
    if (toml_member(entry, "font")) {
        read.font.index = 0;
        read.font.axes = NULL;
    }
    TRY(toml_read_keys(r, entry, &toml_span_keys, &read));
    *span = read.text;
    return add_font(r, entry, &read.font, &span->font);
}

static rutile_status set_text(scene_reader *r, toml_value *entry, rutile_text_desc text, rutile_font_desc font,
                              rutile_id *lettering) {
    toml_value *words = toml_member(entry, "text");
    if (!words) return FAIL_AT(r->error, entry->place, "this needs the key text, or svg");
    WARN_OF_UNUSED(r, entry, {"width", true, .why = "it is for an SVG"});
    size_t count = words->text ? 1 : count_of_one_or_more(words);
    rutile_span_desc *spans = arena_allocate(&r->memory, count, sizeof *spans);
    if (!spans) return FAIL_MEMORY(r->error);
    TRY(add_font(r, entry, &font, &text.font));
    for (size_t i = 0; i < count; i++) TRY(read_span(r, words->text ? words : one_or_more(words, i), &font, &spans[i]));
    bool has_lines = false;
    for (size_t i = 0; i < count; i++) has_lines |= spans[i].text && strpbrk(spans[i].text, "\n\r");
    WARN_OF_UNUSED(r, entry, {"align|line_height", !has_lines, .why = "the text has only one line"});
    bool lacks_font = text.font == RUTILE_NONE;
    for (size_t i = 0; i < count && !words->text; i++)
        lacks_font |= one_or_more(words, i)->type == IS_TABLE && spans[i].font == RUTILE_NONE;
    if (lacks_font) {
        warnings_add(&r->scene->warnings, "this machine has no fonts, so text is left out; install a font, or name a "
                                          "font file with the key `font`");
        return fonts_add_glyphs(r->scene, NULL, 0, lettering, r->error);
    }
    text.spans = spans;
    text.span_count = (uint32_t)count;
    return toml_error_at(r->error, entry->place, fonts_add_text(r->scene, &text, lettering, r->error));
}

static rutile_status read_svg(scene_reader *r, const toml_value *entry, rutile_text_desc style, rutile_svg_desc svg,
                              rutile_id *lettering) {
    const toml_value *name = toml_member(entry, "svg");
    TRY(toml_read_path(r, name, "svg", &svg.file));
    WARN_OF_UNUSED(r, entry,
                   {"font|font_index|weight|italic|axes|align|line_height|letter_spacing|direction|features|language",
                    true, .why = "it is for text, not for an SVG"});
    if (toml_member(entry, "size")) svg.height = style.size;
    if (toml_member(entry, "color")) {
        svg.stencil = true;
        memcpy(svg.color, style.color, sizeof svg.color);
    }
    TRY(toml_error_at(r->error, name->place, svg_add_lettering(r->scene, &svg, lettering, r->error)));
    return toml_note_file(r, svg.file);
}

rutile_status toml_make_lettering(scene_reader *r, toml_value *entry, rutile_text_desc text, rutile_font_desc font,
                                  rutile_svg_desc svg, rutile_id *lettering) {
    rutile_id *known;
    TRY(toml_memoized_id(r, MEMO_LETTERING, &entry, sizeof entry, &known));
    if (*known == RUTILE_NONE)
        TRY(toml_member(entry, "svg") ? read_svg(r, entry, text, svg, known) : set_text(r, entry, text, font, known));
    *lettering = *known;
    return RUTILE_OK;
}
