/* Fonts and text. A lettering is laid-out text: glyphs on a plane, with X to the right and Y up. Content, signs and
 * overlays display letterings. */
#ifndef RUTILE_TEXT_H
#define RUTILE_TEXT_H

#include "content.h"
#include "material.h"

RUTILE_BEGIN_C

#define RUTILE_MAX_FONTS 4096u         /* in a scene, including fallback fonts */
#define RUTILE_MAX_CHARACTERS 1000000u /* in one text */

/* TrueType or OpenType. With neither a file nor a family, it is "sans-serif". */
typedef struct rutile_font_desc {
    size_t struct_size;
    const char *file;
    const char *family; /* one that is installed, or "serif", "sans-serif" or "monospace" */
    uint32_t index;     /* in a file that is a collection */
    float weight;       /* from 1 to 1000, where 400 is regular and 700 bold; 0: the font's own */
    bool italic;
    const char *axes; /* of a variable font, as in "wdth=80, opsz=12" */
} rutile_font_desc;
RUTILE_DECLARE_DEFAULTS(font)

/* The same description gives the same id. */
RUTILE_API rutile_status rutile_scene_add_font(rutile_scene *scene, const rutile_font_desc *desc, rutile_id *id,
                                               rutile_error *error);

typedef struct rutile_span_desc {
    size_t struct_size;
    const char *text;
    rutile_id font; /* RUTILE_NONE: the text's */
    float size;     /* 0: the text's */
    float color[4]; /* a negative number: the text's */
} rutile_span_desc;
RUTILE_DECLARE_DEFAULTS(span)

typedef enum rutile_align { RUTILE_ALIGN_CENTER = 0, RUTILE_ALIGN_LEFT = 1, RUTILE_ALIGN_RIGHT = 2 } rutile_align;

typedef enum rutile_direction {
    RUTILE_DIRECTION_AUTO = 0, /* each line's is that of its first letter */
    RUTILE_DIRECTION_LTR = 1,
    RUTILE_DIRECTION_RTL = 2,
} rutile_direction;

typedef struct rutile_text_desc {
    size_t struct_size;
    const char *text;              /* UTF-8, and never markup; may be NULL */
    const rutile_span_desc *spans; /* further runs of text, in order */
    uint32_t span_count;
    rutile_id font;       /* RUTILE_NONE: "sans-serif" */
    float size;           /* the em size */
    float color[4];       /* straight alpha */
    rutile_align align;   /* alignment of the lines with each other */
    float line_height;    /* in ems; 0: the font's */
    float letter_spacing; /* in ems, added between letters */
    rutile_direction direction;
    const char *features; /* of OpenType, as in "smcp, -liga, salt=2" */
    const char *language; /* a language tag such as "tr", for localised glyph forms */
} rutile_text_desc;
RUTILE_DECLARE_DEFAULTS(text)

/* Shapes text into a lettering. Its origin is at the middle of the longest line, and halfway from the first line's cap
 * height to the last line's baseline. A character that no installed font has adds a warning to the scene. */
RUTILE_API rutile_status rutile_scene_add_text(rutile_scene *scene, const rutile_text_desc *desc, rutile_id *lettering,
                                               rutile_error *error);

typedef struct rutile_glyph_desc {
    size_t struct_size;
    rutile_id font;     /* RUTILE_NONE: "sans-serif" */
    uint32_t character; /* a Unicode code point; 0: use `index` */
    uint32_t index;     /* glyph index in the font, as from a shaper */
    float position[2];  /* of its origin, on its baseline */
    float size, turn;   /* em size; rotation in degrees, anticlockwise about its origin */
    float color[4];
    float clip[4]; /* clip rectangle in the lettering: minimum x and y, then maximum */
} rutile_glyph_desc;
RUTILE_DECLARE_DEFAULTS(glyph)

/* Adds a lettering from glyphs that the caller has positioned. Later glyphs lie on top. */
RUTILE_API rutile_status rutile_scene_add_glyphs(rutile_scene *scene, const rutile_glyph_desc *glyphs, uint32_t count,
                                                 rutile_id *lettering, rutile_error *error);

/* The bounding box of a lettering's glyphs: minimum x and y, then maximum. All 0 if it has no visible glyph. */
RUTILE_API rutile_status rutile_scene_get_lettering_bounds(const rutile_scene *scene, rutile_id lettering,
                                                           float bounds[4], rutile_error *error);

/* A sign: flat, free-standing text that faces +Z. Rays pass between its glyphs. */
typedef struct rutile_sign_desc {
    size_t struct_size;
    rutile_id lettering;
    bool lit; /* true: a diffuse surface; false: unlit, so it shows its colours in any light */
    rutile_shadow shadow;
    /* Ink whose alpha is below this is cut away, and the rest is opaque, over black. Negative: alpha is opacity. */
    double alpha_cutoff;
    rutile_face face; /* the side from which it is seen */
} rutile_sign_desc;
RUTILE_DECLARE_DEFAULTS(sign)

/* Adds a sign as a mesh, for nodes to place. */
RUTILE_API rutile_status rutile_scene_add_sign(rutile_scene *scene, const rutile_sign_desc *desc, rutile_id *mesh,
                                               rutile_error *error);

RUTILE_END_C

#endif
