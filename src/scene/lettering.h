/* Text that has been laid out: outlines, and the glyphs that place them. X runs to the right and Y up. */
#ifndef SCENE_LETTERING_H
#define SCENE_LETTERING_H

#include "base/array.h"

#include <rutile/rutile.h>

enum { MAX_GLYPHS = 4000000, MAX_CURVES = 16000000 }; /* in one lettering */

/* A quadratic Bezier curve. A line has its control point in the middle. */
typedef struct glyph_curve {
    float from[2], control[2], to[2];
} glyph_curve;

/* Closed contours, in ems, filled by the non-zero rule. */
typedef struct glyph_outline {
    uint32_t first_curve, curve_count;
} glyph_outline;

/* An outline's point goes to position + size * that point, turned anticlockwise. Later glyphs lie on top. */
typedef struct placed_glyph {
    uint32_t outline;
    float position[2], size, turn;
    float color[4]; /* straight alpha */
    float clip[4];  /* the least x and y of the lettering where it shows, then the greatest; may be infinite */
} placed_glyph;

typedef struct scene_lettering {
    ARRAY(glyph_curve) curves;
    ARRAY(glyph_outline) outlines;
    ARRAY(placed_glyph) glyphs;
} scene_lettering;

/* A box that holds all of the ink, as `clip` is given. Without any, its least x is above its greatest. */
typedef struct box2 {
    float low[2], high[2];
} box2;

box2 outline_bounds(const scene_lettering *lettering, uint32_t outline);
box2 glyph_bounds(const placed_glyph *glyph, box2 outline);

/* All 0 without ink. */
box2 lettering_bounds(const scene_lettering *lettering);

/* Takes over what `lettering` owns and zeroes it, also on failure. */
rutile_status scene_add_lettering(rutile_scene *scene, scene_lettering *lettering, rutile_id *id, rutile_error *error);
void lettering_free(scene_lettering *lettering);

#endif
