/* The solid angle of a triangle (Van Oosterom and Strackee, 1983). */
#ifndef STAGE_SOLID_ANGLE_H
#define STAGE_SOLID_ANGLE_H

#include "kernel/math/elementary.h"
#include "scene/affine.h"

/* The triangle's signed solid angle from the origin, over 4 pi: positive if the origin is behind it. The sum over a
 * closed surface is the winding number. */
static inline double winding_of_triangle(dvec3 a, dvec3 b, dvec3 c) {
    a = dvec3_unit(a), b = dvec3_unit(b), c = dvec3_unit(c);
    return atan2_turns((float)dvec3_dot(a, dvec3_cross(b, c)),
                       (float)(1 + dvec3_dot(a, b) + dvec3_dot(b, c) + dvec3_dot(c, a)));
}

#endif
