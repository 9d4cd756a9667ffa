/* Exact shapes: their volumes, their normals, and that light neither leaks through them nor sticks to them. */
#include "kernel/trace/compressed_bvh.h"
#include "support/scenes.h"
#include "support/staged.h"

static test_stage staged_alone(rutile_scene *scene, rutile_shape_desc shape, affine pose) {
    add_exact_shape(scene, shape, lambert(1), pose);
    return stage_for_test(scene, plain_render(1, 1, 1));
}

/* A shape's volume, from the lengths inside it of a grid of oblique rays, traced as a path would trace them. */
static double volume_of(rutile_scene *scene, rutile_shape_desc shape) {
    enum { LINES = 250 };
    test_stage stage = staged_alone(scene, shape, pose_turned(xyz(1, 2, 3), 50));
    double volume = 0;
    for (int line = 0; line < LINES * LINES; line++) {
        int column = line % LINES, row = line / LINES, depth = 0;
        ray_query ray = {staged_point(&stage, xyz((column + 0.5) * 2 / LINES - 1, (row + 0.5) * 2 / LINES - 1, -3)),
                         {0, 0, 1},
                         .t_max = FAR};
        for (ray_hit hit; (hit = compressed_bvh_trace(&stage.view, ray, false, &NO_OPTICAL_DEPTH)).triangle != NONE;) {
            surface_point surface = surface_at(&stage.view, mesh_point_of(&stage.view, hit, ray.origin, ray.direction),
                                               hit, ray.origin, ray.direction);
            volume += surface.position.z * (surface.is_backfacing ? 4.0 : -4.0) / (LINES * LINES);
            depth += surface.is_backfacing ? -1 : 1;
            assert_in_range(depth, 0, 1);
            ray.origin = offset_origin_below(surface);
        }
        assert_int_equal(depth, 0);
    }
    test_stage_free(&stage);
    return volume;
}

static double sample_volume(rutile_shape_kind kind, float rounding, float top_radius) {
    rutile_scene *scene = new_scene();
    rutile_shape_desc shape = sample_shape(scene, kind);
    shape.rounding = rounding;
    shape.top_radius = top_radius;
    return volume_of(scene, shape);
}

static double ball(double radius) { return 4 * M_PI / 3 * pow(radius, 3); }
static double frustum(double height, double r, double s) { return M_PI / 3 * height * (r * r + r * s + s * s); }
static double cap(double radius, double height) { return M_PI / 3 * height * height * (3 * radius - height); }

#define assert_volume(volume, expected) assert_near((volume) / (expected), 1, 0.002)

TEST(volumes_follow_their_closed_forms) {
    assert_volume(sample_volume(RUTILE_SHAPE_BOX, 0, 0), 1.2 * 0.6 * 0.8);
    assert_volume(sample_volume(RUTILE_SHAPE_BOX, 0.1f, 0), /* Steiner's formula */
                  1 * 0.4 * 0.6 + 2 * (0.4 + 0.6 + 0.24) * 0.1 + M_PI * (1 + 0.4 + 0.6) * 0.01 + ball(0.1));
    assert_volume(sample_volume(RUTILE_SHAPE_SPHERE, 0, 0), ball(0.5));
    assert_volume(sample_volume(RUTILE_SHAPE_ELLIPSOID, 0, 0), ball(1) * 0.9 * 0.3 * 0.5);
    assert_volume(sample_volume(RUTILE_SHAPE_CAPSULE, 0, 0), ball(0.5) + frustum(0.9, 0.5, 0.5));
    assert_volume(sample_volume(RUTILE_SHAPE_CYLINDER, 0, 0), frustum(0.9, 0.5, 0.5));
    assert_volume(sample_volume(RUTILE_SHAPE_CYLINDER, 0.2f, 0), /* and Pappus's */
                  frustum(0.9, 0.3, 0.3) + M_PI * (0.25 - 0.09) * 0.5 + M_PI * M_PI * 0.04 * 0.3 + ball(0.2));
    assert_volume(sample_volume(RUTILE_SHAPE_CONE, 0, 0), frustum(0.9, 0.5, 0));
    assert_volume(sample_volume(RUTILE_SHAPE_CONE, 0, 0.7f), frustum(0.9, 0.5, 0.7));
    assert_volume(sample_volume(RUTILE_SHAPE_TORUS, 0, 0), 2 * M_PI * M_PI * 0.5 * 0.125 * 0.125);
    double sine = 0.3 / 0.9, cosine = sqrt(1 - sine * sine);
    assert_volume(sample_volume(RUTILE_SHAPE_ROUND_CONE, 0, 0.2f),
                  cap(0.5, 0.5 * (1 + sine)) + cap(0.2, 0.2 * (1 - sine)) +
                      frustum(0.9 - 0.3 * sine, 0.5 * cosine, 0.2 * cosine));
}

