/* Backplates and LUTs that the C API names only when it writes a picture. */
#include "formats/image/codecs.h"
#include "support/renders.h"
#include "support/scenes.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 9, CORNER = 0, MIDDLE = SIDE * SIDE / 2 };

static const char half_negative[] = "LUT_1D_SIZE 2\n1 0 1\n0 1 0\n";

static rutile_picture *black_ball(void) {
    rutile_scene *scene = new_scene();
    add_exact_shape(scene, ball_shape(1), lambert(0), pose_at(xyz(0, 0, -5), 1));
    add_camera(scene, 40, AFFINE_IDENTITY);
    rutile_render_desc desc = plain_render(SIDE, SIDE, 1);
    desc.transparent = RUTILE_ON;
    rutile_picture *picture;
    assert_ok(rutile_render(scene, &desc, &picture, &test_error));
    rutile_scene_destroy(scene);
    return picture;
}

static void assert_ball_on_backplate(const rutile_picture *picture, const rutile_finish_desc *finish) {
    void *bytes;
    size_t size;
    assert_ok(rutile_picture_encode(picture, "a.png", finish, &bytes, &size, &test_error));
    uint8_t codes[SIDE * SIDE][4];
    texture_pixels pixels = {SIDE, SIDE, .rgba = codes[0]};
    assert_ok(decode_png((byte_span){bytes, size}, &pixels, &test_error));
    assert_memory_equal(codes[CORNER], "\x10\x80\xf0\xff", 4);
    assert_memory_equal(codes[MIDDLE], "\xff\x00\xff\xff", 4);
    free(bytes);
}

TEST(files_are_read_at_the_write_and_a_film_keeps_them) {
    char *backplate = strdup(scratch_path("plate.png")), *film = strdup(scratch_path("ball.film"));
    assert_ok(
        write_pixels(backplate, &(output_pixels){1, 1, .srgb = (const uint8_t *)"\x10\x80\xf0\xff"}, &test_error));
    rutile_picture *picture = black_ball();
    rutile_finish_desc finish = rutile_finish_defaults();
    finish.backplate = backplate;
    finish.lut = scratch_write("a.cube", half_negative, strlen(half_negative));
    assert_ball_on_backplate(picture, &finish);
    assert_ok(rutile_picture_write(picture, film, &finish, &test_error));

    assert_int_equal(remove(backplate), 0);
    assert_fails(rutile_picture_write(picture, film, &finish, &test_error), RUTILE_BAD_FILE, "plate.png: No such file");
    rutile_picture_destroy(picture);

    assert_ok(rutile_picture_merge((const char *[]){film}, 1, NULL, &picture, &test_error));
    rutile_picture_fill_finish(picture, &finish);
    assert_ball_on_backplate(picture, &finish);
    finish.glint_points = 17;
    assert_fails(rutile_picture_write(picture, film, &finish, &test_error), RUTILE_BAD_ARGUMENT, "glint_points");
    rutile_picture_destroy(picture);
    free(backplate);
    free(film);
}
