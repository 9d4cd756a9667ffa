/* World-space positions and normals of a posed scene's vertices. */
#ifndef TESTS_PLACED_H
#define TESTS_PLACED_H

#include "support/check.h"
#include "support/poses.h"

/* These read the first part of the layout's mesh number `placement`. The normal has unit length. */
dvec3 placed_position(const rutile_scene *scene, size_t placement, size_t vertex);
dvec3 placed_normal(const rutile_scene *scene, size_t placement, size_t vertex);

/* Each coordinate is within 2e-6. */
#define assert_point(point, expected) check_point(point, expected, #point, __FILE__, __LINE__)
void check_point(dvec3 point, dvec3 expected, const char *what, const char *file, int line);

#endif
