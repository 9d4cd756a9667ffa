/* The fonts that the tests use, and text in them. */
#ifndef TESTS_TEXT_FONTS_H
#define TESTS_TEXT_FONTS_H

#include "scene_files/opening.h"
#include "support/scenes.h"

#include <unistd.h>

#define SANS_FILE "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf"
#define SERIF_FILE "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf"
#define VARIABLE_FILE "/usr/share/fonts/truetype/inter-vf/Inter.var.ttf"
#define CFF_FILE SHARED_FOLDER "/assets/font/EBGaramond12-Regular.otf"

static inline void start_scene(void) {
    destroy_the_last_scene();
    scene = new_scene();
}

static inline rutile_font_desc font_file(const char *path) {
    rutile_font_desc font = rutile_font_defaults();
    font.file = path;
    return font;
}

static inline rutile_font_desc font_family(const char *family, float weight) {
    rutile_font_desc font = rutile_font_defaults();
    font.family = family;
    font.weight = weight;
    return font;
}

static inline rutile_id add_font(rutile_font_desc font) {
    rutile_id id;
    assert_ok(rutile_scene_add_font(scene, &font, &id, &test_error));
    return id;
}

/* Returns a text whose em size is 1. */
static inline rutile_text_desc text_in(rutile_font_desc font, const char *words) {
    rutile_text_desc text = rutile_text_defaults();
    text.font = add_font(font);
    text.text = words;
    text.size = 1;
    return text;
}

static inline rutile_id add_text(rutile_text_desc text) {
    rutile_id id;
    assert_ok(rutile_scene_add_text(scene, &text, &id, &test_error));
    return id;
}

#endif
