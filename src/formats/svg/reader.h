/* What the parts of the SVG reader share.
 *
 *     document.c ─ tree ─ style.c ─ draw.c ─ regions ─ layer.c ─ patches ─ outlines.c ─ lettering
 *
 * The first failure is kept in the reader. After it, every function returns at once with an empty result. All memory is
 * the reader's arena's. */
#ifndef FORMATS_SVG_READER_H
#define FORMATS_SVG_READER_H

#include "base/arena.h"
#include "base/error.h"
#include "base/span.h"
#include "base/warnings.h"

#include <string.h>

enum {
    MAX_SVG_BYTES = 64 << 20,
    MAX_SVG_DEPTH = 256,
    MAX_SVG_ELEMENTS = 200000, /* in the file, and again as drawn, with each <use> expanded */
    MAX_SVG_POINTS = 16000000, /* of all polygons, including intermediate ones */
    MAX_SVG_STEPS = 400000000, /* each is about one comparison of two edges, or of a selector with an element */
};

/* The properties before FIRST_UNINHERITED are inherited. */
typedef enum svg_property {
    PROP_CLIP_RULE,
    PROP_COLOR,
    PROP_FILL,
    PROP_FILL_OPACITY,
    PROP_FILL_RULE,
    PROP_MARKER,
    PROP_MARKER_END,
    PROP_MARKER_MID,
    PROP_MARKER_START,
    PROP_PAINT_ORDER,
    PROP_STROKE,
    PROP_STROKE_DASHARRAY,
    PROP_STROKE_DASHOFFSET,
    PROP_STROKE_LINECAP,
    PROP_STROKE_LINEJOIN,
    PROP_STROKE_MITERLIMIT,
    PROP_STROKE_OPACITY,
    PROP_STROKE_WIDTH,
    PROP_VISIBILITY,
    PROP_CLIP_PATH,
    PROP_DISPLAY,
    PROP_FILTER,
    PROP_MASK,
    PROP_MASK_TYPE,
    PROP_MIX_BLEND_MODE,
    PROP_OPACITY,
    PROP_OVERFLOW,
    PROP_STOP_COLOR,
    PROP_STOP_OPACITY,
    PROP_TRANSFORM,
    PROP_TRANSFORM_BOX,
    PROP_TRANSFORM_ORIGIN,
    PROP_VECTOR_EFFECT,
    PROP_COUNT,
    FIRST_UNINHERITED = PROP_CLIP_PATH,
} svg_property;

/* Each value is NULL where it is the initial one. */
typedef struct svg_style {
    const char *values[PROP_COUNT];
} svg_style;

typedef struct svg_element {
    const char *name;
    const char **attributes; /* names and values in turn, then NULL */
    const char *id, *classes;
    char *text;   /* of a <style> */
    size_t bytes; /* of its attributes */
    unsigned line;
    bool is_being_drawn;
    svg_style declared; /* by attributes and style sheets */
    struct svg_element *parent, *first_child, *last_child, *next_sibling;
} svg_element;

typedef struct svg_reader {
    const char *path;
    ARRAY(svg_element *) elements; /* in the file's order, so the root is first */
    unsigned line;                 /* of the element at hand, for messages */
    bool is_stencil;               /* only the shapes are wanted, so colours need not be blended */
    size_t steps, points, drawn_elements;
    uint32_t last_run;
    arena memory;
    warning_list *warnings;
    const char *left_out; /* the first warning that something is not drawn */
    rutile_status status;
    rutile_error *error;
} svg_reader;

/* ---- reader.c. Messages get the file and the line ---- */

__attribute__((format(printf, 2, 3))) void svg_fail(svg_reader *r, const char *format, ...);
__attribute__((format(printf, 2, 3))) void svg_warn(svg_reader *r, const char *format, ...);

/* Warns that something is not drawn. The message must outlive the reader. */
void svg_leave_out(svg_reader *r, const char *message);

/* The next three return false once the reader has failed. */
bool svg_has_memory(svg_reader *r, bool was_allocated);
bool svg_count_steps(svg_reader *r, size_t steps);
bool svg_count_points(svg_reader *r, size_t points);

#define SVG_PUSH(r, array, ...) svg_has_memory(r, ARRAY_PUSH(array, __VA_ARGS__))

/* These return NULL after a failure. */
void *svg_allocate(svg_reader *r, size_t count, size_t item_size);
char *svg_copy_text(svg_reader *r, const char *text);

static inline bool svg_is(const char *text, const char *word) { return text && strcmp(text, word) == 0; }

/* ---- document.c ---- */

/* Reads the elements of a plain or gzipped file. */
void svg_parse(svg_reader *r, byte_span file);

/* NULL if it is absent. "href" also finds "xlink:href". */
const char *svg_attribute(const svg_element *element, const char *name);

/* The element that "#id" or "url(#id)" names. NULL if there is none, or if it is in another file. */
svg_element *svg_find(svg_reader *r, const char *reference);

/* ---- style.c ---- */

/* Fills in each element's `declared`. */
void svg_cascade(svg_reader *r);

svg_style svg_style_within(const svg_style *parent, const svg_element *element);

/* The style that an element has where it stands in the file. */
svg_style svg_style_in_place(svg_reader *r, const svg_element *element);

#endif
