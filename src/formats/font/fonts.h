/* Adds fonts and text to a scene, for the C API and the scene file reader. */
#ifndef FORMATS_FONT_FONTS_H
#define FORMATS_FONT_FONTS_H

#include "scene/scene.h"

rutile_status fonts_add(rutile_scene *scene, const rutile_font_desc *desc, rutile_id *id, rutile_error *error);
void fonts_destroy(font_library *library);

/* Whether this machine has any installed font that Rutile can draw. */
rutile_status fonts_any_installed(rutile_scene *scene, bool *any, rutile_error *error);

/* The arrays of spans and glyphs may hold the smaller structs of an older release. */
rutile_status fonts_add_text(rutile_scene *scene, const rutile_text_desc *desc, rutile_id *id, rutile_error *error);
rutile_status fonts_add_glyphs(rutile_scene *scene, const rutile_glyph_desc *glyphs, uint32_t count, rutile_id *id,
                               rutile_error *error);

#endif
