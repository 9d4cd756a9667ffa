/* Text layout: turns itemized text into positioned glyphs. FriBidi reorders each line (Unicode's bidirectional
 * algorithm), and HarfBuzz shapes each run of one font, size, script and direction. */
#include "base/arena.h"
#include "formats/font/itemize.h"
#include "formats/font/outlines.h"
#include "scene/checks.h"

#include <fribidi.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct typesetter {
    const rutile_text_desc *text;
    itemized_text itemized;
    ARRAY(hb_feature_t) features;
    hb_buffer_t *run;
    lettering_builder builder;
    double pen, baseline;
    double gap;        /* letter spacing to add before the next cluster */
    double width, top; /* the widest line so far, and the first line's cap height */
    double last_descent;
    rutile_error *error;
} typesetter;

/* One line of text. `length` excludes its '\n'. */
typedef struct text_line {
    const uint32_t *characters;
    const character_style *styles;
    int length;
    FriBidiLevel *levels;   /* bidi embedding levels; odd means right to left */
    FriBidiStrIndex *order; /* character indices in visual order, left to right */
} text_line;

static rutile_status read_features(typesetter *t, const char *item) {
    for (int length = 0; (length = next_list_item(&item, length));) {
        hb_feature_t feature;
        if (!hb_feature_from_string(item, length, &feature))
            return FAIL(t->error, RUTILE_BAD_ARGUMENT,
                        "features has \"%.*s\", but each must be like smcp, -liga or salt=2", MIN(length, 80), item);
        if (!ARRAY_PUSH(t->features, feature)) return FAIL_MEMORY(t->error);
    }
    return RUTILE_OK;
}

/* True for scripts whose letters join, so that letter spacing would break them apart. */
static bool is_cursive_script(hb_script_t script) {
    return script == HB_SCRIPT_ARABIC || script == HB_SCRIPT_SYRIAC || script == HB_SCRIPT_NKO ||
           script == HB_SCRIPT_MONGOLIAN || script == HB_SCRIPT_MANDAIC;
}

static rutile_status shape_run(typesetter *t, const text_line *line, int first, int count) {
    const character_style *style = &line->styles[first];
    hb_buffer_clear_contents(t->run);
    hb_buffer_add_codepoints(t->run, line->characters, line->length, (unsigned)first, count);
    hb_buffer_set_direction(t->run, FRIBIDI_LEVEL_IS_RTL(line->levels[first]) ? HB_DIRECTION_RTL : HB_DIRECTION_LTR);
    hb_buffer_set_script(t->run, style->script);
    hb_buffer_set_language(t->run, hb_language_from_string(t->text->language, -1));
    hb_shape(style->font->hb_font, t->run, t->features.items, (unsigned)t->features.count);
    if (!hb_buffer_allocation_successful(t->run)) return FAIL_MEMORY(t->error);
    unsigned glyphs;
    const hb_glyph_info_t *infos = hb_buffer_get_glyph_infos(t->run, &glyphs);
    const hb_glyph_position_t *places = hb_buffer_get_glyph_positions(t->run, NULL);
    double unit = (double)style->size / HARFBUZZ_UNITS_PER_EM;
    for (unsigned i = 0; i < glyphs; i++) {
        if (i == 0 || infos[i].cluster != infos[i - 1].cluster) {
            t->pen += t->gap;
            t->gap = 0;
        }
        placed_glyph glyph = {
            .position = {(float)(t->pen + places[i].x_offset * unit), (float)(t->baseline + places[i].y_offset * unit)},
            .size = style->size,
            .clip = {-INFINITY, -INFINITY, INFINITY, INFINITY}};
        memcpy(glyph.color, line->styles[infos[i].cluster].color, sizeof glyph.color);
        TRY(builder_add_glyph(&t->builder, style->font, infos[i].codepoint, glyph, t->error));
        t->pen += places[i].x_advance * unit;
        if (places[i].x_advance != 0 && !is_cursive_script(style->script))
            t->gap = t->text->letter_spacing * style->size;
    }
    return RUTILE_OK;
}

/* A change of colour does not end a run, so kerning and joins go across it. */
static bool are_one_run(const text_line *line, int a, int b) {
    const character_style *first = &line->styles[a], *second = &line->styles[b];
    return abs(a - b) == 1 && line->levels[a] == line->levels[b] && first->font == second->font &&
           first->size == second->size && first->script == second->script;
}

static bool bidi_reorder_line(arena *memory, rutile_direction direction, text_line *line) {
    size_t length = (size_t)line->length;
    FriBidiCharType *types = arena_allocate(memory, length, sizeof *types);
    FriBidiBracketType *brackets = arena_allocate(memory, length, sizeof *brackets);
    line->levels = arena_allocate(memory, length, sizeof *line->levels);
    line->order = arena_allocate(memory, length, sizeof *line->order);
    if (!types || !brackets || !line->levels || !line->order) return false;
    for (int i = 0; i < line->length; i++) line->order[i] = i;
    FriBidiParType base = (const FriBidiParType[]){FRIBIDI_PAR_ON, FRIBIDI_PAR_LTR, FRIBIDI_PAR_RTL}[direction];
    fribidi_get_bidi_types(line->characters, line->length, types);
    fribidi_get_bracket_types(line->characters, line->length, types, brackets);
    return fribidi_get_par_embedding_levels_ex(types, brackets, line->length, &base, line->levels) &&
           fribidi_reorder_line(0, types, line->length, 0, base, line->levels, NULL, line->order);
}

