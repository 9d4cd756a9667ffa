/* Where objects appear in the frame, with a scene's camera and with automatic framing. */
#include "support/renders.h"
#include "support/scenes.h"

static rutile_material_desc lamp(void) { return emissive(lambert(0), 1); }

typedef struct lit_area {
    double left, right, top, bottom; /* fractions of the frame */
} lit_area;

static lit_area lit_area_of(const rutile_scene *scene, rutile_render_desc desc) {
    test_picture picture = render_picture(scene, desc);
    lit_area area = {1, 0, 1, 0};
    for (uint32_t y = 0; y < picture.height; y++)
        for (uint32_t x = 0; x < picture.width; x++)
            if (picture_pixel(&picture, x, y).x > 0)
                area = (lit_area){
                    fmin(area.left, (double)x / picture.width), fmax(area.right, (x + 1.0) / picture.width),
                    fmin(area.top, (double)y / picture.height), fmax(area.bottom, (y + 1.0) / picture.height)};
    picture_free(&picture);
    return area;
}

static double overlap(double pixel, double low, double high) {
    return fmax(fmin(pixel + 1, high) - fmax(pixel, low), 0);
}

/* At a distance of 4, a field of 90 degrees on 8 rows makes a pixel one metre wide. */
TEST(a_pixel_is_the_share_of_it_that_is_covered) {
    rutile_scene *scene = new_scene();
    affine pose = pose_within(pose_at(xyz(3, -2, 1), 1), pose_turned(xyz(1, 2, 3), 70));
    add_shape(scene, box_shape(), lamp(), pose_within(pose, pose_at(xyz(2.5, 1.25, -4), xyz(1.75, 1.5, 1e-6))));
    add_camera(scene, 90, pose_within(pose, pose_at(0, xyz(2, 3, 4))));
    test_picture picture = render_picture(scene, plain_render(12, 8, 256));
    for (uint32_t y = 0; y < 8; y++)
        for (uint32_t x = 0; x < 12; x++)
            assert_near(picture_pixel(&picture, x, y).x,
                        overlap(x, 6 + 2.5 - 1.75, 6 + 2.5 + 1.75) * overlap(y, 4 - 1.25 - 1.5, 4 - 1.25 + 1.5), 0.01);
    picture_free(&picture);
    rutile_scene_destroy(scene);
}

TEST(an_orthographic_view_is_the_same_from_any_distance) {
    const double distances[] = {2, 1e4};
    for (size_t i = 0; i < COUNT_OF(distances); i++) {
        rutile_camera_desc camera = rutile_camera_defaults();
        camera.projection = RUTILE_PROJECTION_ORTHOGRAPHIC;
        camera.height = 2e-3f;
        rutile_scene *scene = new_scene();
        affine turn = pose_turned(xyz(1, 2, 3), 70), facing = pose_within(turn, pose_turned(xyz(1, 0, 0), 90));
        add_shape(scene, quad_shape(), lambert(1), pose_within(facing, pose_at(0, 5e-4)));
        add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, M_PI), turn);
        add_camera_as(scene, camera, pose_within(turn, pose_at(xyz(0, 0, distances[i]), 1)));
        test_picture picture = render_picture(scene, plain_render(64, 64, 4));
        for (uint32_t y = 0; y < 64; y++)
            for (uint32_t x = 0; x < 64; x++)
                assert_near(picture_pixel(&picture, x, y).x, overlap(x, 16, 48) * overlap(y, 16, 48), 1e-4);
        picture_free(&picture);
        rutile_scene_destroy(scene);
    }
}

TEST(a_scene_without_a_camera_is_framed_whole_and_large) {
    const uint32_t sizes[][2] = {{80, 80}, {120, 50}, {50, 120}};
    const dvec3 reaches[] = {{1, 1, 1}, {4e-3, 1e-3, 1e-3}, {200, 1000, 300}};
    for (size_t i = 0; i < COUNT_OF(sizes) * COUNT_OF(reaches); i++) {
        rutile_scene *scene = new_scene();
        add_shape(scene, sphere_shape(4, false), lamp(), pose_at(xyz(500, -20, 7), reaches[i / 3]));
        rutile_render_desc desc = plain_render(sizes[i % 3][0], sizes[i % 3][1], 2);
        desc.azimuth = 50.0f * (float)i;
        desc.elevation = 22.5f * (float)i - 90;
        lit_area area = lit_area_of(scene, desc);
        assert_true(area.left > 0 && area.top > 0 && area.right < 1 && area.bottom < 1);
        bool is_wide = area.right - area.left > area.bottom - area.top;
        double start = is_wide ? area.left : area.top, end = is_wide ? area.right : area.bottom;
        assert_true(end - start > 0.8);
        assert_near(start, 1 - end, 0.05);
        rutile_scene_destroy(scene);
    }
}

