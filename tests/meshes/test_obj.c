/* Reading Wavefront OBJ. */
#include "meshes/loading.h"

#include <unistd.h>

#define SQUARE_VALUES "v 0 0 0\nv 2 0 0\nv 2 1 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 1 0.75\nvt 0 0.75\nvn 0 0.6 0.8\n"
#define CLEAN_SQUARE SQUARE_VALUES "f 1/1/1 2/2/1 3/3/1\nf 1/1/1 3/3/1 4/4/1\n"

TEST(corners_carry_their_own_values) {
    assert_ok(load("square.OBJ", CLEAN_SQUARE));
    const mesh_part *part = part_at(0);
    assert_true(part->triangle_count == 2 && part->vertex_count == 4 && !part->colors && scene->warnings.count == 0);
    assert_vector(at_corner(part, part->positions, 3, 2), 2, 1, 0);
    assert_vector(at_corner(part, part->uvs[0], 2, 2), 1, 0.25, 0);
    assert_vector(at_corner(part, part->normals, 3, 2), 0, 0.6, 0.8);
}

TEST(files_as_people_save_them_give_the_clean_mesh) {
    static const char *const variants[] = {
        SQUARE_VALUES "f 1/1/1 2/2/1 3/3/1 4/4/1",
        SQUARE_VALUES "f -4/-4/-1 -3/-3/-1 -2/-2/-1 -1/-1/-1\nv 9 9 9\nvt 9 9\nvn 1 0 0\n",
        "f 1/1/1 2/2/1 3/3/1 4/4/1\n" SQUARE_VALUES,
        "\xef\xbb\xbf" CLEAN_SQUARE,
        "v 0 0 0\n\ufeffv 2 0 0\nv\u00a02\u202f1\u30000\u00a0\n\u200bv\xa0"
        "0 1 0\nvt 0 0\nvt 1 0\nvt 1 0.75\nvt 0 0.75\nvn 0 0.6 0.8\n\u00a0\u00a0f 1/1/1\u00a02/2/1 3/3/1 4/4/1\u00a0\n",
        "v 0 0 0\nv 2,000 0 0\nv 2,0 1,0e0 0\nv 0, 1, 0\nvt 0 0\nvt 1 0\nvt 1 0,75\nvt 0 0,75\nvn 0 0,6 0.8\n"
        "f 1/1/1 2/2/1 3/3/1 4/4/1\n",
        "# made in C:\\models\\\n" CLEAN_SQUARE "# the end",
        "o thing\ng a b\n\n   \n" SQUARE_VALUES "vp 1\nf 1/1/1 2/2/1 3/3/1 4/4/1 # a quad\n",
        SQUARE_VALUES "f 1/1/1 \\\n 2/2/1\\\r\n3/3/1 \\  \n4/4/1\n",
        "v\t0 0\t\t-0 \r\n  v +2. 0 0 1\r\nv 2E0 1e+000 .0\r\nv 0 1 0#last\r\nvt 0\r\nvt 1 0 0\r\nvt 1 .75\r\nvt 0 "
        ".75\r\n"
        "vn 0 .6 .8\r\nf\t1/1/1\t2/2/1 3/3/1 4/4/1 \r\n",
        "v 0 0 0\rv 2 0 0\rv 2 1 0\rv 0 1 0\rvt 0 0\rvt 1 0\rvt 1 .75\rvt 0 .75\rvn 0 .6 .8\rf 1/1/1 2/2/1 3/3/1 "
        "4/4/1\r",
    };
    assert_ok(load("clean.obj", CLEAN_SQUARE));
    uint64_t clean = fingerprint();
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        assert_ok(load("twin.obj", variants[i]));
        if (fingerprint() != clean || scene->warnings.count > 0) fail_msg("twin %zu differs", i);
    }
}

TEST(a_byte_order_mark_says_the_encoding) { check_utf16_and_utf32("a.obj", CLEAN_SQUARE); }

