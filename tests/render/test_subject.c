/* What the automatic framing, floor and rig leave out, and what they must keep. */
#include "scene/subject.h"
#include "support/renders.h"
#include "support/scenes.h"
#include "support/staged.h"

/* Adds `other` to `shape`, and frees it. */
static test_shape joined(test_shape shape, test_shape other) {
    for (const float *p = other.positions.items; p < other.positions.items + other.positions.count; p += 9)
        shape_add_triangle(&shape, dvec3_from(p), dvec3_from(p + 3), dvec3_from(p + 6));
    shape_free(&other);
    return shape;
}

static test_shape ball_at(dvec3 centre, double radius) {
    return shape_baked(sphere_shape(4, false), pose_at(centre, radius));
}

/* The model is 1 unit wide, and stands at height 0. */
static test_shape model_shape(void) { return ball_at(xyz(0, 0.5, 0), 0.5); }

/* A box whose top is at the height 0. */
static test_shape slab(double width, double thickness) {
    return shape_baked(box_shape(), pose_at(xyz(0, -thickness / 2, 0), xyz(width, thickness, width) / 2));
}

static test_shape grid(double width, int squares) {
    test_shape shape = {0};
    double step = width / squares;
    for (int row = 0; row < squares; row++) {
        for (int column = 0; column < squares; column++) {
            dvec3 a = xyz(column * step - width / 2, 0, row * step - width / 2);
            shape_add_triangle(&shape, a, a + xyz(0, 0, step), a + xyz(step, 0, step));
            shape_add_triangle(&shape, a, a + xyz(step, 0, step), a + xyz(step, 0, 0));
        }
    }
    return shape;
}

static test_shape disc(double width) {
    test_shape shape = {0};
    for (int i = 0; i < 360; i += 10)
        shape_add_triangle(&shape, 0, leaning(i).xzy * width / 2, leaning(i + 10).xzy * width / 2);
    return shape;
}

static rutile_scene *scene_of(test_shape shape) {
    rutile_scene *scene = new_scene();
    assert_ok(rutile_scene_set_sky(scene, NULL, &test_error));
    add_shape(scene, shape, lambert(0.5f), AFFINE_IDENTITY);
    return scene;
}

static rutile_scene *model_with(test_shape shape, rutile_material_desc material) {
    rutile_scene *scene = scene_of(model_shape());
    add_shape(scene, shape, material, AFFINE_IDENTITY);
    return scene;
}

/* Returns the subject's box, and the whole scene's in `whole`. Destroys the scene. */
static scene_subject subject_of(rutile_scene *scene, dbox *whole) {
    scene_layout layout;
    scene_subject subject;
    assert_ok(layout_create(scene, &layout, &test_error));
    assert_ok(scene_find_subject(scene, &layout, &subject, &test_error));
    *whole = layout.bounds;
    layout_free(&layout);
    rutile_scene_destroy(scene);
    return subject;
}

static double box_difference(dbox a, dbox b) { return dvec3_length(a.low - b.low) + dvec3_length(a.high - b.high); }

static double error_from_model(rutile_scene *scene) {
    return box_difference(subject_of(scene, &(dbox){0}).bounds, (dbox){{-0.5, 0, -0.5}, {0.5, 1, 0.5}});
}

static double error_from_whole(rutile_scene *scene) {
    dbox whole, subject = subject_of(scene, &whole).bounds;
    return box_difference(subject, whole);
}

#define assert_is_model(scene) assert_near(error_from_model(scene), 0, 1e-6)
#define assert_is_whole(scene) assert_near(error_from_whole(scene), 0, 1e-6)

static rutile_render_desc studio_render(rutile_projection projection) {
    rutile_render_desc desc = rutile_render_defaults();
    desc.width = desc.height = 24;
    desc.samples = 4;
    desc.device = "cpu";
    desc.projection = projection;
    return desc;
}

static rutile_material_desc with_texels(rutile_scene *scene, rutile_material_desc material, const uint8_t rgba[16]) {
    material.base_color_texture.image = add_image(scene, 2, 2, rgba);
    return material;
}

TEST(far_specks_of_any_number_and_distance_are_left_out) {
    random_stream random = {19};
    for (int round = 0; round < 60; round++) {
        test_shape specks = {0};
        for (int i = 0; i <= round % 12; i++) {
            dvec3 at = random_direction(&random) * pow(10, random_between(&random, 0.6, 4.5));
            if (round % 3 == 0)
                specks = joined(specks, ball_at(at, 0.01));
            else
                shape_add_triangle(&specks, at, at + xyz(0.1, 0, 0), at + xyz(0, 0.1, 0.05));
        }
        assert_is_model(round % 2 ? model_with(specks, lambert(1)) : scene_of(joined(specks, model_shape())));
    }
}

