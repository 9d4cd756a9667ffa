/* A text as characters, each with the font, the size, the colour and the script that it is set in. */
#ifndef FORMATS_FONT_ITEMIZE_H
#define FORMATS_FONT_ITEMIZE_H

#include "formats/font/library.h"

typedef struct character_style {
    font_face *requested, *font; /* the second may stand in for the first */
    float size, color[4];
    hb_script_t script;
} character_style;

/* As many of each. Every line ends in '\n'. */
typedef struct itemized_text {
    ARRAY(uint32_t) characters;
    ARRAY(character_style) styles;
} itemized_text;

/* The caller frees `itemized`, which starts zeroed, also after a failure. */
rutile_status itemize_text(rutile_scene *scene, const rutile_text_desc *text, itemized_text *itemized,
                           rutile_error *error);
void itemized_text_free(itemized_text *itemized);

#endif
