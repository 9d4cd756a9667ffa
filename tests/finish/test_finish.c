/* Exposure, view transforms, compositing and sRGB encoding. */
#include "finish/finish.h"
#include "finish/view_transform.h"
#include "support/check.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define RGB(...) ((const float[3]){__VA_ARGS__})

static void assert_viewed_as(const float light[3], const float expected[3]) {
    float rgb[3];
    memcpy(rgb, light, sizeof rgb);
    view_neutral(rgb);
    for (int c = 0; c < 3; c++) assert_near(rgb[c], expected[c], 1e-6);
}

/* The purpose of PBR Neutral: under uniform white light, a glossy dielectric shows its base colour. */
TEST(neutral_takes_the_sheen_off_ordinary_colours_and_nothing_else) {
    random_stream random = {1};
    for (int i = 0; i < 1000; i++) {
        float base[3];
        for (int c = 0; c < 3; c++) base[c] = random_between(&random, 0.04f, 0.76f);
        assert_viewed_as(RGB(base[0] + 0.04f, base[1] + 0.04f, base[2] + 0.04f), base);
    }
}

TEST(neutral_has_the_specified_toe_and_shoulder) {
    assert_viewed_as(RGB(0, 0, 0), RGB(0, 0, 0));
    assert_viewed_as(RGB(0.04f, 0.5f, 0.04f), RGB(0.01f, 0.47f, 0.01f));
    assert_viewed_as(RGB(1.04f, 1.04f, 1.04f), RGB(0.88f, 0.88f, 0.88f));
    /* A peak of 1 becomes 0.88, and 1 - 1 / (0.15 * 0.12 + 1) of the colour turns to grey. */
    float grey = 0.88f * (1 - 1 / 1.018f);
    assert_viewed_as(RGB(0, 1, 0), RGB(grey, 0.88f, grey));
}

static float hue_angle(const float rgb[3]) {
    return atan2f(sqrtf(3) * (rgb[1] - rgb[2]), 2 * rgb[0] - rgb[1] - rgb[2]);
}

TEST(more_light_keeps_its_hue_and_is_never_darker_or_beyond_white) {
    const float orange[3] = {1, 0.4f, 0.1f};
    float before[3] = {0};
    for (int step = -500; step <= 500; step++) {
        float rgb[3];
        for (int c = 0; c < 3; c++) rgb[c] = orange[c] * exp2f((float)step / 50);
        view_neutral(rgb);
        assert_near(hue_angle(rgb), hue_angle(orange), 1e-4);
        for (int c = 0; c < 3; c++) assert_true(rgb[c] >= before[c] && rgb[c] <= 1);
        memcpy(before, rgb, sizeof rgb);
    }
}

TEST(in_a_studio_the_subjects_specular_is_removed_up_to_diffuse_white) {
    random_stream random = {1};
    for (int i = 0; i < 1000; i++) {
        studio_calibration calibration = {true, random_between(&random, 1, 1.2f), random_between(&random, 0, 0.025f)};
        float base[3], rgb[3];
        for (int c = 0; c < 3; c++) {
            base[c] = random_between(&random, 0, 0.87f);
            rgb[c] = (base[c] + calibration.specular) / calibration.gain;
        }
        view_neutral_in_studio(rgb, calibration);
        for (int c = 0; c < 3; c++) assert_near(rgb[c], base[c], 0.002);
    }
}

TEST(in_a_studio_highlights_roll_off_to_white) {
    const float orange[3] = {1, 0.4f, 0.1f};
    float before[3] = {0};
    for (int step = -500; step <= 700; step++) {
        float rgb[3];
        for (int c = 0; c < 3; c++) rgb[c] = orange[c] * exp2f((float)step / 50);
        view_neutral_in_studio(rgb, (studio_calibration){true, 1, 0.02f});
        for (int c = 0; c < 3; c++) assert_true(rgb[c] >= before[c] - 1e-6f && rgb[c] <= 1);
        assert_true(rgb[0] < 1 || step > 200);
        memcpy(before, rgb, sizeof rgb);
    }
    assert_true(before[2] > 0.99f);
}

