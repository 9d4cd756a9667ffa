/* Decodes text spans, resolves each character's script, and chooses fallback fonts. */
#include "formats/font/itemize.h"

#include "scene/checks.h"
#include "scene/descs.h"

#include <stdlib.h>
#include <string.h>

#define NOT_UTF8 0xffffffffu
enum { MAX_MARKS = 100 }; /* combining marks per base character; shaping time grows with the square */

static hb_unicode_general_category_t category_of(uint32_t character) {
    return hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
}

/* ---- Characters ---- */

static uint32_t normalize_whitespace(uint32_t character) {
    bool ends_line =
        (character >= '\n' && character <= '\r') || character == 0x85 || character == 0x2028 || character == 0x2029;
    return ends_line ? '\n' : character == '\t' ? ' ' : character;
}

static rutile_status add_character(itemized_text *itemized, uint32_t character, character_style style,
                                   rutile_error *error) {
    bool is_added = ARRAY_PUSH(itemized->characters, character) && ARRAY_PUSH(itemized->styles, style);
    return is_added ? RUTILE_OK : FAIL_MEMORY(error);
}

static rutile_status add_decoded(itemized_text *itemized, hb_buffer_t *decoded, character_style style,
                                 rutile_error *error) {
    unsigned count;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(decoded, &count);
    if (!hb_buffer_allocation_successful(decoded)) return FAIL_MEMORY(error);
    for (unsigned i = 0; i < count; i++) {
        uint32_t character = infos[i].codepoint;
        if (character == NOT_UTF8)
            return FAIL(error, RUTILE_BAD_ARGUMENT, "the text is not UTF-8 at byte %u", infos[i].cluster);
        if (itemized->characters.count == RUTILE_MAX_CHARACTERS)
            return FAIL(error, RUTILE_BAD_ARGUMENT, "a text has at most %u characters", RUTILE_MAX_CHARACTERS);
        if (character != '\n' || i == 0 || infos[i - 1].codepoint != '\r')
            TRY(add_character(itemized, normalize_whitespace(character), style, error));
    }
    return RUTILE_OK;
}

static rutile_status add_span(rutile_scene *scene, const rutile_text_desc *text, const rutile_span_desc *given,
                              itemized_text *itemized, rutile_error *error) {
    COMPLETE_DESC(span, given, span);
    character_style style = {.size = span.size != 0 ? span.size : text->size};
    for (int i = 0; i < 4; i++) style.color[i] = span.color[i] < 0 ? text->color[i] : span.color[i];
    const field_range fields[] = {FIELD(&style, size, MIN_LENGTH, MAX_LENGTH), FIELD(&style, color, 0, 1)};
    TRY(check_fields(fields, COUNT_OF(fields), error));
    if (!span.text) return RUTILE_OK;
    TRY(library_font(scene, span.font != RUTILE_NONE ? span.font : text->font, &style.requested, error));
    hb_buffer_t *decoded = hb_buffer_create();
    hb_buffer_set_replacement_codepoint(decoded, NOT_UTF8);
    hb_buffer_add_utf8(decoded, span.text, (int)strnlen(span.text, 4 * (RUTILE_MAX_CHARACTERS + 1)), 0, -1);
    rutile_status status = add_decoded(itemized, decoded, style, error);
    hb_buffer_destroy(decoded);
    return status;
}

/* ---- Scripts ---- */

/* Digits, marks and punctuation take the script of what comes before them, or else of what comes after. */
static void find_scripts(itemized_text *itemized) {
    hb_script_t current = HB_SCRIPT_COMMON;
    for (size_t i = 0, line = 0; i < itemized->characters.count; i++) {
        hb_script_t own = hb_unicode_script(hb_unicode_funcs_get_default(), itemized->characters.items[i]);
        if (own != HB_SCRIPT_COMMON && own != HB_SCRIPT_INHERITED && own != HB_SCRIPT_UNKNOWN) {
            for (size_t k = line; current == HB_SCRIPT_COMMON && k < i; k++) itemized->styles.items[k].script = own;
            current = own;
        }
        itemized->styles.items[i].script = current;
        if (itemized->characters.items[i] != '\n') continue;
        current = HB_SCRIPT_COMMON;
        line = i + 1;
    }
}

/* ---- Fonts ---- */

