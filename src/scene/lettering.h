/* A lettering is laid-out text: glyph outlines and their instances. X runs to the right and Y up. */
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

/* An instance of an outline: scaled by `size`, rotated anticlockwise by `turn` degrees, and moved to `position`. Later
 * glyphs lie on top. */
typedef struct placed_glyph {
    uint32_t outline;
    float position[2], size, turn;
    float color[4];      /* straight alpha */
    float clip[4];       /* clip rectangle in the lettering: minimum x and y, then maximum; may be infinite */
    bool abuts_previous; /* it shares edges with the glyphs before it, so a rasteriser adds up their coverage */
} placed_glyph;

typedef struct scene_lettering {
    ARRAY(glyph_curve) curves;
    ARRAY(glyph_outline) outlines;
    ARRAY(placed_glyph) glyphs;
} scene_lettering;

/* A 2D bounding box. It is empty if low[0] > high[0]. */
typedef struct box2 {
    float low[2], high[2];
} box2;

box2 outline_bounds(const scene_lettering *lettering, uint32_t outline);
box2 glyph_bounds(const placed_glyph *glyph, box2 outline);

/* The bounds of all glyphs; all 0 if none is visible. */
box2 lettering_bounds(const scene_lettering *lettering);

/* Takes over what `lettering` owns and zeroes it, also on failure. */
rutile_status scene_add_lettering(rutile_scene *scene, scene_lettering *lettering, rutile_id *id, rutile_error *error);

/* `copy` starts zeroed. False when memory runs out; it is then zeroed again. */
bool lettering_copy(const scene_lettering *lettering, scene_lettering *copy);
void lettering_free(scene_lettering *lettering);

#endif
