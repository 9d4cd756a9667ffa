/* Triangle meshes for test scenes. */
#include "support/shapes.h"

#include <stdlib.h>

enum { DEGENERATE_TRIANGLES = 40000 };

static void add_corner(test_shape *shape, dvec3 position, dvec3 normal, double u, double v) {
    for (int axis = 0; axis < 3; axis++)
        assert_true(ARRAY_PUSH(shape->positions, (float)position[axis]) &&
                    ARRAY_PUSH(shape->normals, (float)normal[axis]));
    assert_true(ARRAY_PUSH(shape->uvs, (float)u) && ARRAY_PUSH(shape->uvs, (float)v));
}

void shape_add_triangle(test_shape *shape, dvec3 a, dvec3 b, dvec3 c) {
    dvec3 normal = dvec3_unit(dvec3_cross(b - a, c - a));
    add_corner(shape, a, normal, 0, 0);
    add_corner(shape, b, normal, 0, 1);
    add_corner(shape, c, normal, 1, 0);
}

/* Adds a square as a grid of `steps` x `steps` cells. `pose.y` is its normal. */
static void add_face(test_shape *shape, affine pose, int steps, bool is_round) {
    static const int corners[6][2] = {{0, 0}, {0, 1}, {1, 1}, {0, 0}, {1, 1}, {1, 0}};
    for (int cell = 0; cell < steps * steps; cell++)
        for (int i = 0; i < 6; i++) {
            int column = cell % steps + corners[i][0], row = cell / steps + corners[i][1];
            dvec3 point = pose.origin * steps + pose.x * (2 * column - steps) + pose.z * (2 * row - steps);
            point = is_round ? dvec3_unit(point) : point / steps;
            add_corner(shape, point, is_round ? point : pose.y, (double)column / steps, (double)row / steps);
        }
}

static test_shape six_faces(int steps, bool is_round) {
    test_shape shape = {0};
    for (int face = 0; face < 6; face++) {
        dvec3 normal = 0, along = 0;
        normal[face % 3] = face < 3 ? 1 : -1;
        along[(face + 1) % 3] = 1;
        add_face(&shape, (affine){along, normal, dvec3_cross(along, normal), normal}, steps, is_round);
    }
    return shape;
}

test_shape quad_shape(void) {
    test_shape shape = {0};
    add_face(&shape, AFFINE_IDENTITY, 1, false);
    return shape;
}

test_shape box_shape(void) { return six_faces(1, false); }

test_shape sphere_shape(int steps, bool is_smooth) {
    test_shape shape = six_faces(steps, true);
    shape.is_smooth = is_smooth;
    return shape;
}

test_shape shape_baked(test_shape shape, affine pose) {
    test_shape baked = {.is_smooth = shape.is_smooth, .degenerate_triangles = shape.degenerate_triangles};
    double volume = affine_determinant(&pose);
    affine inverse_transpose = {dvec3_cross(pose.y, pose.z) / volume,
                                dvec3_cross(pose.z, pose.x) / volume,
                                dvec3_cross(pose.x, pose.y) / volume,
                                {0, 0, 0}};
    for (size_t i = 0; i < shape.positions.count / 3; i++) {
        size_t corner = volume < 0 ? i - i % 3 + (3 - i % 3) % 3 : i;
        add_corner(&baked, affine_point(&pose, dvec3_from(shape.positions.items + 3 * corner)),
                   dvec3_unit(affine_vector(&inverse_transpose, dvec3_from(shape.normals.items + 3 * corner))),
                   shape.uvs.items[2 * corner], shape.uvs.items[2 * corner + 1]);
    }
    shape_free(&shape);
    return baked;
}

test_shape shape_with_degenerate_triangles(test_shape shape) {
    shape.degenerate_triangles = DEGENERATE_TRIANGLES;
    return shape;
}

void shape_free(test_shape *shape) {
    free(shape->positions.items);
    free(shape->normals.items);
    free(shape->uvs.items);
    *shape = (test_shape){0};
}
