/* The colour of black-body radiation. */
#ifndef STAGE_ILLUMINANT_H
#define STAGE_ILLUMINANT_H

#include "kernel/math/vector.h"

/* The linear Rec. 709 colour of a black body, at a luminance of 1. Below about 1,900 K its blue is negative. */
vec3 illuminant_color(float kelvins);

#endif
