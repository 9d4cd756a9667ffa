/* Watertightness: no ray escapes from inside a closed mesh, not even through an edge or a vertex. */
#include "support/scenes.h"
#include "tracers.h"

enum { RAYS = 30000 };

static dvec3 point_on_a_seam(const test_shape *shape, random_stream *random) {
    size_t triangle = random_bits(random) % (shape->positions.count / 9), corner = random_bits(random) % 3;
    dvec3 from = dvec3_from(shape->positions.items + 9 * triangle + 3 * corner);
    dvec3 to = dvec3_from(shape->positions.items + 9 * triangle + 3 * ((corner + 1) % 3));
    return random_bits(random) % 3 == 0 ? from : from + (to - from) * (double)random_between(random, 0, 1);
}

/* The shapes are convex, so each ray must end about where it was aimed. */
static void check_closed(test_shape (*make_shape)(void), affine pose, bool is_instanced) {
    static ray_query rays[RAYS];
    static ray_hit hits[RAYS];
    rutile_scene *scene = new_scene();
    rutile_id mesh =
        add_shape(scene, is_instanced ? shape_with_degenerate_triangles(make_shape()) : make_shape(), lambert(1), pose);
    if (is_instanced) place_mesh(scene, mesh, pose_within(pose, pose_at(xyz(9, 0, 0), 1)));
    traced_scene traced = traced_scene_from(scene);
    assert_int_equal(traced.stage.staged.instances.count > 1, is_instanced);

    test_shape shape = make_shape();
    random_stream random = {1};
    for (size_t i = 0; i < RAYS; i++) {
        vec3 origin = staged_point(&traced.stage, affine_point(&pose, i % 4 ? 0.5 * random_point(&random) : 0));
        vec3 target = staged_point(&traced.stage, affine_point(&pose, point_on_a_seam(&shape, &random)));
        rays[i] = (ray_query){.origin = origin, .direction = target - origin, .t_max = FAR};
    }
    for (size_t tracer = 0; tracer < tracer_count(); tracer++) {
        trace_with(tracer, &traced, rays, RAYS, false, hits);
        for (size_t i = 0; i < RAYS; i++)
            if (!(fabsf(hits[i].distance - 1) < 1e-4f))
                fail_msg("%s, ray %zu: ends at %g, not 1", tracers[tracer].name, i, hits[i].distance);
    }
    shape_free(&shape);
    traced_scene_free(&traced);
}

static void check_poses(test_shape (*make_shape)(void)) {
    random_stream random = {2};
    for (int is_instanced = 0; is_instanced < 2; is_instanced++) {
        check_closed(make_shape, AFFINE_IDENTITY, is_instanced);
        check_closed(make_shape, random_pose(&random, 1, 1e-3), is_instanced);
        check_closed(make_shape, random_pose(&random, 1e4, 1e4), is_instanced);
    }
}

static test_shape fine_sphere(void) { return sphere_shape(30, false); }

/* Two fans of very thin triangles, back to back. */
static test_shape spindle(void) {
    enum { NEEDLES = 100 };
    test_shape shape = {0};
    for (int i = 0; i < NEEDLES; i++) {
        dvec3 first = leaning(360.0 * i / NEEDLES), second = leaning(360.0 * ((i + 1) % NEEDLES) / NEEDLES);
        shape_add_triangle(&shape, second, first, xyz(0, 0, 4));
        shape_add_triangle(&shape, first, second, xyz(0, 0, -4));
    }
    return shape;
}

TEST(a_box_is_closed) { check_poses(box_shape); }
TEST(a_fine_sphere_is_closed) { check_poses(fine_sphere); }
TEST(fans_of_needles_are_closed) { check_poses(spindle); }
