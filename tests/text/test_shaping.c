/* Text shaping and layout, compared with the fonts' own tables as FreeType reads them. */
#include "base/file.h"
#include "text/fonts.h"

#include <freetype/freetype.h>

static scene_lettering set(rutile_text_desc text) {
    rutile_id id = add_text(text);
    return scene->letterings.items[id];
}

static rutile_text_desc sans(const char *words) { return text_in(font_file(SANS_FILE), words); }
static float x_of(scene_lettering text, size_t glyph) { return text.glyphs.items[glyph].position[0]; }
static float y_of(scene_lettering text, size_t glyph) { return text.glyphs.items[glyph].position[1]; }
static float step(scene_lettering text) { return x_of(text, 1) - x_of(text, 0); }

/* Returns a character's advance in ems, including its kerning with `next`. */
static double advance(uint32_t character, uint32_t next) {
    FT_Library freetype;
    FT_Face face;
    FT_Vector kerning = {0};
    assert_false(FT_Init_FreeType(&freetype));
    assert_false(FT_New_Face(freetype, SANS_FILE, 0, &face) || FT_Load_Char(face, character, FT_LOAD_NO_SCALE) ||
                 FT_Get_Kerning(face, FT_Get_Char_Index(face, character), FT_Get_Char_Index(face, next),
                                FT_KERNING_UNSCALED, &kerning));
    double ems = (double)(face->glyph->advance.x + kerning.x) / face->units_per_EM;
    FT_Done_FreeType(freetype);
    return ems;
}

static bool have_one_shape(scene_lettering a, size_t in_a, scene_lettering b, size_t in_b) {
    glyph_outline first = a.outlines.items[a.glyphs.items[in_a].outline];
    glyph_outline second = b.outlines.items[b.glyphs.items[in_b].outline];
    return first.curve_count == second.curve_count &&
           memcmp(a.curves.items + first.first_curve, b.curves.items + second.first_curve,
                  first.curve_count * sizeof(glyph_curve)) == 0;
}

/* Asserts that the text's glyphs are those of these characters, from left to right. */
#define assert_shows(text, ...) check_shows(text, (const char *const[]){__VA_ARGS__, NULL})
static void check_shows(rutile_text_desc desc, const char *const *characters) {
    scene_lettering text = set(desc);
    size_t i = 0;
    for (; characters[i]; i++) {
        assert_true(i < text.glyphs.count && (i == 0 || x_of(text, i) > x_of(text, i - 1)));
        if (!have_one_shape(text, i, set(sans(characters[i])), 0)) fail_msg("glyph %zu is not %s", i, characters[i]);
    }
    assert_int_equal(text.glyphs.count, i);
}

static void assert_same(scene_lettering a, scene_lettering b) {
    assert_int_equal(a.glyphs.count, b.glyphs.count);
    for (size_t i = 0; i < a.glyphs.count; i++)
        assert_true(have_one_shape(a, i, b, i) && x_of(a, i) == x_of(b, i) && y_of(a, i) == y_of(b, i));
}

TEST(pairs_are_kerned_unless_that_is_turned_off) {
    start_scene();
    rutile_text_desc text = sans("AV");
    assert_true(advance('A', 'V') < advance('A', 0) - 0.05);
    assert_near(step(set(text)), advance('A', 'V'), 1e-4);
    text.features = "smcp, -kern";
    assert_near(step(set(text)), advance('A', 0), 1e-4);
}

TEST(spacing_parts_ligatures_but_not_marks_or_joined_letters) {
    start_scene();
    assert_shows(sans("fi"), "\ufb01");
    rutile_text_desc text = sans("fi");
    text.letter_spacing = 0.25f;
    text.size = 2;
    assert_near(step(set(text)), 2 * (advance('f', 'i') + 0.25), 1e-4);
    assert_near(x_of(set(text), 0), -(advance('f', 'i') + 0.25 + advance('i', 0)), 1e-4);
    const char *const unspaced[] = {"q\u0301", "\u0628\u0628"};
    for (size_t i = 0; i < COUNT_OF(unspaced); i++) {
        text = sans(unspaced[i]);
        text.letter_spacing = 0.25f;
        assert_same(set(text), set(sans(unspaced[i])));
    }
}