TEST(what_is_left_out_changes_neither_the_frame_nor_the_floor_nor_the_rig) {
    for (rutile_projection projection = 0; projection <= RUTILE_PROJECTION_ORTHOGRAPHIC; projection++) {
        test_shape careless = model_shape();
        shape_add_triangle(&careless, xyz(1e6, -3e5, 0), xyz(1e6, -3e5, 0.5), xyz(1e6, -3e5 + 0.5, 0));
        shape_add_triangle(&careless, 0, xyz(0.1, -0.2, 0.3), xyz(0.3, -0.6, 0.9));
        shape_add_triangle(&careless, xyz(0.5, 1, 0.5), xyz(0.5, 1, 0.5), xyz(0.5, 1, 0.5));
        rutile_scene *scenes[] = {scene_of(model_shape()), scene_of(careless)};
        add_shape(scenes[1], box_shape(), with_alpha(lambert(1), RUTILE_ALPHA_MASK, 0), pose_at(xyz(0, 0.5, 0), 4));
        test_picture pictures[2];
        for (int i = 0; i < 2; i++) {
            rutile_rig_desc rig = rutile_rig_defaults();
            assert_ok(rutile_scene_set_rig(scenes[i], &rig, &test_error));
            pictures[i] = render_picture(scenes[i], studio_render(projection));
            rutile_scene_destroy(scenes[i]);
        }
        assert_near(picture_difference(&pictures[1], &pictures[0]), 0, 1e-4);
        for (size_t i = 3; i < (size_t)4 * 24 * 24; i += 4) assert_near(pictures[1].rgba[i], pictures[0].rgba[i], 1e-4);
        picture_free(&pictures[0]);
        picture_free(&pictures[1]);
    }
}

static rutile_scene *model_with_vertex_alpha(float alpha) {
    rutile_scene *scene = scene_of(model_shape());
    rutile_mesh_desc mesh = rutile_mesh_defaults();
    mesh.vertex_count = 3;
    mesh.triangle_count = 1;
    mesh.positions = (const float[]){-2, 0, 0, 2, 0, 0, 0, 3, 0};
    mesh.colors = (const float[]){1, 1, 1, 0, 1, 1, 1, 0, 1, 1, 1, alpha};
    mesh.material = add_material(scene, with_alpha(lambert(1), RUTILE_ALPHA_BLEND, 1));
    rutile_id id;
    assert_ok(rutile_scene_add_mesh(scene, &mesh, &id, &test_error));
    place_mesh(scene, id, AFFINE_IDENTITY);
    return scene;
}

static rutile_scene *model_with_texel_alpha(rutile_alpha_mode mode, uint8_t alpha) {
    rutile_scene *scene = scene_of(model_shape());
    const uint8_t texels[16] = {[15] = alpha};
    add_shape(scene, box_shape(), with_texels(scene, with_alpha(lambert(1), mode, 1), texels), pose_at(0, 3));
    return scene;
}

TEST(only_fully_clear_parts_are_left_out) {
    assert_is_model(model_with(ball_at(0, 3), with_alpha(lambert(1), RUTILE_ALPHA_BLEND, 0)));
    assert_is_model(model_with(ball_at(0, 3), with_alpha(lambert(1), RUTILE_ALPHA_MASK, 0.4f)));
    assert_is_model(model_with_vertex_alpha(0));
    assert_is_model(model_with_texel_alpha(RUTILE_ALPHA_BLEND, 0));
    assert_is_model(model_with_texel_alpha(RUTILE_ALPHA_MASK, 100));
    assert_is_whole(model_with(ball_at(0, 3), with_alpha(lambert(1), RUTILE_ALPHA_BLEND, 0.05f)));
    assert_is_whole(model_with(ball_at(0, 3), with_alpha(lambert(1), RUTILE_ALPHA_OPAQUE, 0)));
    assert_is_whole(model_with_vertex_alpha(0.5f));
    assert_is_whole(model_with_texel_alpha(RUTILE_ALPHA_MASK, 200));
}

static rutile_scene *model_on_texture(uint8_t grey, uint8_t alpha, bool is_unlit, double height) {
    rutile_scene *scene = scene_of(model_shape());
    const uint8_t texels[16] = {255, 255, 255, 0, grey, grey, grey, alpha, grey, grey, grey, alpha};
    rutile_material_desc material = with_texels(scene, with_alpha(lambert(1), RUTILE_ALPHA_BLEND, 1), texels);
    material.unlit = is_unlit;
    add_shape(scene, quad_shape(), material, pose_at(xyz(0, height, 0), 2));
    return scene;
}

