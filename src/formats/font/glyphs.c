/* Adds glyphs that the caller has already positioned, without shaping. */
#include "formats/font/library.h"
#include "formats/font/outlines.h"
#include "scene/descs.h"

#include <string.h>

enum { LAST_CHARACTER = 0x10ffff };

static rutile_status find_character(rutile_scene *scene, uint32_t character, font_face **font, uint32_t *index,
                                    rutile_error *error) {
    if (character > LAST_CHARACTER) return FAIL(error, RUTILE_BAD_ARGUMENT, "U+%X is beyond Unicode", character);
    if (!font_has(*font, character)) TRY(library_find_fallback(scene, &character, 1, font, error));
    if (hb_font_get_nominal_glyph((*font)->hb_font, character, index)) return RUTILE_OK;
    library_warn_of_missing(scene, *font, character);
    *index = 0;
    return RUTILE_OK;
}

static rutile_status add_glyph(rutile_scene *scene, const rutile_glyph_desc *given, lettering_builder *builder,
                               font_face **default_face, rutile_error *error) {
    COMPLETE_DESC(glyph, given, desc);
    font_face *font = *default_face;
    if (!font || desc.font != RUTILE_NONE) TRY(library_font(scene, desc.font, &font, error));
    if (desc.font == RUTILE_NONE) *default_face = font;
    if (desc.character != 0) TRY(find_character(scene, desc.character, &font, &desc.index, error));
    placed_glyph glyph = {.position = {desc.position[0], desc.position[1]}, .size = desc.size, .turn = desc.turn};
    memcpy(glyph.color, desc.color, sizeof glyph.color);
    memcpy(glyph.clip, desc.clip, sizeof glyph.clip);
    return builder_add_glyph(builder, font, desc.index, glyph, error);
}

rutile_status fonts_add_glyphs(rutile_scene *scene, const rutile_glyph_desc *glyphs, uint32_t count, rutile_id *id,
                               rutile_error *error) {
    if (!glyphs && count > 0) return FAIL(error, RUTILE_BAD_ARGUMENT, "glyphs is NULL, but count is %u", count);
    lettering_builder builder = {0};
    font_face *default_face = NULL;
    rutile_status status = RUTILE_OK;
    for (uint32_t i = 0; i < count && status == RUTILE_OK; i++)
        status = add_glyph(scene, desc_in_array(glyphs, i), &builder, &default_face, error);
    return builder_finish(&builder, status, scene, id, error);
}
