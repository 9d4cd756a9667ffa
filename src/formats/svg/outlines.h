/* Turns a layer's patches into the glyphs of a lettering. */
#ifndef FORMATS_SVG_OUTLINES_H
#define FORMATS_SVG_OUTLINES_H

#include "formats/svg/layer.h"
#include "scene/lettering.h"

/* A point p of the page is at (p.x - origin.x, origin.y - p.y) / PAGE_SIDE in the outlines. Each glyph has a size of 1.
 * Free the lettering also after a failure. */
scene_lettering svg_lettering(svg_reader *r, const layer *l, point2 origin);

#endif