TEST(a_baked_shadow_is_left_out_but_not_a_rug_or_a_canopy) {
    assert_is_model(model_with(grid(3, 5), with_alpha(lambert(0), RUTILE_ALPHA_BLEND, 0.5f)));
    assert_is_model(model_on_texture(30, 128, false, -0.2));
    assert_is_model(model_on_texture(0, 255, false, 0.01));
    assert_is_model(model_on_texture(160, 128, true, 0));
    assert_is_whole(model_on_texture(60, 255, false, 0));
    assert_is_whole(model_on_texture(160, 128, false, 0));
    assert_is_whole(model_on_texture(30, 128, false, 1.2));
    assert_is_whole(model_with(grid(3, 1), lambert(0)));
    rutile_scene *alone = new_scene();
    add_shape(alone, quad_shape(), with_alpha(lambert(0), RUTILE_ALPHA_BLEND, 0.5f), AFFINE_IDENTITY);
    assert_is_whole(alone);
}

TEST(a_huge_ground_of_any_kind_is_left_out) {
    random_stream random = {7};
    for (int round = 0; round < 80; round++) {
        double width = pow(10, random_between(&random, 1.85, 3.5));
        int kind = round / 2 % 4;
        test_shape ground = kind == 0   ? grid(width, 1)
                            : kind == 1 ? grid(width, 40)
                            : kind == 2 ? disc(width)
                                        : slab(width, random_between(&random, 0.001, 0.03) * width);
        dvec3 offset = random_point(&random) * xyz(0.3 * width, 0, 0.3 * width);
        ground = shape_baked(ground, pose_within(pose_at(offset, 1), pose_turned(xyz(0, 1, 0), 11 * round)));
        for (int i = 0; i < round % 3; i++) { /* specks over it and under it */
            dvec3 at = xyz(0.2 * width, i ? -0.1 * width : 2, 0);
            shape_add_triangle(&ground, at, at + xyz(0.01, 0, 0), at + xyz(0, 0.01, 0));
        }
        assert_is_model(round % 2 ? model_with(ground, lambert(1)) : scene_of(joined(ground, model_shape())));
    }
    assert_is_model(model_with(shape_baked(grid(10, 1), pose_at(xyz(0, 0.01, 0), 1)), lambert(1)));
    assert_is_model(
        model_with(joined(grid(1000, 1), shape_baked(grid(50, 1), pose_at(xyz(0, 0.01, 0), 1))), lambert(1)));
}

/* A floor that curves up into a wall. */
static test_shape sweep(double width) {
    test_shape shape = grid(width, 1);
    for (int i = 0; i < 90; i += 15) {
        dvec3 from = xyz(0, 1 - leaning(i).y, -leaning(i).x) * (width / 2) - xyz(0, 0, width / 2),
              to = xyz(0, 1 - leaning(i + 15).y, -leaning(i + 15).x) * (width / 2) - xyz(0, 0, width / 2),
              side = xyz(width / 2, 0, 0);
        shape_add_triangle(&shape, from - side, from + side, to + side);
        shape_add_triangle(&shape, from - side, to + side, to - side);
    }
    return shape;
}

TEST(a_backdrop_of_any_shape_is_left_out) {
    rutile_material_desc single_sided = lambert(1), unlit = lambert(1);
    single_sided.double_sided = false;
    unlit.unlit = true;
    test_shape bumpy = grid(100, 20), dome = {0}, ball = ball_at(0, 50);
    for (float *p = bumpy.positions.items; p < bumpy.positions.items + bumpy.positions.count; p += 3)
        p[1] = 0.05f * sinf(p[0] + 2 * p[2]);
    for (const float *p = ball.positions.items; p < ball.positions.items + ball.positions.count; p += 9)
        shape_add_triangle(&dome, dvec3_from(p), dvec3_from(p + 6), dvec3_from(p + 3));
    assert_is_model(model_with(sweep(25), lambert(1)));
    assert_is_model(model_with(bumpy, lambert(1)));
    assert_is_model(model_with(shape_baked(grid(100, 1), pose_turned(xyz(1, 0, 0), 2)), lambert(1)));
    assert_is_model(model_with(slab(20, 0.2), lambert(1)));
    assert_is_model(model_with(grid(5, 1), unlit));
    assert_is_model(model_with(dome, single_sided));
    assert_is_whole(model_with(ball, single_sided));
    assert_is_whole(model_with(sweep(8), lambert(1)));
}

