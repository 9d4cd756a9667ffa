/* Transforms for test scenes. Angles are in degrees. */
#ifndef TESTS_POSES_H
#define TESTS_POSES_H

#include "scene/affine.h"

#include <math.h>

static inline dvec3 xyz(double x, double y, double z) { return (dvec3){x, y, z}; }
static inline double radians(double degrees) { return degrees * (M_PI / 180); }

/* The direction at this angle from +Y, towards +X. */
static inline dvec3 leaning(double degrees) { return xyz(sin(radians(degrees)), cos(radians(degrees)), 0); }

/* Scales a shape that spans -1 to 1 by `half_size`, and moves it to `centre`. A negative component mirrors it. */
affine pose_at(dvec3 centre, dvec3 half_size);

/* Right-handed, about an axis through the origin. */
affine pose_turned(dvec3 axis, double degrees);

/* For a camera or a light: -Z points at the target. Up is +Y, or -Z for a look along Y. */
affine pose_looking(dvec3 from, dvec3 target);

affine pose_within(affine outer, affine inner);

#endif
