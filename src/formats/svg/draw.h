/* Draws an SVG's elements into a layer. */
#ifndef FORMATS_SVG_DRAW_H
#define FORMATS_SVG_DRAW_H

#include "formats/svg/layer.h"

typedef struct svg_drawing {
    layer patches;
    extent page;
    double pixel; /* the length on the page of a CSS pixel */
} svg_drawing;

/* A file that states no size gets the bounds of what it draws as its page. Free the patches also after a failure. */
svg_drawing svg_draw(svg_reader *r);

#endif