TEST(a_careful_model_is_framed_whole) {
    assert_is_whole(model_with(slab(40, 1), lambert(1))); /* a lid with a knob */
    assert_is_whole(
        model_with(shape_baked(grid(20, 1), pose_at(xyz(7, 0, 0), 1)), lambert(1))); /* a mat with a badge */
    assert_is_whole(scene_of(grid(100, 1)));
    assert_is_whole(model_with(grid(4, 1), lambert(1)));                    /* a rug */
    assert_is_whole(model_with(slab(20, 0.5), lambert(1)));                 /* a plate with a cherry */
    assert_is_whole(model_with(ball_at(xyz(30, 0.5, 0), 0.5), lambert(1))); /* earrings */

    test_shape table = slab(40, 1), pieces = grid(30, 8), exploded = model_shape(), field = {0}, mast = model_shape();
    for (int i = 0; i < 4; i++) {
        dvec3 corner = xyz(i & 1 ? 1 : -1, 0, i & 2 ? 1 : -1);
        table = joined(table, shape_baked(box_shape(), pose_at(18 * corner - xyz(0, 11, 0), xyz(1, 10, 1))));
        pieces = joined(pieces, ball_at(12 * corner + xyz(0, 0.5, 0), 0.5));
        exploded = joined(exploded, shape_baked(box_shape(), pose_at(2 * corner, 0.02)));
    }
    random_stream random = {5};
    for (int i = 0; i < 400; i++) field = joined(field, shape_baked(box_shape(), pose_at(random_point(&random), 1e-3)));
    for (int i = 0; i < 200; i++)
        mast = joined(mast, shape_baked(box_shape(), pose_at(xyz(0, 1 + i / 16.0, 0), xyz(1e-4, 1 / 32.0, 1e-4))));
    assert_is_whole(model_with(table, lambert(1)));
    assert_is_whole(scene_of(pieces));
    assert_is_whole(scene_of(exploded));
    assert_is_whole(scene_of(field));
    assert_is_whole(scene_of(mast));

    /* A painting with a label, lying and hanging; and a patterned rug. */
    assert_is_whole(scene_of(joined(grid(100, 1), shape_baked(grid(2, 2), pose_at(xyz(0, 0.1, 0), 1)))));
    assert_is_whole(model_with(shape_baked(grid(100, 1), pose_turned(xyz(1, 0, 0), 90)), lambert(1)));
    rutile_scene *scene = scene_of(model_shape());
    add_shape(scene, quad_shape(), with_texels(scene, lambert(1), (const uint8_t[16]){0}), pose_at(0, 6));
    assert_is_whole(scene);
}

/* In a large scene, most meshes count as their boxes. */
TEST(large_meshes_and_many_instances_lose_the_same_things) {
    for (int kind = 0; kind < 3; kind++) {
        test_shape fine = shape_baked(sphere_shape(70, false), pose_at(xyz(0, 0.5, 0), 0.5));
        if (kind == 1) fine = joined(fine, ball_at(xyz(3, 0, 0), 0.002));
        assert_is_model(scene_of(kind == 2 ? joined(fine, grid(50, 100)) : fine));
    }
    assert_is_model(scene_of(joined(grid(50, 170), shape_baked(box_shape(), pose_at(xyz(0, 0.5, 0), 0.5)))));
    rutile_scene *scene = scene_of(grid(100, 1));
    rutile_id ball = add_shape(scene, model_shape(), lambert(1), AFFINE_IDENTITY);
    for (int i = 0; i < 300; i++) place_mesh(scene, ball, i > 0 ? AFFINE_IDENTITY : pose_at(xyz(0, 900, 0), 0.1));
    assert_is_model(scene);
}

/* The automatic floor would make a pixel transparent, and so would a ray that starts under the ground. */
TEST(a_ground_fills_the_picture_around_the_model) {
    for (int step = 0; step < 3; step++) {
        double sunken = step == 1 ? 0.2 : -0.1;
        rutile_scene *scene = model_with(shape_baked(grid(400, 1), pose_at(xyz(0, sunken, 0), 1)), lambert(1));
        rutile_render_desc desc =
            studio_render(step == 2 ? RUTILE_PROJECTION_ORTHOGRAPHIC : RUTILE_PROJECTION_PERSPECTIVE);
        desc.elevation = step == 2 ? 3 : 30;
        desc.aovs = 1u << RUTILE_AOV_ID;
        rutile_picture *picture;
        assert_ok(rutile_render(scene, &desc, &picture, &test_error));
        int counts[2] = {0};
        for (uint32_t pixel = 0; pixel < 24 * 24; pixel++) {
            rutile_pick pick = {.struct_size = sizeof pick};
            assert_ok(rutile_picture_pick(picture, scene, pixel % 24, pixel / 24, &pick, &test_error));
            assert_in_range(pick.node, 0, 1);
            counts[pick.node]++;
        }
        assert_in_range(counts[0], 200, 350);
        rutile_picture_destroy(picture);
        rutile_scene_destroy(scene);
    }
}