/* The volume where `field` is negative, counted on a grid over the cube of half width 1. */
static double counted_volume(double field(dvec3)) {
    enum { STEPS = 160 };
    size_t inside = 0;
    for (int x = 0; x < STEPS; x++)
        for (int y = 0; y < STEPS; y++)
            for (int z = 0; z < STEPS; z++)
                inside += field((xyz(x, y, z) + xyz(0.3, 0.5, 0.8)) * (2.0 / STEPS) - 1) < 0;
    return 8.0 * (double)inside / pow(STEPS, 3);
}

static double tanglecube(dvec3 p) {
    dvec3 squares = p * p * (5 + sqrt(27.8)) / 2;
    return dvec3_dot(squares, squares - 5) + 11.8;
}

static double two_blended_balls(dvec3 p) {
    double a = dvec3_length(p - xyz(0.4, 0, 0)) - 0.4, b = dvec3_length(p + xyz(0.4, 0, 0)) - 0.4;
    double h = fmin(fmax(0.5 + (b - a) / 0.6, 0), 1);
    return b + (a - b) * h - 0.3 * h * (1 - h);
}

TEST(implicit_shapes_hold_what_their_formulas_do) {
    assert_near(sample_volume(RUTILE_SHAPE_TANGLECUBE, 0, 0) * 8 / counted_volume(tanglecube), 1, 0.005);
    rutile_scene *scene = new_scene();
    rutile_shape_desc both = rutile_shape_defaults(), one = ball_shape(0.4f);
    both.kind = RUTILE_SHAPE_UNION;
    both.blend = 0.3f;
    assert_ok(rutile_scene_add_shape(scene, &one, &both.members[0].shape, &test_error));
    both.members[1] = (rutile_union_member){both.members[0].shape, {-0.4f, 0, 0}, {10, 20, 30}};
    both.members[0].at[0] = 0.4f;
    assert_near(volume_of(scene, both) / counted_volume(two_blended_balls), 1, 0.005);
}

static double mandelbulb(dvec3 p) {
    dvec3 start = p * 1.12, z = start;
    double growth = 1, r = dvec3_length(z);
    for (int i = 0; i < 8 && r < 2; i++) {
        double down = 8 * acos(z.y / r), around = 8 * atan2(z.x, z.z);
        growth = 8 * pow(r, 7) * growth + 1;
        z = pow(r, 8) * xyz(sin(down) * sin(around), cos(down), sin(down) * cos(around)) + start;
        r = dvec3_length(z);
    }
    return (r < 2 ? 0 : 0.5 * r * log(r) / growth / 1.12) - 1e-3;
}

TEST(the_mandelbulb_follows_its_formula_in_angles) {
    const scene_view view = {.shapes = &(shape_data){.kind = SHAPE_MANDELBULB}};
    random_stream random = {3};
    for (int i = 0; i < 20000; i++) {
        vec3 p = to_vec3(random_point(&random));
        assert_near(shape_sdf(&view, 0, p).w, mandelbulb(to_dvec3(p)), 1e-4);
    }
}

TEST(white_shapes_vanish_in_a_furnace_at_any_size) {
    const rutile_material_desc materials[] = {lambert(1), solid_glass(0, 1.5f)};
    for (int i = 0; i < 2 * SHAPE_KINDS; i++) {
        double scale = i % 3 == 0 ? 1e-3 : (i % 3 == 1 ? 1 : 1e3);
        rutile_scene *scene = new_scene();
        set_uniform_sky(scene, 1);
        add_exact_shape(scene, sample_shape(scene, i / 2), materials[i % 2], pose_at(0, xyz(1, -1.3, 0.8) * scale));
        assert_color(render_mean(scene, plain_render(24, 24, 12)), 1, 0.01);
        rutile_scene_destroy(scene);
    }
}