static bool is_variation_selector(uint32_t c) { return (c >= 0xfe00 && c <= 0xfe0f) || (c >= 0xe0100 && c <= 0xe01ef); }

/* HarfBuzz synthesises the spaces that a font lacks, and hides format characters and variation selectors. */
static bool needs_glyph(uint32_t character) {
    hb_unicode_general_category_t category = category_of(character);
    return category != HB_UNICODE_GENERAL_CATEGORY_FORMAT && category != HB_UNICODE_GENERAL_CATEGORY_SPACE_SEPARATOR &&
           character != '\n' && !is_variation_selector(character);
}

static bool extends_cluster(uint32_t character) {
    hb_unicode_general_category_t category = category_of(character);
    return category == HB_UNICODE_GENERAL_CATEGORY_FORMAT || category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK ||
           category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK;
}

/* A base character with its combining marks. All of them must come from one font. */
typedef struct grapheme_cluster {
    size_t end, count;
    uint32_t needed[1 + MAX_MARKS]; /* the characters that need glyphs, precomposed where possible */
} grapheme_cluster;

static grapheme_cluster cluster_at(const itemized_text *itemized, size_t first) {
    const uint32_t *characters = itemized->characters.items;
    grapheme_cluster cluster = {.end = first};
    do {
        uint32_t character = characters[cluster.end++], both;
        if (!needs_glyph(character) || cluster.count == COUNT_OF(cluster.needed)) continue;
        if (cluster.count == 1 && hb_unicode_compose(hb_unicode_funcs_get_default(), *cluster.needed, character, &both))
            cluster.needed[0] = both;
        else
            cluster.needed[cluster.count++] = character;
    } while (characters[first] != '\n' && extends_cluster(characters[cluster.end]));
    return cluster;
}

/* True if the font has the character, or the parts that HarfBuzz would decompose it into. */
static bool can_show(const font_face *font, uint32_t character) {
    uint32_t base, mark;
    return font_has(font, character) ||
           (hb_unicode_decompose(hb_unicode_funcs_get_default(), character, &base, &mark) && can_show(font, base) &&
            (mark == 0 || font_has(font, mark)));
}

static rutile_status choose_font(rutile_scene *scene, const grapheme_cluster *cluster, font_face **font,
                                 rutile_error *error) {
    size_t shown = 0;
    while (shown < cluster->count && can_show(*font, cluster->needed[shown])) shown++;
    if (shown == cluster->count) return RUTILE_OK;
    TRY(library_find_fallback(scene, cluster->needed, cluster->count, font, error));
    return can_show(*font, cluster->needed[0]) ? RUTILE_OK
                                               : library_find_fallback(scene, cluster->needed, 1, font, error);
}

static rutile_status choose_fonts(rutile_scene *scene, itemized_text *itemized, rutile_error *error) {
    for (size_t i = 0; i < itemized->characters.count;) {
        grapheme_cluster cluster = cluster_at(itemized, i);
        if (cluster.end - i > 1 + MAX_MARKS)
            return FAIL(error, RUTILE_BAD_ARGUMENT, "character %zu of the text has more than %d marks", i, MAX_MARKS);
        font_face *font = itemized->styles.items[i].requested;
        TRY(choose_font(scene, &cluster, &font, error));
        for (size_t k = 0; k < cluster.count; k++)
            if (!can_show(font, cluster.needed[k]))
                library_warn_of_missing(scene, itemized->styles.items[i].requested, cluster.needed[k]);
        while (i < cluster.end) itemized->styles.items[i++].font = font;
    }
    return RUTILE_OK;
}

rutile_status itemize_text(rutile_scene *scene, const rutile_text_desc *text, itemized_text *itemized,
                           rutile_error *error) {
    rutile_span_desc own = default_span;
    own.text = text->text;
    TRY(add_span(scene, text, &own, itemized, error));
    for (uint32_t i = 0; i < text->span_count; i++)
        TRY(add_span(scene, text, desc_in_array(text->spans, i), itemized, error));
    size_t count = itemized->characters.count;
    if (count > 0 && itemized->characters.items[count - 1] != '\n')
        TRY(add_character(itemized, '\n', itemized->styles.items[count - 1], error));
    find_scripts(itemized);
    return choose_fonts(scene, itemized, error);
}

void itemized_text_free(itemized_text *itemized) {
    free(itemized->characters.items);
    free(itemized->styles.items);
}
