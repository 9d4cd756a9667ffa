/* Shift, depth of field, clipping and panoramas. */
#include "support/renders.h"
#include "support/scenes.h"

enum { SIDE = 64 };

/* An emissive square on the -Z axis, facing the origin. */
static rutile_scene *square_at(double depth, double half_width) {
    rutile_scene *scene = new_scene();
    add_shape(scene, quad_shape(), emissive(lambert(0), 1),
              pose_within(pose_at(xyz(0, 0, -depth), half_width), pose_turned(xyz(1, 0, 0), 90)));
    return scene;
}

typedef struct spot {
    double area, x, y, width; /* in pixels; the width of the columns that it touches */
} spot;

static spot spot_of(rutile_scene *scene, rutile_camera_desc camera, rutile_projection projection) {
    add_camera_as(scene, camera, AFFINE_IDENTITY);
    rutile_render_desc desc = plain_render(SIDE, SIDE, 64);
    desc.projection = projection;
    test_picture picture = render_picture(scene, desc);
    spot found = {0};
    for (uint32_t x = 0; x < SIDE; x++) {
        double before = found.area;
        for (uint32_t y = 0; y < SIDE; y++) {
            double value = picture_pixel(&picture, x, y).x;
            found = (spot){found.area + value, found.x + value * (x + 0.5), found.y + value * (y + 0.5), found.width};
        }
        found.width += found.area > before + 0.01;
    }
    picture_free(&picture);
    rutile_scene_destroy(scene);
    return (spot){found.area, found.x / found.area, found.y / found.area, found.width};
}

static rutile_camera_desc wide_camera(rutile_projection projection) {
    rutile_camera_desc camera = rutile_camera_defaults();
    camera.fov = 90;
    camera.projection = projection;
    return camera;
}

TEST(shift_moves_the_view_by_halves_of_the_frame) {
    for (rutile_projection projection = 0; projection <= RUTILE_PROJECTION_ORTHOGRAPHIC; projection++) {
        rutile_camera_desc camera = wide_camera(projection);
        camera.shift[0] = 0.25f;
        camera.shift[1] = 0.5f;
        spot seen = spot_of(square_at(1, 0.5), camera, RUTILE_PROJECTION_OF_CAMERA);
        assert_near(seen.area, 32 * 32, 0.1);
        assert_true(seen.width == 32 && fabs(seen.x - 24) < 0.01 && fabs(seen.y - 48) < 0.01);
    }
}

TEST(a_lens_blurs_by_the_thin_lens_law_and_keeps_the_light) {
    rutile_camera_desc camera = wide_camera(RUTILE_PROJECTION_PERSPECTIVE);
    camera.aperture = 1;
    camera.focus = 2;
    assert_near(spot_of(square_at(2, 0.5), camera, RUTILE_PROJECTION_OF_CAMERA).width, 16, 0);
    spot blurred = spot_of(square_at(4, 1), camera, RUTILE_PROJECTION_OF_CAMERA);
    assert_near(blurred.width, 16 + SIDE / 2.0 * (1 / 2.0 - 1 / 4.0), 0);
    assert_near(blurred.area, 16 * 16, 1);
}

TEST(near_and_far_are_depths) {
    for (rutile_projection projection = 0; projection <= RUTILE_PROJECTION_ORTHOGRAPHIC; projection++) {
        rutile_camera_desc camera = wide_camera(projection);
        camera.near = 1;
        camera.far = 2;
        const double depths[] = {0.99, 1.01, 1.99, 2.01};
        for (size_t i = 0; i < COUNT_OF(depths); i++)
            assert_near(spot_of(square_at(depths[i], 9), camera, RUTILE_PROJECTION_OF_CAMERA).area,
                        i % 3 ? SIDE * SIDE : 0, 0.01);
    }
}

TEST(another_projection_keeps_the_subjects_size) {
    for (rutile_projection own = 0; own <= RUTILE_PROJECTION_ORTHOGRAPHIC; own++)
        assert_near(spot_of(square_at(3, 0.75), wide_camera(own), !own).width, own ? 48 : 16, 0);
    spot framed = spot_of(square_at(3, 0.75), wide_camera(0), RUTILE_PROJECTION_EQUIRECT);
    assert_true(fabs(framed.x - SIDE / 2.0) < 0.05 && fabs(framed.y - SIDE / 2.0) < 0.05);
}

static rutile_scene *emissive_room(void) {
    rutile_scene *scene = new_scene();
    for (int wall = 0; wall < 6; wall++) {
        dvec3 centre = 0, reach = 3;
        centre[wall % 3] = wall < 3 ? 2 : -2.5;
        reach[wall % 3] = 0.1;
        add_shape(scene, box_shape(), emissive(lambert(0), 0.3f * (float)(wall + 1)), pose_at(centre, reach));
    }
    add_light(scene, white_light(RUTILE_LIGHT_RECT, 20), pose_looking(xyz(0.8, 0.8, -0.5), 0));
    return scene;
}

TEST(a_panorama_loaded_as_a_sky_gives_back_the_scenes_radiance) {
    enum { WIDTH = 256, HEIGHT = 128, DIRECTIONS = 96 };
    rutile_scene *room = emissive_room(), *sky = new_scene();
    add_camera_as(room, wide_camera(RUTILE_PROJECTION_EQUIRECT), AFFINE_IDENTITY);
    test_picture panorama = render_picture(room, plain_render(WIDTH, HEIGHT, 2));
    static float rgb[3 * WIDTH * HEIGHT];
    for (size_t i = 0; i < COUNT_OF(rgb); i++) rgb[i] = panorama.rgba[i / 3 * 4 + i % 3];
    set_sky_image(sky, WIDTH, HEIGHT, rgb, 0);
    int agreeing = 0;
    for (int i = 0; i < DIRECTIONS; i++) {
        double y = 1 - (2 * i + 1.0) / DIRECTIONS, around = 2.399963 * i;
        dvec3 direction = xyz(sqrt(1 - y * y) * cos(around), y, sqrt(1 - y * y) * sin(around));
        agreeing += fabs(radiance_along(sky, 0, direction, 1).x / radiance_along(room, 0, direction, 1).x - 1) < 0.01;
    }
    assert_in_range(agreeing, DIRECTIONS - 8, DIRECTIONS); /* the rest lie on an edge */
    picture_free(&panorama);
    rutile_scene_destroy(room);
    rutile_scene_destroy(sky);
}

TEST(a_panorama_turns_with_its_camera_and_is_twice_as_wide_as_high) {
    rutile_scene *scene = square_at(1, 0.2);
    add_camera_as(scene, wide_camera(RUTILE_PROJECTION_EQUIRECT), pose_looking(0, xyz(1, 0, 0)));
    test_picture picture = render_picture(scene, plain_render(0, 0, 1));
    assert_true(picture.width == 1024 && picture.height == 512);
    assert_color(picture_pixel(&picture, 256, 256), 1, 1e-5);
    assert_color(picture_pixel(&picture, 768, 256), 0, 0);
    picture_free(&picture);
    rutile_scene_destroy(scene);
}
