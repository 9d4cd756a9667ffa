/* Rasterised letterings: images and overlays. */
#include "finish/finish.h"
#include "formats/image/texture.h"
#include "support/renders.h"
#include "support/scenes.h"
#include "support/scratch.h"

/* A parabolic arch, 1 wide and 1 high, whose area is 2/3. */
static rutile_id add_arch(rutile_scene *scene, float size, float turn, float clip_right) {
    scene_lettering lettering = {0};
    assert_true(
        ARRAY_PUSH(lettering.curves, (glyph_curve){{0, 0}, {0.5f, 0}, {1, 0}}) &&
        ARRAY_PUSH(lettering.curves, (glyph_curve){{1, 0}, {0.5f, 2}, {0, 0}}) &&
        ARRAY_PUSH(lettering.outlines, (glyph_outline){0, 2}) &&
        ARRAY_PUSH(
            lettering.glyphs,
            (placed_glyph){
                0, {0, 0}, size, turn, {1, 0.5f, 0, 0.8f}, {-INFINITY, -INFINITY, clip_right, INFINITY}, false}));
    rutile_id id;
    assert_ok(scene_add_lettering(scene, &lettering, &id, &test_error));
    return id;
}

static double ink_area(float turn, float clip_right, float density) {
    rutile_scene *scene = new_scene();
    rutile_id image;
    float bounds[4];
    assert_ok(rutile_scene_add_lettering_image(scene, add_arch(scene, 3, turn, clip_right), density, &image, bounds,
                                               &test_error));
    scene_image size = scene->images.items[image];
    assert_near((bounds[2] - bounds[0]) * density, size.width, 1e-3);
    double area = 0;
    for (size_t i = 0; i < (size_t)size.width * size.height; i++) {
        const uint8_t *texel = scene_image_rgba(scene, image) + 4 * i;
        area += texel[3] / (255 * 0.8 * density * density);
        if (texel[3] > 0) assert_true(texel[0] == 255 && texel[1] == 188);
    }
    rutile_scene_destroy(scene);
    return area;
}

TEST(an_image_holds_the_glyphs_area_at_any_density_and_turn) {
    assert_near(ink_area(0, INFINITY, 7.3f), 6, 0.01);
    assert_near(ink_area(130, INFINITY, 50), 6, 0.002);
    assert_near(ink_area(0, 1.5f, 33), 3, 0.002);
}

static rutile_scene *captioned(float frame_height) {
    rutile_scene *scene = new_scene();
    rutile_overlay_desc overlay = rutile_overlay_defaults();
    overlay.lettering = add_arch(scene, 20, 0, INFINITY);
    overlay.anchor[0] = overlay.anchor[1] = 1;
    overlay.offset[0] = overlay.offset[1] = -5;
    overlay.frame_height = frame_height;
    assert_ok(rutile_scene_add_overlay(scene, &overlay, &test_error));
    return scene;
}

TEST(an_overlay_is_anchored_and_scaled_and_a_window_shows_its_part) {
    rutile_scene *scene = captioned(50);
    raster_list whole = {0}, part = {0};
    assert_ok(draw_overlays(scene, 200, 100, (rutile_window){0, 0, 200, 100}, &whole, &test_error));
    assert_ok(draw_overlays(scene, 200, 100, (rutile_window){160, 60, 9, 7}, &part, &test_error));
    rutile_window box = whole.items[0].window;
    assert_true(box.x == 150 && box.width == 40 && box.y + box.height == 90);
    for (size_t i = 0; i < (size_t)9 * 7; i++)
        assert_near(part.items[0].rgba[4 * i + 3],
                    whole.items[0].rgba[4 * ((60 + i / 9 - box.y) * box.width + 10 + i % 9) + 3], 1e-5);
    rasters_free(&whole);
    rasters_free(&part);
    rutile_scene_destroy(scene);
}

TEST(over_nothing_an_overlay_keeps_its_own_colour_and_alpha) {
    float picture[8] = {0, 0, 0, 0, 0, 0, 0.5f, 0.5f};
    uint8_t bytes[8];
    finish_overlay(picture, 2, &(raster){{0, 0, 2, 1}, (float[]){0.2f, 0.1f, 0, 0.2f, 0.5f, 0, 0, 0.5f}});
    finish_to_srgb8(picture, (rutile_window){0, 0, 2, 1}, false, bytes);
    assert_memory_equal(bytes, ((uint8_t[]){255, 188, 0, 51, 213, 0, 156, 191}), 8);
}

TEST(exposure_and_the_view_transform_do_not_reach_it) {
    rutile_scene *scene = captioned(0);
    rutile_render_desc desc = plain_render(40, 40, 1);
    rutile_finish_desc finish = rutile_finish_defaults();
    finish.exposure = 3;
    finish.dither = false;
    rutile_picture *picture;
    assert_ok(rutile_render(scene, &desc, &picture, &test_error));
    assert_ok(rutile_picture_write(picture, scratch_path("a.png"), &finish, &test_error));
    encoded_image written = {.place = "a.png"};
    assert_ok(file_read(scratch_path("a.png"), &written.data, &test_error));
    assert_ok(textures_reserve(scene, &written, &test_error));
    assert_ok(textures_decode(scene, &written, 1, 1, &test_error));
    assert_memory_equal(scene_image_rgba(scene, written.id) + (size_t)4 * (30 * 40 + 25),
                        ((uint8_t[]){231, 170, 0, 255}), 4);
    file_free(&written.data);
    rutile_picture_destroy(picture);
    rutile_scene_destroy(scene);
}
