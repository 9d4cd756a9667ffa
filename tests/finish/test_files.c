/* JPEG, WebP and Radiance files of an emissive sphere on a transparent background, read back by the decoders. */
#include "formats/image/codecs.h"
#include "support/renders.h"
#include "support/scenes.h"
#include "support/scratch.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 45, HEIGHT = 37, PIXELS = WIDTH * HEIGHT };

static const float glow[3] = {0.8f, 0.4f, 0.1f};
static float light[PIXELS][4];
static uint8_t codes[PIXELS][4];

/* Fills `light`, and gives the file's path. */
static const char *write_ball(const char *name) {
    rutile_scene *scene = new_scene();
    rutile_material_desc ball = lambert(0);
    memcpy(ball.emission, glow, sizeof glow);
    add_exact_shape(scene, ball_shape(1), ball, pose_at(xyz(0.3, 0.2, -5), 1));
    add_camera(scene, 40, AFFINE_IDENTITY);
    rutile_render_desc desc = plain_render(WIDTH, HEIGHT, 16);
    desc.transparent = RUTILE_ON;
    rutile_picture *picture;
    assert_ok(rutile_render(scene, &desc, &picture, &test_error));
    rutile_picture_read(picture, light[0], 0);
    rutile_finish_desc finish = rutile_finish_defaults();
    finish.view = RUTILE_VIEW_STANDARD;
    finish.bits = 16; /* which none of these formats has */
    assert_ok(rutile_picture_write(picture, scratch_path(name), &finish, &test_error));
    rutile_picture_destroy(picture);
    rutile_scene_destroy(scene);
    return scratch_path(name);
}

static double code_of(double linear) { return 255 * (1.055 * pow(linear, 1 / 2.4) - 0.055); }

static void decode(byte_span file, texture_decoder *decoder) {
    texture_pixels pixels = {0};
    assert_ok(decoder(file, &pixels, &test_error));
    assert_true(pixels.width == WIDTH && pixels.height == HEIGHT);
    pixels.rgba = codes[0];
    assert_ok(decoder(file, &pixels, &test_error));
}

TEST(a_jpeg_lies_on_white_and_says_that_it_is_srgb) {
    byte_span file;
    assert_ok(file_read(write_ball("ball.jpg"), &file, &test_error));
    decode(file, decode_jpeg);
    double error = 0;
    for (int i = 0; i < PIXELS; i++)
        for (int c = 0; c < 3; c++) error += fabs(codes[i][c] - code_of(light[i][c] + 1 - light[i][3]));
    assert_near(error / (3 * PIXELS), 0, 1);
    assert_memory_equal(codes[0], "\xff\xff\xff", 3);
    const uint8_t color_space_is_srgb[] = {0x01, 0xa0, 3, 0, 1, 0, 0, 0, 1, 0};
    assert_non_null(memmem(file.bytes, file.size, color_space_is_srgb, sizeof color_space_is_srgb));
    file_free(&file);
}

TEST(a_webp_keeps_its_alpha_and_the_colour_of_its_soft_edge) {
    byte_span file;
    assert_ok(file_read(write_ball("ball.webp"), &file, &test_error));
    decode(file, decode_webp);
    for (int i = 0; i < PIXELS; i++) {
        assert_near(codes[i][3], 255 * light[i][3], 0.5);
        for (int c = 0; c < 3; c++) assert_near(light[i][3] * (codes[i][c] - code_of(glow[c])), 0, 4);
    }
    file_free(&file);
}

TEST(a_radiance_file_is_linear_and_premultiplied) {
    float_image image;
    assert_ok(formats_read_sky(write_ball("ball.hdr"), &image, &test_error));
    assert_true(image.width == WIDTH && image.height == HEIGHT);
    for (int i = 0; i < 3 * PIXELS; i++) assert_near(image.rgb[i], light[i / 3][i % 3], light[i / 3][0] / 255);
    free(image.rgb);
}
