/* Renders test scenes through the public API, and measures the pictures. */
#ifndef TESTS_RENDERS_H
#define TESTS_RENDERS_H

#include "support/check.h"
#include "support/poses.h"

/* Settings for an unbiased reference render on the CPU, with every bounce limit at its maximum. */
rutile_render_desc plain_render(uint32_t width, uint32_t height, uint32_t samples);

typedef struct test_picture {
    uint32_t width, height;
    float *rgba;
    char film_hash[32];
} test_picture;

/* Copies a picture's pixels and destroys it. Fails the test if any sample was not finite. */
test_picture take_picture(rutile_picture *picture);
test_picture render_picture(const rutile_scene *scene, rutile_render_desc desc);
void picture_free(test_picture *picture);

dvec3 picture_pixel(const test_picture *picture, uint32_t x, uint32_t y);
dvec3 picture_mean(const test_picture *picture);

/* The mean absolute difference of two pictures, divided by the reference's mean. */
double picture_difference(const test_picture *picture, const test_picture *reference);

dvec3 render_mean(const rutile_scene *scene, rutile_render_desc desc);

/* Estimates the radiance along one ray from about `paths` paths. Adds a narrow camera to the scene. */
dvec3 radiance_along(rutile_scene *scene, dvec3 from, dvec3 target, uint32_t paths);

/* Like radiance_along, with the given render settings. */
dvec3 radiance_under(rutile_render_desc desc, rutile_scene *scene, dvec3 from, dvec3 target);

/* Asserts that each channel is within a relative tolerance of its expected value. A single number means a grey. */
#define assert_color(color, expected, share) check_color(color, expected, share, #color, __FILE__, __LINE__)
void check_color(dvec3 color, dvec3 expected, double share, const char *what, const char *file, int line);

#endif