TEST(a_corner_may_leave_out_its_texture_coordinates_or_its_normal) {
    assert_ok(load("a.obj", SQUARE_VALUES "f 1//1 2//1 3//1\n"));
    assert_null(part_at(0)->uvs[0]);
    assert_vector(at_corner(part_at(0), part_at(0)->normals, 3, 0), 0, 0.6, 0.8);
    assert_ok(load("a.obj", SQUARE_VALUES "f 1//1 2//1 3//1\nf 1/1 3/3 4/4\n"));
    assert_vector(at_corner(part_at(0), part_at(0)->normals, 3, 5), 0, 0, 1);
    assert_ok(load("a.obj",
                   "v 0 0 0\nv 1 0 0\nv 0 1 0\nvn -1.#IND00 -1.#IND00 -1.#IND00\nvn nan nan nan\nf 1/0/1 2/0/1 3/0/2"));
    for (size_t i = 0; i < 3; i++) assert_vector(at_corner(part_at(0), part_at(0)->normals, 3, i), 0, 0, 0);
}

TEST(vertex_colours_are_srgb_and_run_to_1_or_to_255) {
    assert_ok(load("a.obj", "v 0 0 0\nv 1 0 0 1 0.4 0\nv 0 1 0 0 0 0.003921569\nf 1 2 3\n"));
    assert_vector(at_corner(part_at(0), part_at(0)->colors, 4, 0), 1, 1, 1);
    assert_vector(at_corner(part_at(0), part_at(0)->colors, 4, 1), 1, 0.1328683, 0);
    assert_near(scene_material(scene, part_at(0)->material)->base_color[0], 1, 0);
    uint64_t fractions = fingerprint();
    assert_ok(load("a.obj", "v 0 0 0\nv 1 0 0 255 102 0\nv 0 1 0 0 0 1\nf 1 2 3\n"));
    assert_true(fingerprint() == fractions);
}

TEST(polypaint_colours_the_vertices_before_it) {
    assert_ok(load("a.obj",
                   "v 0 0 1\nv 0 0 0 1 .4 0\nv 1 0 0 0 0 1\nv 0 1 0 0 1 0\nv 0 0 2\nv 0 0 3 0 0 0\nf 1 2 3\nf 4 5 6"));
    uint64_t tinted = fingerprint();
    static const char *const variants[] = {
        "v 0 0 1\nv 0 0 0\nv 1 0 0\nv 0 1 0\nv 0 0 2\nv 0 0 3\n#MRGB block follows\n#MRGB ffffffff00ff6600ff0000ff\r\n"
        "#MRGB FF00FF00ffffffffff000000\n# End of MRGB block\nf 1 2 3\nf 4 5 6",
        "v 0 0 1\nv 0 0 0\nv 1 0 0\nv 0 1 0\n#MRGB ffff6600ff0000ff\n#MRGB ff00ff00\nf 1 2 3\nv 0 0 2\nv 0 0 3\n"
        "#MRGB ff000000\nf 4 5 6"};
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        assert_ok(load("a.obj", variants[i]));
        assert_true(fingerprint() == tinted);
    }
}

TEST(a_survey_far_from_the_origin_keeps_its_millimetres) {
    assert_ok(load("a.obj",
                   "v 500000.001 10 4100000.002\nv 500000.004 10 4100000.002\nv 500000.001 11 4100000.007\nf 1 2 3"));
    assert_near(info()->bounds[1][0], 500000.004, 1e-6);
    assert_near(info()->bounds[0][2], 4100000.002, 1e-6);
}

TEST(the_up_axis_turns_the_model) {
    rutile_load_desc desc = rutile_load_defaults();
    desc.up = RUTILE_UP_Z;
    static const char text[] = "v 0 0 0\nv 1 0 0\nv 0 2 3\nf 1 2 3";
    assert_ok(load_as(scratch_write("a.obj", text, strlen(text)), desc));
    assert_true(info()->bounds[1][0] == 1 && info()->bounds[1][1] == 3 && info()->bounds[0][2] == -2);
}

