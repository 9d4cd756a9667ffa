/* [text.NAME], [[overlay]] and projected images. Objects are white and unlit, and ink is red. */
#include "text/fonts.h"

#define WHITE "fallback = 'white'\n[materials.white]\nbase = 1\nunlit = true\n[sky]\nkind = 'none'\n"
#define PART WHITE "[[object]]\nname = 'part'\n"
/* A red square, 0.2 across, nearly about the origin. */
#define MARK(name) "[text." name "]\ntext = '\u25a0'\nfont = '" SANS_FILE "'\nsize = 0.26\ncolor = [1, 0, 0]\n"
#define MARK_ON_PART MARK("mark") "on = 'part'\n"

static dvec3 seen_at(dvec3 point, dvec3 outwards) { return radiance_along(scene, point + 0.05 * outwards, point, 1); }

static bool is_inked(dvec3 point, dvec3 outwards) {
    dvec3 seen = seen_at(point, outwards);
    assert_near(seen.x, 1, 1e-5);
    return seen.y < 0.5;
}

static const dvec3 X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

TEST(text_lands_in_the_middle_of_one_face_of_a_box) {
    const char *const turns[] = {"0, 90, 0", "-90, 0, 0", "0, 0, 0", "0, -90, 0", "90, 0, 0", "0, 180, 0"};
    const dvec3 middle = {3, 0, 1}, half = {1, 0.4, 0.01};
    for (int inked = 0; inked < 6; inked++) {
        assert_ok(open_scene(PART "shape = 'box'\nsize = [2, 0.8, 0.02]\nat = [3, 0, 1]\n" MARK_ON_PART "rotate = [%s]",
                             turns[inked]));
        for (int face = 0; face < 6; face++) {
            dvec3 normal = 0;
            normal[face % 3] = face < 3 ? 1 : -1;
            assert_int_equal(is_inked(middle + normal * half, normal), face == inked);
        }
    }
}

TEST(text_moves_with_its_object_but_is_not_stretched_or_shared) {
    assert_ok(open_with(OPTIONS("set", "text.mark.shift=0.5,0"), PART
                        "shape = 'box'\nscale = [4, 1, 0.5]\nrotate = [0, 90, 0]\n"
                        "[[object]]\nshape = 'box'\nscale = [4, 1, 0.5]\nrotate = [0, 90, 0]\nat = [-0.01, 0, -0.4]\n"
                        "[[mover]]\nobjects = 'part'\nkind = 'slide'\ntravel = [2, 2]\n" MARK_ON_PART));
    assert_ok(rutile_scene_pose(scene, NULL, 0, &test_error));
    for (int i = -3; i <= 3; i += 2) assert_int_equal(is_inked(xyz(0.25, 2, -0.5 + 0.05 * i), X), abs(i) == 1);
    assert_false(is_inked(xyz(0.24, 0, -0.5), X));
}

TEST(text_finds_the_face_of_a_round_shape_or_a_sunken_one) {
    assert_ok(open_scene(PART "shape = 'cone'\nradius = 2\nheight = 8\n" MARK_ON_PART "rotate = [0, 45, 0]"));
    assert_true(is_inked(dvec3_unit(X + Z), X + Z));
    save("step.obj", "v -1 -1 0\nv 1 -1 0\nv 0 2 0\nv -1 -2 3\nv 1 -2 3\nv 0 -1 3\nf 1 2 3\nf 4 5 6\n");
    assert_ok(open_scene(PART "mesh = 'step.obj'\n" MARK_ON_PART));
    assert_true(is_inked(0, Z));
    assert_ok(open_scene(PART "mesh = 'step.obj'\n" MARK_ON_PART "at = [0, 0, 0.15]"));
    assert_false(is_inked(0, Z));
    assert_ok(open_scene(PART "mesh = 'step.obj'\n" MARK_ON_PART "at = [0, 0, 0.15]\nreach = 0.2"));
    assert_true(is_inked(0, Z));
}

