/* Outlines, on scenes that an orthographic camera sees from +Z with eight pixels to a metre. */
#include "finish/outline.h"
#include "render/render.h"
#include "support/renders.h"
#include "support/scenes.h"

enum { SIDE = 32 };

/* The outline's coverage in the middle row, summed between two columns. Lines are a pixel wide. Destroys the scene. */
static double ink_between(rutile_scene *scene, rutile_outline outline, size_t from, size_t to) {
    rutile_camera_desc camera = rutile_camera_defaults();
    camera.projection = RUTILE_PROJECTION_ORTHOGRAPHIC;
    camera.height = 4;
    add_camera_as(scene, camera, pose_at(xyz(0, 0, 9), 1));
    rutile_render_desc desc = plain_render(SIDE, SIDE, 1);
    desc.aovs = 1u << RUTILE_AOV_ID;
    rutile_picture *picture;
    assert_ok(rutile_render(scene, &desc, &picture, &test_error));
    float rgba[SIDE][SIDE][4] = {0};
    outline.thickness = 1024.0f / SIDE;
    assert_ok(finish_outline(rgba[0][0], &picture->film, &outline, &test_error));
    double ink = 0;
    for (size_t x = from; x < to; x++) ink += rgba[SIDE / 2][x][3];
    rutile_picture_destroy(picture);
    rutile_scene_destroy(scene);
    return ink;
}

/* Two faces of one material that meet at x = 0, each turned back by an angle. The right one may be set back too. */
static rutile_scene *roof(double degrees, double setback, bool is_two_materials) {
    rutile_scene *scene = new_scene();
    test_shape left = {0}, right = {0};
    double back = -tan(radians(degrees));
    shape_add_triangle(&left, xyz(0, -9, 0), xyz(0, 9, 0), xyz(-1, 0, back));
    shape_add_triangle(is_two_materials ? &right : &left, xyz(0, 9, -setback), xyz(0, -9, -setback),
                       xyz(1, 0, back - setback));
    add_shape(scene, left, lambert(1), AFFINE_IDENTITY);
    if (is_two_materials) add_shape(scene, right, lambert(1), AFFINE_IDENTITY);
    return scene;
}

TEST(the_outer_contour_is_drawn_on_both_sides) {
    assert_near(ink_between(roof(0, 0, false), rutile_finish_defaults().outline, 0, SIDE), 2, 1e-5);
    assert_near(ink_between(roof(0, 0, false), (rutile_outline){.alpha = 1, .crease = true}, 0, SIDE), 0, 0);
}

TEST(a_crease_of_50_degrees_is_kept_at_134_and_dropped_at_120) {
    rutile_outline outline = rutile_finish_defaults().outline;
    assert_near(ink_between(roof(25, 0, false), outline, 12, 20), 1, 1e-5);
    outline.crease_angle = 120;
    assert_near(ink_between(roof(25, 0, false), outline, 12, 20), 0, 0);
}

TEST(jumps_and_borders_are_lines_and_slopes_are_not) {
    rutile_outline contour = {.alpha = 1, .contour = true}, silhouette = {.alpha = 1, .silhouette = true},
                   border = {.alpha = 0.5f, .border = true};
    assert_near(ink_between(roof(80, 0, false), contour, 11, 21), 0, 0);
    assert_near(ink_between(roof(0, 1, false), contour, 12, 20), 1, 1e-5);
    assert_near(ink_between(roof(0, 1, false), silhouette, 12, 20), 0, 0);
    assert_near(ink_between(roof(0, 1, true), silhouette, 12, 20), 1, 1e-5);
    assert_near(ink_between(roof(0, 0, true), border, 12, 20), 0.5, 1e-5);
}
