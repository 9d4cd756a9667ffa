/* The numbers, lengths, transforms and colours in SVG's attributes and properties. */
#ifndef FORMATS_SVG_VALUES_H
#define FORMATS_SVG_VALUES_H

#include "formats/svg/plane.h"
#include "formats/svg/reader.h"

#define SVG_SPACES " \t\n\r\f"

/* Red, green and blue in sRGB's encoding, in which SVG blends them, and straight alpha. */
typedef double svg_color __attribute__((ext_vector_type(4), aligned(16))); /* as malloc aligns */

static inline bool have_same_rgb(svg_color a, svg_color b) { return a.x == b.x && a.y == b.y && a.z == b.z; }

static inline const char *svg_after_spaces(const char *text) { return text + strspn(text, SVG_SPACES); }

/* Skips spaces and at most one comma. */
const char *svg_after_separator(const char *text);

/* The svg_take functions read the next value of a list and the separator after it. They return false, and leave `*text`
 * and the value alone, if there is none. */
bool svg_take_number(const char **text, double *number);

/* In user units. `whole` is what 100% means. */
bool svg_take_length(const char **text, double whole, double *length);

bool svg_take_degrees(const char **text, double *degrees);

/* `fallback` if the text is NULL, or with a warning if it is no length. */
double svg_length(svg_reader *r, const char *text, double whole, double fallback);

/* The identity if the text is NULL, or with a warning if it is no list of transforms. */
transform2 svg_transform(svg_reader *r, const char *text);

/* Any colour but `currentColor`. */
bool svg_parse_color(const char *text, svg_color *color);

/* A colour that may be `currentColor`, times an opacity. Either text may be NULL. */
svg_color svg_color_in_style(svg_reader *r, const svg_style *style, const char *color, const char *opacity);

/* From 0 to 1, and 1 if the text is NULL. */
double svg_opacity(svg_reader *r, const char *text);

#endif