TEST(the_inside_of_a_ring_needs_only_its_wrap) {
    save("lying.toml", "format = 1\n[[object]]\nshape = 'torus'\nradius = 2\ntube_radius = 1\n");
    for (int inside = 0; inside < 2; inside++) {
        assert_ok(open_scene(PART "prefab = 'lying.toml'\n" MARK_ON_PART "wrap = '%s'", inside ? "inside" : "outside"));
        for (int side = -1; side <= 1; side += 2) {
            assert_int_equal(is_inked(Z * side, Z * -side), inside && side < 0);
            assert_int_equal(is_inked(Z * (3 * side), Z * side), !inside && side > 0);
        }
    }
    save("standing.obj", "v 1 1 1\nv -1 1 1\nv -1 -1 1\nv 1 -1 1\nv 1 1 -1\nv -1 1 -1\nv -1 -1 -1\nv 1 -1 -1\n"
                         "f 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n");
    assert_ok(open_scene(PART "mesh = 'standing.obj'\n" MARK_ON_PART "wrap = 'inside'"));
    assert_true(is_inked(-Y, Y) && !is_inked(Y, -Y) && !is_inked(X, -X));
}

TEST(a_wrap_with_a_reach_leaves_out_what_is_within_and_beyond_its_radius) {
    save("pane.obj", "v -1 -1 0\nv 1 -1 0\nv 0 2 0\nf 1 2 3\n");
    save("panes.toml", "format = 1\nobject = [{mesh = 'pane.obj', at = [0, 0, 1]}, {mesh = 'pane.obj', at = [0, 0, 2]},"
                       "{mesh = 'pane.obj', at = [0, 0, 3]}]");
    for (int has_reach = 0; has_reach < 2; has_reach++) {
        assert_ok(open_scene(PART "prefab = 'panes.toml'\nscale = 2\n" MARK_ON_PART
                                  "wrap = 'outside'\nat = [0, 0, 0]\nrotate = [0, 0, 0]\nradius = 4\nreach = %g",
                             0.1 * has_reach));
        for (int z = 2; z <= 6; z += 2) assert_int_equal(is_inked(Z * z, Z), z == 4 || !has_reach);
    }
}

TEST(texts_stack_over_a_picture) {
    save_png("red.png", 255);
    assert_ok(open_scene(PART
                         "shape = 'box'\ncontent = { image = 'red.png' }\n"
                         "[text.a]\non = 'part'\ntext = '\u25a0'\nsize = 0.8\ncolor = '#00ff00'\n"
                         "[text.b]\non = 'part'\ntext = [{ text = '\u25a0', color = '#0000ff33' }]\nsize = 0.26\n"));
    assert_color(seen_at(xyz(0.45, 0, 0.5), Z), X, 1e-5);
    assert_color(seen_at(xyz(0.2, 0, 0.5), Z), Y, 1e-5);
    assert_color(seen_at(xyz(0, 0, 0.5), Z), xyz(0, 0.8, 0.2), 1e-5);
}

TEST(text_glows_or_is_cut_in) {
    assert_ok(open_scene("[sky]\nkind = 'none'\n[[object]]\nname = 'part'\nshape = 'box'\n" MARK_ON_PART
                         "kind = 'emission'\nstrength = 3"));
    assert_color(seen_at(0.5 * Z, Z), 3 * X, 1e-5);
    /* The walls of a white square lean by 45 degrees, and the sun shines square on one of them. */
    assert_ok(open_scene("fallback = 'matt'\n[materials.matt]\nbase = 0.5\nspecular = 0\n"
                         "[sun]\ntoward = [1, 0, 1]\nirradiance = %.9g\n[[object]]\nname = 'part'\nshape = 'box'\n"
                         "[text.cut]\non = 'part'\ntext = '\u25a0'\nfont = '" SANS_FILE "'\nsize = 0.26\n"
                         "depth = 0.04\nbevel = 0.04",
                         2 * M_PI));
    assert_color(seen_at(xyz(-0.08, 0, 0.5), Z), 1, 0.03);
    assert_color(seen_at(xyz(0, 0, 0.5), Z), M_SQRT1_2, 1e-3);
    assert_true(seen_at(xyz(0.08, 0, 0.5), Z).x < 0.2);
}

