/* Renders test scenes, and measures the pictures. */
#include "support/renders.h"

#include "support/scenes.h"

#include <stdio.h>
#include <stdlib.h>

rutile_render_desc plain_render(uint32_t width, uint32_t height, uint32_t samples) {
    rutile_render_desc desc = rutile_render_defaults();
    desc.width = width;
    desc.height = height;
    desc.samples = samples;
    desc.quality = RUTILE_QUALITY_REFERENCE;
    desc.bounces = (rutile_bounces){RUTILE_MAX_BOUNCES, RUTILE_MAX_BOUNCES, RUTILE_MAX_BOUNCES, RUTILE_MAX_BOUNCES};
    desc.device = "cpu";
    desc.threads = 2;
    return desc;
}

test_picture take_picture(rutile_picture *picture) {
    const rutile_stats *stats = rutile_picture_stats(picture);
    assert_int_equal(stats->nonfinite, 0);
    test_picture taken = {.width = stats->width, .height = stats->height};
    taken.rgba = array_zeroed((size_t)taken.width * taken.height, 4 * sizeof *taken.rgba);
    assert_non_null(taken.rgba);
    rutile_picture_read(picture, taken.rgba, 0);
    snprintf(taken.film_hash, sizeof taken.film_hash, "%s", stats->film_hash);
    rutile_picture_destroy(picture);
    return taken;
}

test_picture render_picture(const rutile_scene *scene, rutile_render_desc desc) {
    rutile_picture *picture;
    assert_ok(rutile_render(scene, &desc, &picture, &test_error));
    return take_picture(picture);
}

void picture_free(test_picture *picture) {
    free(picture->rgba);
    *picture = (test_picture){0};
}

dvec3 picture_pixel(const test_picture *picture, uint32_t x, uint32_t y) {
    return dvec3_from(picture->rgba + 4 * ((size_t)y * picture->width + x));
}

dvec3 picture_mean(const test_picture *picture) {
    dvec3 sum = 0;
    for (uint32_t y = 0; y < picture->height; y++)
        for (uint32_t x = 0; x < picture->width; x++) sum += picture_pixel(picture, x, y);
    return sum / ((double)picture->width * picture->height);
}

double picture_difference(const test_picture *picture, const test_picture *reference) {
    assert_true(picture->width == reference->width && picture->height == reference->height);
    double difference = 0, total = 0;
    for (size_t i = 0; i < 4 * (size_t)picture->width * picture->height; i++) {
        if (i % 4 == 3) continue;
        difference += fabs((double)picture->rgba[i] - reference->rgba[i]);
        total += reference->rgba[i];
    }
    return difference / total;
}

dvec3 render_mean(const rutile_scene *scene, rutile_render_desc desc) {
    test_picture picture = render_picture(scene, desc);
    dvec3 mean = picture_mean(&picture);
    picture_free(&picture);
    return mean;
}

dvec3 radiance_under(rutile_render_desc desc, rutile_scene *scene, dvec3 from, dvec3 target) {
    char camera[16];
    snprintf(camera, sizeof camera, "%u", add_camera(scene, 1e-3f, pose_looking(from, target)));
    desc.camera = camera;
    return render_mean(scene, desc);
}

dvec3 radiance_along(rutile_scene *scene, dvec3 from, dvec3 target, uint32_t paths) {
    return radiance_under(plain_render(1, 1, paths), scene, from, target);
}

void check_color(dvec3 color, dvec3 expected, double share, const char *what, const char *file, int line) {
    for (int channel = 0; channel < 3; channel++)
        check_near(color[channel], expected[channel], share * expected[channel], what, file, line);
}
