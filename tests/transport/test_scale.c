/* Rays leave surfaces cleanly at any size and place: no surface shadows itself, and no light leaks. */
#include "support/assorted.h"
#include "support/renders.h"

typedef struct setting {
    double scale;
    dvec3 place;
} setting;

#define TEN_KILOMETRES \
    { 6000, 4800, -6400 }

static const setting settings[] = {
    {1e-3, {0, 0, 0}}, {0.03, {0, 0, 0}},   {70, {0, 0, 0}},
    {1e4, {0, 0, 0}},  {1, TEN_KILOMETRES}, {1e-3, TEN_KILOMETRES},
};

/* The setting's pose, rotated so that no coordinate is exact. */
static affine askew(setting s) { return pose_within(pose_at(s.place, s.scale), pose_turned(xyz(1, 2, 3), 37)); }

/* Staging then keeps the origin where it is, and cannot help a subject that is far from it. The box that holds it there
 * counts as visible, since its texture has an opaque texel, but shows only the clear one. */
static void pin_centre(rutile_scene *scene) {
    rutile_material_desc clear = with_alpha(lambert(0), RUTILE_ALPHA_MASK, 1);
    clear.base_color_texture.image = add_image(scene, 2, 1, (const uint8_t[8]){[7] = 255});
    clear.base_color_texture.nearest = true;
    clear.base_color_texture.scale[0] = 0;
    rutile_id mesh = add_mesh(scene, shape_with_degenerate_triangles(box_shape()), clear);
    for (int i = 0; i < 4; i++) place_mesh(scene, mesh, pose_at(0, 1e5));
}

/* Adds a shape, as an instance or in world space. */
static void add_subject(rutile_scene *scene, test_shape shape, affine pose, bool is_instanced) {
    rutile_id mesh =
        add_shape(scene, is_instanced ? shape_with_degenerate_triangles(shape) : shape, lambert(0.9f), pose);
    if (is_instanced) place_mesh(scene, mesh, pose_within(pose, pose_at(xyz(0, -5, 0), 1)));
}

static void assert_every_pixel(rutile_scene *scene, uint32_t samples, double expected, double share) {
    test_picture picture = render_picture(scene, plain_render(32, 32, samples));
    for (uint32_t y = 0; y < picture.height; y++)
        for (uint32_t x = 0; x < picture.width; x++) assert_color(picture_pixel(&picture, x, y), expected, share);
    picture_free(&picture);
    rutile_scene_destroy(scene);
}

/* One sample in shadow would darken its pixel by a sixteenth. */
static void check_sunlit_floor(rutile_scene *scene, affine pose, double width, bool is_instanced) {
    add_subject(scene, quad_shape(), pose_within(pose, pose_at(xyz(0.3 * width, 0, 0), xyz(width, 1, width))),
                is_instanced);
    add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, M_PI), pose_within(pose, pose_looking(leaning(85), 0)));
    add_camera(scene, 20, pose_within(pose, pose_looking(leaning(-40), 0)));
    assert_every_pixel(scene, 16, 0.9 * cos(radians(85)), 0.02);
}

static void check_closed_room(rutile_scene *scene, affine pose, bool is_instanced) {
    float scale = (float)dvec3_length(pose.x);
    add_subject(scene, box_shape(), pose, is_instanced);
    set_uniform_sky(scene, 1);
    add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, 3), pose_within(pose, pose_looking(xyz(1, 1, 1), 0)));
    add_light(scene, white_light(RUTILE_LIGHT_POINT, scale * scale), pose_within(pose, pose_at(xyz(1.05, 0, 0), 1)));
    add_camera(scene, 100, pose_within(pose, pose_looking(0, xyz(1, 1, 1))));
    assert_every_pixel(scene, 16, 0, 0);
}

TEST(the_picture_is_the_same_at_any_size_and_place) {
    rutile_render_desc desc = plain_render(32, 24, 512); /* enough to dilute a bright path that rounding diverts */
    rutile_scene *scene = assorted_scene(AFFINE_IDENTITY);
    test_picture reference = render_picture(scene, desc);
    rutile_scene_destroy(scene);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        scene = assorted_scene(pose_at(settings[i].place, settings[i].scale));
        test_picture picture = render_picture(scene, desc);
        assert_near(picture_difference(&picture, &reference), 0, 0.002);
        picture_free(&picture);
        rutile_scene_destroy(scene);
    }
    picture_free(&reference);
}

TEST(a_floor_does_not_shadow_itself) {
    for (int is_instanced = 0; is_instanced < 2; is_instanced++)
        for (size_t i = 0; i < COUNT_OF(settings); i++) {
            check_sunlit_floor(new_scene(), askew(settings[i]), 2, is_instanced);
            check_sunlit_floor(new_scene(), askew(settings[i]), 1000, is_instanced);
        }
}

TEST(a_closed_room_is_dark) {
    for (int is_instanced = 0; is_instanced < 2; is_instanced++)
        for (size_t i = 0; i < COUNT_OF(settings); i++)
            check_closed_room(new_scene(), askew(settings[i]), is_instanced);
}

TEST(a_floor_far_from_the_rest_of_the_scene_does_not_shadow_itself) {
    for (int is_instanced = 0; is_instanced < 2; is_instanced++) {
        rutile_scene *scene = new_scene();
        pin_centre(scene);
        check_sunlit_floor(scene, askew((setting){3, TEN_KILOMETRES}), 2, is_instanced);
    }
}

TEST(a_grain_on_a_floor_a_kilometre_wide_casts_its_shadow) {
    rutile_scene *scene = new_scene();
    add_shape(scene, quad_shape(), lambert(1), pose_at(xyz(100, 0, 30), 500));
    add_shape(scene, box_shape(), lambert(0), pose_at(xyz(0, 0.5e-3, 0), 0.5e-3));
    add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, M_PI), pose_looking(leaning(45), 0));
    dvec3 just_in = xyz(-1.49e-3, 0, 0), just_out = xyz(-1.51e-3, 0, 0), to_eye = 0.01 * leaning(-30);
    assert_color(radiance_along(scene, just_in + to_eye, just_in, 64), 0, 0);
    assert_color(radiance_along(scene, just_out + to_eye, just_out, 64), cos(radians(45)), 1e-4);
    rutile_scene_destroy(scene);
}