TEST(an_orbit_looks_from_its_angles_whatever_cameras_there_are) {
    const float views[3][2] = {{90, 0}, {0, 90}, {0, 0}}; /* from +X, +Y and +Z */
    rutile_scene *scene = new_scene();
    add_shape(scene, box_shape(), lambert(0), AFFINE_IDENTITY);
    add_camera(scene, 40, pose_at(xyz(0, 0, -9), 1));
    for (int axis = 0; axis < 3; axis++) {
        dvec3 side = 0;
        side[axis] = 1;
        add_shape(scene, box_shape(), emissive(lambert(0), (float)axis + 1), pose_at(side, 0.4));
    }
    for (int axis = 0; axis < 3; axis++) {
        rutile_render_desc desc = plain_render(32, 32, 1);
        desc.orbit = true;
        desc.azimuth = views[axis][0];
        desc.elevation = views[axis][1];
        desc.window = (rutile_window){16, 16, 1, 1};
        assert_color(render_mean(scene, desc), axis + 1, 1e-6);
    }
    rutile_scene_destroy(scene);
}

/* Adds a camera that looks at a lamp whose radiance is the camera's number plus one. */
static void add_named_camera(rutile_scene *scene, const char *name, float aspect) {
    rutile_camera_desc camera = rutile_camera_defaults();
    camera.name = name;
    camera.aspect = aspect;
    rutile_node_desc node = rutile_node_defaults();
    assert_ok(rutile_scene_add_camera(scene, &camera, &node.camera, &test_error));
    node.matrix[12] = 10.0 * node.camera;
    assert_ok(rutile_scene_add_node(scene, &node, NULL, &test_error));
    add_shape(scene, box_shape(), emissive(lambert(0), (float)node.camera + 1), pose_at(xyz(node.matrix[12], 0, 0), 1));
}

static rutile_scene *three_cameras(void) {
    rutile_scene *scene = new_scene();
    add_named_camera(scene, "wide", 2);
    add_named_camera(scene, "tall", 0.25f);
    add_named_camera(scene, "0", 0);
    return scene;
}

TEST(a_camera_is_picked_by_its_name_before_its_index) {
    const struct {
        const char *asked;
        int number;
    } cases[] = {{NULL, 0}, {"tall", 1}, {"1", 1}, {"0", 2}};
    rutile_scene *scene = three_cameras();
    rutile_render_desc desc = plain_render(2, 2, 1);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        desc.camera = cases[i].asked;
        assert_color(render_mean(scene, desc), cases[i].number + 1, 1e-6);
    }
    const char *const unknown[] = {"3", "", "-1", "1x", "Tall", "99999999999999999999999"};
    for (size_t i = 0; i < COUNT_OF(unknown); i++) {
        rutile_picture *picture;
        desc.camera = unknown[i];
        assert_fails(rutile_render(scene, &desc, &picture, &test_error), RUTILE_BAD_ARGUMENT, "1 \"tall\"");
    }
    rutile_scene_destroy(scene);
}

/* The error for an invalid window states the frame's size, so the frame need not be rendered. */
TEST(without_a_size_the_frame_has_the_shape_of_the_camera) {
    const struct {
        const char *camera, *size;
    } cases[] = {{"wide", "1024x512"}, {"tall", "256x1024"}, {"2", "1024x1024"}};
    rutile_scene *scene = three_cameras();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        rutile_render_desc desc = plain_render(0, 0, 1);
        desc.camera = cases[i].camera;
        desc.window = (rutile_window){1024, 0, 1, 1};
        rutile_picture *picture;
        assert_fails(rutile_render(scene, &desc, &picture, &test_error), RUTILE_BAD_ARGUMENT, cases[i].size);
    }
    rutile_scene_destroy(scene);
}

/* In the frame of the camera, the lamp reaches from the middle halfway to the right, and down to the edge. */
TEST(a_narrower_frame_holds_all_that_the_camera_sees) {
    for (rutile_projection projection = 0; projection <= RUTILE_PROJECTION_ORTHOGRAPHIC; projection++) {
        rutile_camera_desc camera = rutile_camera_defaults();
        camera.projection = projection;
        camera.fov = 90;
        camera.height = camera.aspect = 2;
        camera.shift[1] = 1;
        rutile_scene *scene = new_scene();
        add_shape(scene, box_shape(), lamp(), pose_at(xyz(0.5, 0.5, -1), xyz(0.499, 0.499, 1e-6)));
        add_camera_as(scene, camera, AFFINE_IDENTITY);
        const struct {
            uint32_t width, height;
            double right, bottom;
        } cases[] = {{32, 16, 0.75, 1}, {64, 16, 0.625, 1}, {32, 32, 0.75, 0.75}, {32, 64, 0.75, 0.625}};
        for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
            rutile_render_desc desc = plain_render(cases[i / 2].width, cases[i / 2].height, 2);
            if (i % 2) { /* as the viewer's command does */
                rutile_picture *picture;
                assert_ok(rutile_render(scene, &desc, &picture, &test_error));
                desc.look = rutile_picture_shot(picture)->look;
                rutile_picture_destroy(picture);
            }
            lit_area area = lit_area_of(scene, desc);
            assert_near(area.left, 0.5, 1e-9);
            assert_near(area.top, 0.5, 1e-9);
            assert_near(area.right, cases[i / 2].right, 1e-9);
            assert_near(area.bottom, cases[i / 2].bottom, 1e-9);
        }
        rutile_scene_destroy(scene);
    }
}
