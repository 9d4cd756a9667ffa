/* One face of a font file, at one setting of its axes: FreeType's for outlines, and HarfBuzz's for shaping. */
#ifndef FORMATS_FONT_FONT_H
#define FORMATS_FONT_FONT_H

#include "base/error.h"
#include "base/file_cache.h"

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <hb.h>

/* HarfBuzz's units in an em. */
#define HARFBUZZ_UNITS_PER_EM 65536

typedef struct font_face {
    char *request; /* what it was opened for, to know it again */
    uint32_t number;
    byte_span file;
    FT_Face outlines;
    hb_font_t *hb_font;
    float weight; /* as asked for, like `italic` */
    bool italic;
    FcFontSet *fallbacks; /* installed fonts, the most alike first; NULL until one is needed */
} font_face;

/* In ems. */
typedef struct font_metrics {
    double ascent, descent, cap_height; /* the first two share the gap between lines */
} font_metrics;

/* From desc->file, whose bytes stay in `files`. The caller closes it, also after a failure. */
rutile_status font_open(FT_Library freetype, file_cache *files, const rutile_font_desc *desc, font_face *font,
                        rutile_error *error);
void font_close(font_face *font);

const char *font_name(const font_face *font);
font_metrics font_measure(const font_face *font);
bool font_has(const font_face *font, uint32_t character);
bool font_is_slanted(const font_face *font);
float font_weight(const font_face *font);

/* Steps through a list with commas. Gives the length of the item at `*item`, which starts as the list; 0 at its end. */
int next_list_item(const char **item, int last_length);

#endif