TEST(runs_from_right_to_left_are_reversed_joined_and_mirrored) {
    start_scene();
    assert_shows(sans("ab \u05d0\u05d1 12 c"), "a", "b", "1", "2", "\u05d1", "\u05d0", "c");
    assert_shows(sans("\u05d0 (ab)!"), "!", "(", "a", "b", ")", "\u05d0");
    assert_shows(sans("\u0628\u0628\u0628"), "\ufe90", "\ufe92", "\ufe91");
    assert_shows(sans("\u05d0 \u0628\u0628"), "\ufe90", "\ufe91", "\u05d0");
    rutile_text_desc text = sans("ab!");
    text.direction = RUTILE_DIRECTION_RTL;
    assert_shows(text, "!", "a", "b");
}

TEST(lines_are_spaced_aligned_and_centred) {
    start_scene();
    rutile_text_desc text = sans("H\n\nHHH");
    text.line_height = 1.5f;
    for (text.align = RUTILE_ALIGN_CENTER; text.align <= RUTILE_ALIGN_RIGHT; text.align++) {
        scene_lettering lines = set(text);
        assert_near(x_of(lines, 0), x_of(lines, (const size_t[]){2, 1, 3}[text.align]), 1e-6);
        assert_near(y_of(lines, 0) - y_of(lines, 1), 3, 1e-6);
        float bounds[4];
        assert_ok(rutile_scene_get_lettering_bounds(scene, add_text(text), bounds, &test_error));
        assert_near(bounds[0], -bounds[2], 1e-3);
        assert_near(bounds[1], -bounds[3], 1e-4);
    }
    scene_lettering natural = set(sans("H\nH"));
    assert_near(y_of(natural, 0) - y_of(natural, 1), (1901 + 483) / 2048.0, 1e-4); /* from the font's hhea table */
}

TEST(text_as_people_save_it_is_set_alike) {
    start_scene();
    const char *const forms[] = {"\u00e9 a\r\nb", "\ufeff\u00e9\ta\nb\n", "e\u0301 a\rb"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) assert_same(set(sans(forms[i])), set(sans("\u00e9 a\nb")));
    assert_shows(sans("<b>&%s"), "<", "b", ">", "&", "%", "s");
    assert_int_equal(set(sans("")).glyphs.count + set(sans(" \n\n")).glyphs.count, 0);
    assert_int_equal(scene->warnings.count, 0);
}

TEST(spans_have_their_own_colour_size_and_font_and_still_kern) {
    start_scene();
    rutile_span_desc spans[] = {rutile_span_defaults(), rutile_span_defaults()};
    spans[0].text = "V";
    spans[0].color[1] = 0;
    spans[0].color[3] = 0.5f;
    spans[1].text = "x";
    spans[1].size = 3;
    spans[1].font = add_font(font_file(SERIF_FILE));
    rutile_text_desc desc = sans("A");
    desc.spans = spans;
    desc.span_count = 2;
    scene_lettering text = set(desc);
    assert_near(step(text), advance('A', 'V'), 1e-4);
    assert_memory_equal(text.glyphs.items[1].color, ((float[]){1, 0, 1, 0.5f}), 4 * sizeof(float));
    assert_memory_equal(text.glyphs.items[2].color, desc.color, sizeof desc.color);
    assert_true(text.glyphs.items[2].size == 3 && y_of(text, 2) == y_of(text, 0));
    assert_true(have_one_shape(text, 2, set(text_in(font_file(SERIF_FILE), "x")), 0));
}

static double stem_width(rutile_font_desc font) {
    box2 ink = lettering_bounds((scene_lettering[]){set(text_in(font, "I"))});
    return ink.high[0] - ink.low[0];
}