static rutile_status shape_runs(typesetter *t, text_line *line) {
    arena memory = {0};
    rutile_status status = bidi_reorder_line(&memory, t->text->direction, line) ? RUTILE_OK : FAIL_MEMORY(t->error);
    for (int start = 0, end; status == RUTILE_OK && start < line->length; start = end) {
        for (end = start + 1; end < line->length && are_one_run(line, line->order[end - 1], line->order[end]);) end++;
        status = shape_run(t, line, MIN(line->order[start], line->order[end - 1]), end - start);
    }
    arena_free(&memory);
    return status;
}

/* Returns a line's metrics in the text's units, from the requested fonts and not the fallbacks. An empty line uses the
 * style of its '\n'. */
static font_metrics measure_line(const text_line *line, double line_height) {
    font_metrics most = {-INFINITY, -INFINITY, -INFINITY};
    for (const character_style *style = line->styles; style < line->styles + MAX(line->length, 1); style++) {
        if (style > line->styles && style->requested == style[-1].requested && style->size == style[-1].size) continue;
        font_metrics own = font_measure(style->requested);
        double leading = line_height > 0 ? 0.5 * (line_height - own.ascent - own.descent) : 0;
        most.ascent = MAX(most.ascent, (own.ascent + leading) * style->size);
        most.descent = MAX(most.descent, (own.descent + leading) * style->size);
        most.cap_height = MAX(most.cap_height, own.cap_height * style->size);
    }
    return most;
}

static void move_glyphs(typesetter *t, size_t first, double x, double y) {
    for (size_t i = first; i < t->builder.lettering.glyphs.count; i++) {
        t->builder.lettering.glyphs.items[i].position[0] += (float)x;
        t->builder.lettering.glyphs.items[i].position[1] += (float)y;
    }
}

/* The fraction of a line's width that lies left of the alignment point. */
static double alignment_fraction(rutile_align align) { return (const double[]){0.5, 0, 1}[align]; }

static rutile_status layout_line(typesetter *t, size_t start, size_t end) {
    text_line line = {.characters = t->itemized.characters.items + start,
                      .styles = t->itemized.styles.items + start,
                      .length = (int)(end - start)};
    font_metrics metrics = measure_line(&line, t->text->line_height);
    if (start == 0)
        t->top = metrics.cap_height;
    else
        t->baseline -= t->last_descent + metrics.ascent;
    t->last_descent = metrics.descent;
    t->pen = t->gap = 0;
    size_t first_glyph = t->builder.lettering.glyphs.count;
    if (line.length > 0) TRY(shape_runs(t, &line));
    move_glyphs(t, first_glyph, -alignment_fraction(t->text->align) * t->pen, 0);
    t->width = MAX(t->width, t->pen);
    return RUTILE_OK;
}

static rutile_status check_text(const rutile_text_desc *text, rutile_error *error) {
    if (!text->spans && text->span_count > 0)
        return FAIL(error, RUTILE_BAD_ARGUMENT, "spans is NULL, but span_count is %u", text->span_count);
    TRY(check_range("align", (float)text->align, RUTILE_ALIGN_CENTER, RUTILE_ALIGN_RIGHT, error));
    TRY(check_range("direction", (float)text->direction, RUTILE_DIRECTION_AUTO, RUTILE_DIRECTION_RTL, error));
    const field_range fields[] = {FIELD(text, line_height, 0, MAX_SPACING_EMS),
                                  FIELD(text, letter_spacing, -MAX_SPACING_EMS, MAX_SPACING_EMS)};
    return check_fields(fields, COUNT_OF(fields), error);
}

static rutile_status layout_text(typesetter *t, rutile_scene *scene) {
    TRY(check_text(t->text, t->error));
    if (t->text->letter_spacing != 0) TRY(read_features(t, "-liga, -clig"));
    TRY(read_features(t, t->text->features));
    TRY(itemize_text(scene, t->text, &t->itemized, t->error));
    for (size_t start = 0, end = 0; end < t->itemized.characters.count; end++) {
        if (t->itemized.characters.items[end] != '\n') continue;
        TRY(layout_line(t, start, end));
        start = end + 1;
    }
    move_glyphs(t, 0, (alignment_fraction(t->text->align) - 0.5) * t->width, -0.5 * (t->top + t->baseline));
    return RUTILE_OK;
}

rutile_status fonts_add_text(rutile_scene *scene, const rutile_text_desc *desc, rutile_id *id, rutile_error *error) {
    typesetter t = {.text = desc, .run = hb_buffer_create(), .error = error};
    rutile_status status = layout_text(&t, scene);
    hb_buffer_destroy(t.run);
    free(t.features.items);
    itemized_text_free(&t.itemized);
    return builder_finish(&t.builder, status, scene, id, error);
}
