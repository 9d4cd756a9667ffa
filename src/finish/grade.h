/* Colour grading: contrast, saturation and a LUT, in that order, on the sRGB codes that the view transform gives. */
#ifndef FINISH_GRADE_H
#define FINISH_GRADE_H

#include "render/film.h"
#include "scene/color_lut.h"

typedef struct grade {
    float contrast, saturation;
    const color_lut *lut;
} grade;

bool grade_changes_colors(const grade *g);

/* Grades the hue and the saturation of a tint or a glow. A grey stays exactly as it is. */
vec3 grade_tint(const grade *g, vec3 tint);

/* Grades a pixel that has been through the view transform. `opacity` is the share of it that hides the page. The page
 * and the depth of a shadow stay as they are, but the tint that glass gives the page is graded. */
pixel_layers grade_layers(const grade *g, pixel_layers layers, float opacity);

#endif
