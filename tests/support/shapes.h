/* Meshes for test scenes. Each spans -1 to 1, and neighbouring triangles share their corners exactly. */
#ifndef TESTS_SHAPES_H
#define TESTS_SHAPES_H

#include "base/array.h"
#include "support/check.h"
#include "support/poses.h"

/* A list of corners, three for each triangle. A zeroed one is empty. */
typedef struct test_shape {
    ARRAY(float) positions, normals, uvs;
    bool is_smooth; /* otherwise the normals are not used */
    uint32_t degenerate_triangles;
} test_shape;

/* Faces +Y. u grows along +X and v along +Z, from 0 to 1. */
test_shape quad_shape(void);
test_shape box_shape(void);

/* A cube with `steps` squares along each edge, projected onto the sphere: 12 * steps^2 triangles. */
test_shape sphere_shape(int steps, bool is_smooth);

void shape_add_triangle(test_shape *shape, dvec3 a, dvec3 b, dvec3 c);

/* Applies `pose` to the vertices, and keeps each triangle's front face. */
test_shape shape_baked(test_shape shape, affine pose);

/* Adds many zero-area triangles. Staging then instances the shape instead of copying it if it is placed twice, and uses
 * it as the scene's centre. */
test_shape shape_with_degenerate_triangles(test_shape shape);

void shape_free(test_shape *shape);

#endif