TEST(an_image_is_projected_upright_like_text) {
    const uint8_t red_over_green[] = {255, 0, 0, 255, 0, 255, 0, 255};
    assert_ok(write_pixels(scratch_path("label.png"), &(output_pixels){1, 2, .srgb = red_over_green}, &test_error));
    assert_ok(open_scene(PART "shape = 'cylinder'\nheight = 3\n"
                              "content = { image = 'label.png', size = 0.8, wrap = 'outside', shift = [0, 0.5] }"));
    assert_color(seen_at(xyz(0, 1.2, 0.5), Z), X, 1e-5);
    assert_color(seen_at(xyz(0, -0.2, 0.5), Z), Y, 1e-5);
    assert_color(seen_at(xyz(0, -0.4, 0.5), Z), 1, 1e-5);
    for (int i = 0; i < 2; i++) {
        dvec3 outwards = xyz(sin(0.79 + 0.02 * i), 0, cos(0.79 + 0.02 * i));
        assert_int_equal(is_inked(0.5 * outwards + 1.2 * Y, outwards), i == 0);
    }
}

TEST(a_sign_is_lit_or_not_and_goes_with_its_parent) {
#define SIGN_IN_SUN \
    "[sun]\ntoward = [0, 0, 1]\n[[object]]\nname = 'post'\nat = [2, 0, 0]\n" MARK("sign") "parent = 'post'\n"
    assert_ok(open_scene(SIGN_IN_SUN));
    assert_color(seen_at(2 * X, Z), X, 1e-5);
    assert_ok(open_scene(SIGN_IN_SUN "lit = true"));
    assert_color(seen_at(2 * X, Z), X / M_PI, 1e-5);
    assert_ok(open_with(SET("object.post.hidden=true"), BALL SIGN_IN_SUN));
    assert_int_equal(layout.meshes.count, 1);
    assert_ok(open_with(SET("text.sign.text=2024"), SIGN_IN_SUN));
    assert_int_equal(scene->letterings.items[0].glyphs.count, 4);
    assert_ok(open_with(SET("text.sign.text= "), SIGN_IN_SUN));
    assert_color(seen_at(2 * X, Z), 0, 0);
}

TEST(an_overlay_keeps_off_the_edges_by_default) {
    assert_ok(open_scene(BALL "[[overlay]]\ntext = 'a'\nanchor = 'bottom_right'\nsize = 20\n"
                              "[[overlay]]\ntext = 'bc'\nanchor = [0.5, 0.25]\noffset = [3, 4]\n"));
    const rutile_overlay_desc *overlays = scene->overlays.items;
    assert_memory_equal(overlays[0].anchor, ((float[]){1, 1, -10, -10}), 4 * sizeof(float));
    assert_memory_equal(overlays[1].anchor, ((float[]){0.5f, 0.25f, 3, 4}), 4 * sizeof(float));
    assert_int_equal(scene->letterings.items[overlays[1].lettering].glyphs.count, 2);
}

TEST(faults_are_named_with_their_places) {
#define WORD "[text.word]\ntext = 'a'\n"
    assert_refused(open_scene(WORD "font = 'Nonesuch'"), "line 4, column 8: the font \"Nonesuch\" is not installed");
    assert_refused(open_scene(WORD "font = 'fonts/absent.otf'"), "fonts/absent.otf");
    assert_refused(open_scene(WORD "depth = 1"), "not on an object has no use for depth");
    assert_refused(open_scene(WORD "color = [1, 1, 1, 2]"), "color");
    assert_refused(open_scene("[text.word]\ntext = 5"), "text must be a string");
    assert_refused(open_scene("[text.word]\ntext = [{ text = 'a', colour = 1 }]"), "the nearest is color");
    assert_refused(open_scene(PART WORD "on = 'prat'"), "the nearest is \"part\"");
    assert_refused(open_scene(PART WORD "on = 'part'\nlit = true"), "ink has no use for lit");
    assert_refused(open_scene(PART WORD "on = 'part'\nradius = 1"), "radius is for a wrap that is outside or inside");
    assert_refused(open_scene(BALL "[content.a]\nimage = 'a.png'\nwrap = 'outside'"), "without a size");
    assert_ok(open_scene(BALL "[[object]]\nname = 'part'\n" WORD "on = 'part'"));
    assert_true(has_warning("no surface of its own"));
}
