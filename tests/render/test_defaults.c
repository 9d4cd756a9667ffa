/* A render's default sky and sample count. */
#include "support/renders.h"
#include "support/scenes.h"

/* The only lamp is out of sight, so whatever shows is the sky. */
static bool gets_the_studio(bool has_camera, bool has_light, rutile_quality quality) {
    rutile_scene *scene;
    assert_ok(rutile_scene_create(&scene, &test_error));
    if (has_camera) add_camera(scene, 40, AFFINE_IDENTITY);
    if (has_light) add_light(scene, white_light(RUTILE_LIGHT_POINT, 1), AFFINE_IDENTITY);
    rutile_render_desc desc = plain_render(4, 4, 1);
    desc.quality = quality;
    desc.transparent = RUTILE_OFF;
    double mean = render_mean(scene, desc).x;
    rutile_scene_destroy(scene);
    return mean > 0;
}

TEST(the_studio_lights_a_scene_unless_it_has_both_a_camera_and_a_light) {
    for (int has = 0; has < 4; has++) {
        assert_int_equal(gets_the_studio(has & 1, has & 2, RUTILE_QUALITY_FINAL), has != 3);
        assert_false(gets_the_studio(has & 1, has & 2, RUTILE_QUALITY_REFERENCE));
    }
}

TEST(a_higher_quality_takes_more_samples) {
    rutile_scene *scene = new_scene();
    uint32_t fewer = 0;
    for (rutile_quality quality = RUTILE_QUALITY_DRAFT; quality <= RUTILE_QUALITY_REFERENCE; quality++) {
        rutile_render_desc desc = plain_render(2, 2, 0);
        desc.quality = quality;
        rutile_picture *picture;
        assert_ok(rutile_render(scene, &desc, &picture, &test_error));
        assert_true(rutile_picture_stats(picture)->samples > fewer);
        fewer = rutile_picture_stats(picture)->samples;
        rutile_picture_destroy(picture);
    }
    rutile_scene_destroy(scene);
}