TEST(a_convex_shape_never_shadows_itself_even_from_far_away) {
    for (rutile_shape_kind kind = RUTILE_SHAPE_PLANE; kind <= RUTILE_SHAPE_CONE; kind++) {
        rutile_scene *scene = new_scene();
        set_uniform_sky(scene, 1);
        add_exact_shape(scene, sample_shape(scene, kind), lambert(0.5f), pose_turned(xyz(1, 2, 3), 20));
        assert_color(radiance_along(scene, xyz(1000, 2400, 0), 0, 4096), 0.5, 0.002);
        rutile_scene_destroy(scene);
    }
}

static dvec3 uv_seen(rutile_shape_kind kind, dvec3 from, dvec3 target) {
    rutile_scene *scene = new_scene();
    test_stage stage = staged_alone(scene, sample_shape(scene, kind), AFFINE_IDENTITY);
    ray_query ray = {staged_point(&stage, from), to_vec3(dvec3_unit(target - from)), .t_max = FAR};
    ray_hit hit = compressed_bvh_trace(&stage.view, ray, false, &NO_OPTICAL_DEPTH);
    assert_int_not_equal(hit.triangle, NONE);
    vec2 uv = mesh_point_of(&stage.view, hit, ray.origin, ray.direction).uv;
    test_stage_free(&stage);
    return xyz(uv.x, uv.y, 0);
}

TEST(an_image_stands_upright_on_a_shape) {
    assert_color(uv_seen(RUTILE_SHAPE_PLANE, xyz(0.3, 3, -0.2), xyz(0.3, 0, -0.2)), xyz(0.75, 0.25, 0), 1e-4);
    assert_color(uv_seen(RUTILE_SHAPE_BOX, xyz(0.3, 3, -0.2), xyz(0.3, 0, -0.2)), xyz(0.75, 0.25, 0), 1e-4);
    assert_color(uv_seen(RUTILE_SHAPE_BOX, xyz(3, 0.15, -0.2), xyz(0, 0.15, -0.2)), xyz(0.75, 0.25, 0), 1e-4);
    assert_color(uv_seen(RUTILE_SHAPE_SPHERE, xyz(3, 3, 0), 0), xyz(0.75, 0.25, 0), 1e-4);
    assert_color(uv_seen(RUTILE_SHAPE_CYLINDER, xyz(3, 0.225, 0), xyz(0, 0.225, 0)), xyz(0.75, 0.25, 0), 1e-4);
    assert_color(uv_seen(RUTILE_SHAPE_CYLINDER, xyz(0.25, 3, -0.25), xyz(0.25, 0, -0.25)), xyz(0.75, 0.25, 0), 1e-4);
    assert_color(uv_seen(RUTILE_SHAPE_TORUS, xyz(0.5, 3, 0), xyz(0.5, 0, 0)), xyz(0.75, 0.25, 0), 1e-4);
}

TEST(a_camera_inside_a_shape_is_in_its_medium) {
    rutile_scene *scene = new_scene();
    rutile_material_desc dark = solid_glass(0, 1);
    dark.attenuation_color[0] = 0.5f;
    dark.attenuation_distance = 1;
    set_uniform_sky(scene, 1);
    add_exact_shape(scene, ball_shape(2), dark, AFFINE_IDENTITY);
    assert_color(radiance_along(scene, 0, xyz(1, 1, 0), 4096), xyz(0.25, 1, 1), 1e-3);
    rutile_scene_destroy(scene);
}

TEST(a_union_needs_two_primitives) {
    rutile_scene *scene = new_scene();
    rutile_shape_desc shape = rutile_shape_defaults();
    shape.kind = RUTILE_SHAPE_UNION;
    assert_fails(rutile_scene_add_shape(scene, &shape, NULL, &test_error), RUTILE_BAD_ARGUMENT, "members");
    shape = ball_shape(-1);
    assert_fails(rutile_scene_add_shape(scene, &shape, NULL, &test_error), RUTILE_BAD_ARGUMENT, "radius");
    rutile_scene_destroy(scene);
}
