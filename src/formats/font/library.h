/* A scene's open fonts, and the search for installed fonts through Fontconfig. */
#ifndef FORMATS_FONT_LIBRARY_H
#define FORMATS_FONT_LIBRARY_H

#include "formats/font/font.h"
#include "formats/font/fonts.h"

/* Looks up a font by id. RUTILE_NONE gives the default font. */
rutile_status library_font(rutile_scene *scene, rutile_id id, font_face **font, rutile_error *error);

/* Replaces `*font` by the most similar installed font that has all these characters, if there is one. */
rutile_status library_find_fallback(rutile_scene *scene, const uint32_t *characters, size_t count, font_face **font,
                                    rutile_error *error);

void library_warn_of_missing(rutile_scene *scene, const font_face *font, uint32_t character);

#endif