TEST(what_cannot_be_rendered_is_left_out_with_a_warning) {
    assert_ok(load("a.obj", CLEAN_SQUARE "l 1 2\np 3\nf 1 2\nsurf 0 1 0 1 1 2 3 4\n"));
    assert_int_equal(info()->triangles, 2);
    assert_true(has_warning("points and lines") && has_warning("fewer than three") && has_warning("free-form"));
}

TEST(each_fault_is_named_with_its_line) {
    assert_refused(load("a.obj", ""), "a.obj: the scene is empty");
    assert_refused(load("a.obj", SQUARE_VALUES), "a.obj: the scene is empty");
    assert_refused(load("a.obj", SQUARE_VALUES "f 1 2 5\n"),
                   "a.obj: line 10: index 5 is out of range: there are 4 vert");
    assert_refused(load("a.obj", SQUARE_VALUES "f 1 \\\n2 0\n"), "line 11: index 0 is out of range");
    assert_refused(load("a.obj", SQUARE_VALUES "f 1 2 -5\n"), "line 10: index -5 is out of range");
    assert_refused(load("a.obj", SQUARE_VALUES "f 1//1 2//2 3//1\n"), "there are 1 normals");
    assert_refused(load("a.obj", SQUARE_VALUES "f 1 2 x\n"), "line 10: \"x\" is not an index");
    assert_refused(load("a.obj", SQUARE_VALUES "f 1 2"), "line 10: the file is cut short");
    assert_refused(load("a.obj", "v 0 0 0\r\nv 1,5,0\r\n"), "line 2: \"1,5,0\" is not a number");
    assert_refused(load("a.obj", "v 0.5 0 0\nv 1,500 0 0\n"), "line 2: at \"1,500\": the file has both decimal points");
    assert_refused(load("a.obj", "v 1,500 0 0\nv 0.5 0 0\n"), "line 2: at \"0.5\": the file has both decimal points");
    assert_refused(load("a.obj", "version https://git-lfs.github.com/spec/v1\n"),
                   "a.obj: is only a pointer of Git LFS");
    assert_refused(load("a.obj", "v 0 0\nv 0 0 0\n"), "line 1: a number is missing");
    assert_refused(load("a.obj", "v 0 nan 0\n"), "line 1: the coordinate nan");
    assert_refused(load_bytes("a.obj", "v\0 \0001\0", 6), "nor UTF-16 with a byte order mark");
    assert_refused(load_bytes("a.obj", "\xff\xfev\0 ", 5), "a.obj: its UTF-16LE is damaged or cut short");
}

TEST(a_damaged_file_is_read_or_refused) {
    file_bytes file = {0};
    put_text(&file, "mtllib a.mtl\n" CLEAN_SQUARE "v 1 0.5 0 1 0 0\n#MRGB ff102030\nusemtl b\ns 1\nf 1 2 5 3 \\\n-2\n");
    check_damage("a.obj", file, NULL);
}

TEST(the_samples_have_their_known_triangles) {
    if (access(SHARED_FOLDER "/assets/mesh", R_OK) != 0) skip();
    static const struct {
        const char *path;
        uint64_t triangles;
    } samples[] = {{SHARED_FOLDER "/assets/mesh/food_burger.obj", 1622},
                   {SHARED_FOLDER "/assets/mesh/featuretype.STL", 3476},
                   {SHARED_FOLDER "/assets/mesh/fixed_top.ply", 4772}};
    for (size_t i = 0; i < COUNT_OF(samples); i++) {
        assert_ok(load_as(samples[i].path, rutile_load_defaults()));
        assert_int_equal(info()->triangles, samples[i].triangles);
        assert_int_equal(info()->warning_count, 0);
    }
}
