/* Itemizes text before shaping: decodes it into Unicode characters, and gives each its font, size, colour and
 * script. */
#ifndef FORMATS_FONT_ITEMIZE_H
#define FORMATS_FONT_ITEMIZE_H

#include "formats/font/library.h"

typedef struct character_style {
    font_face *requested, *font; /* `font` is `requested`, or a fallback that has the character */
    float size, color[4];
    hb_script_t script;
} character_style;

/* One style for each character. Every line ends in '\n'. */
typedef struct itemized_text {
    ARRAY(uint32_t) characters;
    ARRAY(character_style) styles;
} itemized_text;

/* `itemized` must start zeroed. The caller frees it, also after a failure. */
rutile_status itemize_text(rutile_scene *scene, const rutile_text_desc *text, itemized_text *itemized,
                           rutile_error *error);
void itemized_text_free(itemized_text *itemized);

#endif