static void assert_finished_as(const float rgba[4], const uint8_t expected[4]) {
    uint8_t found[4];
    float viewed[4];
    memcpy(viewed, rgba, sizeof viewed);
    finish_view_transform(viewed, 1, RUTILE_VIEW_NEUTRAL, (studio_calibration){0});
    finish_to_srgb8(viewed, (rutile_window){0, 0, 1, 1}, false, found);
    assert_memory_equal(found, expected, sizeof found);
}

static float srgb_decode(double byte) {
    double value = byte / 255;
    return (float)(value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4));
}

/* With one component at 0 there is no Fresnel offset to subtract, and up to byte 225 no highlight to compress. */
TEST(bytes_are_the_nearest_srgb_values) {
    for (int byte = 0; byte <= 225; byte++)
        assert_finished_as((float[]){srgb_decode(byte - 0.49), 0, srgb_decode(byte + 0.49), 1},
                           (uint8_t[]){byte, 0, byte, 255});
}

TEST(a_soft_edge_keeps_the_colour_of_its_solid) {
    for (int byte = 1; byte <= 255; byte++) {
        float alpha = (float)byte / 255;
        assert_finished_as((float[]){srgb_decode(200) * alpha, srgb_decode(90) * alpha, 0, alpha},
                           (uint8_t[]){200, 90, 0, byte});
    }
}

TEST(wild_values_are_black_or_white) {
    assert_finished_as((float[]){NAN, -1, -INFINITY, 1}, (uint8_t[]){0, 0, 0, 255});
    assert_finished_as((float[]){INFINITY, FLT_MAX, 0, 7}, (uint8_t[]){255, 255, 255, 255});
    assert_finished_as((float[]){1, 1, 1, 0}, (uint8_t[]){0, 0, 0, 0});
    assert_finished_as((float[]){1, 1, 1, NAN}, (uint8_t[]){0, 0, 0, 0});
}

TEST(a_stop_doubles_colour_and_leaves_alpha) {
    float rgba[] = {0.1f, 2, 3, 0.5f, 4, 0, 1e6f, 1};
    const float expected[] = {0.4f, 8, 12, 0.5f, 16, 0, 4e6f, 1};
    finish_expose(rgba, 2, 3);
    finish_expose(rgba, 2, 0);
    finish_expose(rgba, 2, -1);
    assert_memory_equal(rgba, expected, sizeof expected);
}

static void assert_agx(const float light[3], const float blender[3], double tolerance) {
    float rgba[4] = {light[0], light[1], light[2], 1};
    uint16_t codes[4];
    finish_view_transform(rgba, 1, RUTILE_VIEW_AGX, (studio_calibration){0});
    finish_to_srgb16(rgba, 1, codes);
    for (int c = 0; c < 3; c++) assert_near(codes[c] / 65535.0, blender[c], tolerance);
}

TEST(agx_gives_blenders_values) {
    const float greys[][2] = {{0.01f, 0.0725f}, {0.18f, 0.4613f}, {1, 0.7710f}, {4, 0.9137f}};
    for (size_t i = 0; i < COUNT_OF(greys); i++)
        assert_agx(RGB(greys[i][0], greys[i][0], greys[i][0]), RGB(greys[i][1], greys[i][1], greys[i][1]), 0.001);
    assert_agx(RGB(0.8f, 0.1f, 0.1f), RGB(0.7895f, 0.4011f, 0.3755f), 0.008);
    assert_agx(RGB(0.2f, 0.5f, 0.7f), RGB(0.5371f, 0.6671f, 0.7254f), 0.008);
    assert_agx(RGB(3, 1, 0.3f), RGB(0.9215f, 0.7603f, 0.6659f), 0.008);
}

TEST(dither_keeps_the_mean_between_two_codes_and_leaves_black_and_white) {
    float rgba[64][4];
    uint8_t codes[64][4];
    for (int i = 0; i < 64; i++)
        memcpy(rgba[i], (float[]){(float)pow((100.25 / 255 + 0.055) / 1.055, 2.4), 0, 1, 1}, sizeof *rgba);
    finish_to_srgb8(rgba[0], (rutile_window){3, 5, 8, 8}, true, codes[0]);
    int sum = 0;
    for (int i = 0; i < 64; i++) {
        assert_true(codes[i][0] / 2 == 50 && codes[i][1] == 0 && codes[i][2] == 255 && codes[i][3] == 255);
        sum += codes[i][0];
    }
    assert_int_equal(sum, 6416);
}
