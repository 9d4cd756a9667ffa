/* One face of a font file at one setting of its variation axes. FreeType gives its outlines, and HarfBuzz shapes text
 * with it. */
#ifndef FORMATS_FONT_FONT_H
#define FORMATS_FONT_FONT_H

#include "base/error.h"
#include "base/file_cache.h"

#include <fontconfig/fontconfig.h>
#include <freetype/freetype.h>
#include <hb.h>

#define HARFBUZZ_UNITS_PER_EM 65536

typedef struct font_face {
    char *request; /* cache key: the description that it was opened with */
    uint32_t number;
    byte_span file;
    FT_Face outlines;
    hb_font_t *hb_font;
    float weight; /* as requested, like `italic`; the face may differ */
    bool italic;
    FcFontSet *fallbacks; /* installed fonts, best match first; NULL until a fallback is needed */
} font_face;

/* Vertical metrics, in ems. */
typedef struct font_metrics {
    double ascent, descent, cap_height; /* ascent and descent each include half of the line gap */
} font_metrics;

/* Opens `desc->file`, whose bytes stay in `files`. The caller closes the font, also after a failure. */
rutile_status font_open(FT_Library freetype, file_cache *files, const rutile_font_desc *desc, font_face *font,
                        rutile_error *error);
void font_close(font_face *font);

const char *font_name(const font_face *font);
font_metrics font_measure(const font_face *font);
bool font_has(const font_face *font, uint32_t character);
bool font_is_slanted(const font_face *font);
float font_weight(const font_face *font);

/* Iterates over a comma-separated list. `*item` starts as the list and `last_length` as 0. Advances `*item` to the next
 * item and returns its length, or 0 at the end. */
int next_list_item(const char **item, int last_length);

#endif
