/* The firefly clamp and path regularisation, on sharp lobes under a small sun. */
#include "support/assorted.h"
#include "support/renders.h"

#include <stdlib.h>

enum { WIDTH = 96, HEIGHT = 54 };

static rutile_scene *firefly_scene(void) {
    rutile_scene *scene = new_scene();
    add_shape(scene, quad_shape(), lambert(0.6f), pose_at(0, 8));
    add_shape(scene, box_shape(), lambert(0.6f), pose_at(xyz(0, 2, -2), xyz(8, 2, 0.1)));
    add_exact_shape(scene, ball_shape(0.5f), tinted(metal(0.02f), 0.9f, 0.9f, 0.9f), pose_at(xyz(-1.3, 0.5, 0), 1));
    add_shape(scene, box_shape(), coated(tinted(plastic(0.5f), 0.7f, 0.05f, 0.05f), 0.05f),
              pose_at(xyz(0, 0.5, -0.5), xyz(0.4, 0.5, 0.03)));
    add_shape(scene, box_shape(), solid_glass(0.01f, 1.5f), pose_at(xyz(1.3, 0.41, 0), 0.4));
    rutile_light_desc sun = white_light(RUTILE_LIGHT_DIRECTIONAL, 3);
    sun.radius = 3;
    add_light(scene, sun, pose_looking(xyz(0.4, 0.8, 0.6), 0));
    set_uniform_sky(scene, 0.03f);
    add_camera(scene, 35, pose_looking(xyz(0, 1.5, 4), xyz(0, 0.4, 0)));
    return scene;
}

static double luminance_at(const test_picture *picture, uint32_t x, uint32_t y) {
    return dvec3_dot(picture_pixel(picture, x, y), xyz(0.2126, 0.7152, 0.0722));
}

static int by_value(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

typedef struct findings {
    int outliers; /* pixels over four times the median around them */
    double glint, mean;
} findings;

static findings look_at(float clamp, float filter) {
    rutile_scene *scene = firefly_scene();
    rutile_render_desc desc = plain_render(WIDTH, HEIGHT, 128);
    desc.bounces = rutile_render_defaults().bounces;
    desc.clamp_indirect = clamp;
    desc.filter_glossy = filter;
    test_picture picture = render_picture(scene, desc);
    findings found = {.mean = picture_mean(&picture).y};
    for (uint32_t y = 2; y < HEIGHT - 2; y++)
        for (uint32_t x = 2; x < WIDTH - 2; x++) {
            double around[25], own = luminance_at(&picture, x, y);
            for (uint32_t i = 0; i < 25; i++) around[i] = luminance_at(&picture, x + i % 5 - 2, y + i / 5 - 2);
            qsort(around, 25, sizeof *around, by_value);
            found.outliers += own > 4 * fmax(around[12], 0.01);
            found.glint = fmax(found.glint, own);
        }
    picture_free(&picture);
    rutile_scene_destroy(scene);
    return found;
}

TEST(each_control_cuts_the_outliers_to_a_third_and_keeps_the_glint) {
    findings plain = look_at(0, 0), controlled[] = {look_at(4, 0), look_at(0, 0.25f)};
    for (size_t i = 0; i < COUNT_OF(controlled); i++) {
        assert_in_range(controlled[i].outliers, 1, plain.outliers / 3);
        assert_near(controlled[i].glint / plain.glint, 1, 0.02);
    }
    assert_near(controlled[1].mean / plain.mean, 1, 0.02);
}

TEST(the_clamp_spares_one_bounce_and_keeps_the_hue_of_the_next) {
    rutile_scene *scene = new_scene();
    set_sky_image(scene, 1, 1, (const float[]){20, 10, 0}, 0);
    add_shape(scene, quad_shape(), metal(0), AFFINE_IDENTITY);
    rutile_render_desc desc = plain_render(1, 1, 4);
    desc.clamp_indirect = 2;
    assert_color(radiance_under(desc, scene, leaning(45), 0), xyz(20, 10, 0), 1e-4);
    add_shape(scene, quad_shape(), metal(0), pose_at(xyz(-2, 2, 0), 0.5));
    assert_color(radiance_under(desc, scene, leaning(45), 0), xyz(20, 10, 0) * 2 / (20 * 0.2126 + 7.152), 1e-4);
    rutile_scene_destroy(scene);
}

TEST(both_samplers_agree) {
    rutile_scene *scene = assorted_scene(AFFINE_IDENTITY);
    rutile_render_desc desc = plain_render(48, 27, 64);
    desc.clamp_indirect = 4;
    test_picture sobol = render_picture(scene, desc);
    desc.sampler = RUTILE_SAMPLER_PCG;
    test_picture pcg = render_picture(scene, desc);
    assert_color(picture_mean(&pcg), picture_mean(&sobol), 0.01);
    assert_string_not_equal(pcg.film_hash, sobol.film_hash);
    picture_free(&sobol);
    picture_free(&pcg);
    rutile_scene_destroy(scene);
}