TEST(a_family_is_found_by_weight_and_slant_and_a_variable_one_at_any) {
    start_scene();
    assert_same(set(text_in(font_family("dejavu sans", 0), "Ag")), set(sans("Ag")));
    assert_true(stem_width(font_family("DejaVu Sans", 700)) > 1.5 * stem_width(font_file(SANS_FILE)));
    double last_stem = 0, last_step = 0;
    for (int weight = 150; weight < 900; weight += 170) {
        rutile_font_desc by_family = font_family("Inter", (float)weight), by_axis = font_file(VARIABLE_FILE);
        char axes[20];
        snprintf(axes, sizeof axes, "wght=%d", weight);
        by_axis.axes = axes;
        double stem = stem_width(by_family), advanced = step(set(text_in(by_axis, "II")));
        assert_near(stem, stem_width(by_axis), 1e-3);
        assert_true(stem > last_stem && advanced > last_step);
        last_stem = stem;
        last_step = advanced;
    }
    rutile_font_desc italic = font_family("Inter", 0);
    italic.italic = true;
    assert_true(stem_width(italic) > stem_width(font_family("Inter", 0)) + 0.1);
    assert_int_equal(scene->warnings.count, 0);
    italic = font_file(SANS_FILE);
    italic.italic = true;
    italic.weight = 900;
    add_font(italic);
    assert_true(has_warning("DejaVu Sans has no italic") && has_warning("no weight 900"));
}

static void put_u32(uint8_t *bytes, uint32_t value) { memcpy(bytes, &(uint32_t){__builtin_bswap32(value)}, 4); }

static const char *save_collection(void) {
    static uint8_t whole[4 << 20] = "ttcf\0\1\0\0\0\0\0\2";
    uint32_t size = 20;
    for (int i = 0; i < 2; i++) {
        byte_span file;
        assert_ok(file_read(i == 0 ? SANS_FILE : SERIF_FILE, &file, &test_error));
        uint8_t *font = memcpy(whole + size, file.bytes, file.size);
        put_u32(whole + 12 + 4 * i, size);
        for (uint8_t *offset = font + 20; offset < font + 20 + 16 * font[5]; offset += 16)
            put_u32(offset, size + (offset[1] << 16 | offset[2] << 8 | offset[3]));
        size += (file.size + 3) & ~3u;
        file_free(&file);
    }
    return scratch_write("both.ttc", whole, size);
}

TEST(a_collection_is_read_by_index) {
    start_scene();
    rutile_font_desc font = font_file(save_collection());
    font.index = 1;
    assert_same(set(text_in(font, "AVg")), set(text_in(font_file(SERIF_FILE), "AVg")));
    font.index = 2;
    assert_fails(rutile_scene_add_font(scene, &font, NULL, &test_error), RUTILE_BAD_FILE, "the file holds 2");
}

TEST(a_character_comes_from_another_font_or_is_named) {
    start_scene();
    scene_lettering text = set(text_in(font_file(SERIF_FILE), "a\u05d0\U0010fff0"));
    assert_true(have_one_shape(text, 0, set(text_in(font_file(SERIF_FILE), "a")), 0));
    assert_int_equal(text.glyphs.count, 3);
    assert_true(text.outlines.count == 3 && scene->warnings.count == 1 && has_warning("U+10FFF0"));
}

TEST(glyphs_stand_where_the_caller_puts_them) {
    start_scene();
    rutile_glyph_desc glyphs[] = {rutile_glyph_defaults(), rutile_glyph_defaults()};
    glyphs[0].font = glyphs[1].font = add_font(font_file(SANS_FILE));
    glyphs[0].character = 'H';
    glyphs[1].index = 43;
    glyphs[1].size = 2;
    glyphs[1].turn = 90;
    glyphs[1].position[1] = 5;
    glyphs[1].clip[3] = 6;
    rutile_id id;
    float bounds[4];
    assert_ok(rutile_scene_add_glyphs(scene, glyphs, 2, &id, &test_error));
    assert_ok(rutile_scene_get_lettering_bounds(scene, id, bounds, &test_error));
    assert_int_equal(scene->letterings.items[id].outlines.count, 1);
    assert_near(bounds[0], -2 * 1493 / 2048.0, 1e-5);
    assert_true(bounds[1] == 0 && bounds[3] == 6);
    glyphs[1].index = 70000;
    assert_fails(rutile_scene_add_glyphs(scene, glyphs, 2, &id, &test_error), RUTILE_BAD_ARGUMENT, "no glyph 70000");
}

