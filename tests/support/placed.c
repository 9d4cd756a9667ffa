/* Reads a posed scene's vertices in world space. */
#include "support/placed.h"

#include "scene/layout.h"

static dvec3 placed_vector(const rutile_scene *scene, size_t placement, size_t vertex, bool is_normal) {
    scene_layout layout;
    assert_ok(layout_create(scene, &layout, &test_error));
    assert_true(placement < layout.meshes.count);
    const placed_mesh *placed = &layout.meshes.items[placement];
    const mesh_part *part = placed->mesh->parts.items;
    assert_true(vertex < part->vertex_count);
    affine for_normals = affine_for_normals(&placed->to_world);
    dvec3 vector = is_normal ? dvec3_unit(affine_vector(&for_normals, dvec3_from(part->normals + 3 * vertex)))
                             : affine_point(&placed->to_world, dvec3_from(part->positions + 3 * vertex));
    layout_free(&layout);
    return vector;
}

dvec3 placed_position(const rutile_scene *scene, size_t placement, size_t vertex) {
    return placed_vector(scene, placement, vertex, false);
}

dvec3 placed_normal(const rutile_scene *scene, size_t placement, size_t vertex) {
    return placed_vector(scene, placement, vertex, true);
}

void check_point(dvec3 point, dvec3 expected, const char *what, const char *file, int line) {
    for (int axis = 0; axis < 3; axis++) check_near(point[axis], expected[axis], 2e-6, what, file, line);
}