static rutile_status try_font(rutile_font_desc font) { return rutile_scene_add_font(scene, &font, NULL, &test_error); }
static rutile_status try_text(rutile_text_desc text) { return rutile_scene_add_text(scene, &text, NULL, &test_error); }

TEST(what_cannot_be_set_is_named) {
    start_scene();
    assert_fails(try_font(font_family("DejaVu Sanz", 0)), RUTILE_BAD_FILE,
                 "\"DejaVu Sanz\" is not installed; the nearest is \"DejaVu Sans\"");
    assert_fails(try_font(font_file("absent.ttf")), RUTILE_BAD_FILE, "absent.ttf");
    assert_fails(try_font(font_file(save("words.ttf", "words"))), RUTILE_BAD_FILE, "words.ttf: this is not a font");
    assert_fails(try_font(font_file(save("empty.ttf", ""))), RUTILE_BAD_FILE, "empty.ttf");
    rutile_font_desc font = font_file(VARIABLE_FILE);
    font.axes = "wght=300, wdth=80";
    assert_fails(try_font(font), RUTILE_BAD_ARGUMENT, "no axis for \"wdth=80\"; it has wght slnt");
    const char *const not_utf8[] = {"a\xe9z", "a\xc0\xaf", "a\xed\xa0\x80", "a\xf4\x90\x80\x80", "a\xe2\x82"};
    for (size_t i = 0; i < COUNT_OF(not_utf8); i++)
        assert_fails(try_text(sans(not_utf8[i])), RUTILE_BAD_ARGUMENT, "not UTF-8 at byte 1");
    rutile_text_desc text = sans("a");
    text.features = "liga, small caps";
    assert_fails(try_text(text), RUTILE_BAD_ARGUMENT, "\"small caps\"");
    text.features = NULL;
    text.font = 99;
    assert_fails(try_text(text), RUTILE_BAD_ARGUMENT, "font");
    static char endless[RUTILE_MAX_CHARACTERS + 2];
    assert_fails(try_text(sans(memset(endless, 'a', sizeof endless - 1))), RUTILE_BAD_ARGUMENT, "at most 1000000");
    for (int i = 0; i < 101; i++) memcpy(endless + 1 + 2 * i, "\u0301", 3);
    assert_fails(try_text(sans(endless)), RUTILE_BAD_ARGUMENT, "more than 100 marks");
    assert_int_equal(scene->letterings.count, 0);
}

TEST(a_damaged_font_is_set_or_refused) {
    byte_span file;
    assert_ok(file_read(SERIF_FILE, &file, &test_error));
    random_stream random = {5};
    int shown = 0, refused = 0;
    for (int trial = 0; trial < 40; trial++) {
        uint8_t *bytes = array_copy(file.bytes, file.size, 1);
        for (int i = 0; i < 200; i++) bytes[random_bits(&random) % (i < 3 ? 300 : file.size)] = random_bits(&random);
        start_scene();
        remove(scratch_path("damaged.ttf"));
        rutile_font_desc font =
            font_file(scratch_write("damaged.ttf", bytes, trial % 4 ? file.size : random_bits(&random) % file.size));
        rutile_status status = try_font(font);
        if (status == RUTILE_OK) status = try_text(text_in(font, "AVfi"));
        assert_true(status == RUTILE_OK || status == RUTILE_BAD_FILE || status == RUTILE_BAD_ARGUMENT);
        *(status == RUTILE_OK ? &shown : &refused) += 1;
        free(bytes);
    }
    assert_true(shown > 0 && refused > 0);
    file_free(&file);
}
