/* Reading PLY. */
#include "formats/formats.h"
#include "meshes/loading.h"

#define XYZ "property float x\nproperty float y\nproperty float z\n"
#define FACES "element face 1\nproperty list uchar int vertex_indices\n"
#define HEADER "ply\nformat ascii 1.0\nelement vertex 4\n" XYZ FACES
#define CORNERS "0 0 0\n2 0 0\n2 1 -3\n0 1 -3\n"
#define CLEAN HEADER "end_header\n" CORNERS "4 0 1 2 3\n"

static void put_number(file_bytes *file, const void *little_endian, size_t size, bool is_big_endian) {
    for (size_t i = 0; i < size; i++) put(file, (const uint8_t *)little_endian + (is_big_endian ? size - 1 - i : i), 1);
}

#define PUT(type, value) put_number(&file, &(type){value}, sizeof(type), is_big_endian)

/* The same mesh in binary, with every type, and with unused properties and an unused element. */
static file_bytes binary_file(bool is_big_endian) {
    file_bytes file = {0};
    put_text(
        &file,
        "ply\nformat binary_%s_endian 1.0\nelement vertex 4\nproperty ushort quality\nproperty double x\n"
        "property float32 y\nproperty list uint8 int16 neighbours\nproperty char z\nelement edge 1\nproperty uint a\n"
        "element face 1\nproperty list int ushort vertex_index\nproperty uchar flags\nend_header\n",
        is_big_endian ? "big" : "little");
    for (int i = 0; i < 4; i++) {
        PUT(uint16_t, 10);
        PUT(double, i == 1 || i == 2 ? 2 : 0);
        PUT(float, i >= 2);
        PUT(uint8_t, i);
        for (int j = 0; j < i; j++) PUT(int16_t, -1);
        PUT(int8_t, i >= 2 ? -3 : 0);
    }
    PUT(uint32_t, 7);
    PUT(int32_t, 4);
    for (int i = 0; i < 4; i++) PUT(uint16_t, i);
    PUT(uint8_t, 0);
    return file;
}

TEST(every_encoding_and_layout_gives_the_same_mesh) {
    assert_ok(load("clean.PLY", CLEAN));
    assert_int_equal(info()->triangles, 2);
    assert_vector(at_corner(part_at(0), part_at(0)->positions, 3, 2), 2, 1, -3);
    uint64_t clean = fingerprint();
    for (int is_big_endian = 0; is_big_endian < 2; is_big_endian++) {
        assert_ok(load_made("twin.ply", binary_file(is_big_endian)));
        assert_true(fingerprint() == clean);
    }
    static const char *const variants[] = {
        "\xef\xbb\xbfply\r\ncomment end_header\r\nformat ascii 1.0\r\nobj_info x\r\nelement vertex 4 \r\n" XYZ FACES
        "end_header \r\n0\t0 0\r\n\r\n2 0 0 2 1 -3e0\r\n0 1 -3\r\n4 0 1 2 3",
        HEADER "end_header\n0 0 0 9\n2,0 0 0 9 9\n2\u00a01 -3\n0 1 -3 # last\n4 0 1 2 3 255 0 0\n",
        HEADER "end_header\n0 0 0\n2 0 0\n2 1 -3\n0 1 -3 1\n4 0 1 2 3 255 0 0\nthe end\n",
        HEADER "end_header\n0 0\n0 2\n0 0\n2 1\n-3 0\n1 -3\n4 0\n1 2\n3\n",
        HEADER "property uchar flags\nend_header\n" CORNERS "4 0 1 2 3\n",
        "ply\nformat ascii 1.0\n" FACES "element vertex 4\n" XYZ
        "element nothing 99999999999\nend_header\n4 0 1 2 3\n" CORNERS,
    };
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        assert_ok(load("twin.ply", variants[i]));
        assert_true(fingerprint() == clean);
    }
}

TEST(a_byte_order_mark_says_the_encoding) { check_utf16_and_utf32("a.ply", CLEAN); }

TEST(floating_point_colours_may_run_to_255) {
    assert_ok(load("a.ply",
                   "ply\nformat ascii 1.0\nelement vertex 3\n" XYZ "property float red\nproperty float green\n"
                   "property float blue\n" FACES "end_header\n0 0 0 0 0 0\n1 0 0 255 102 0\n0 1 0 0 0 0\n3 0 1 2\n"));
    assert_int_equal(info()->triangles, 1);
    assert_vector(at_corner(part_at(0), part_at(0)->colors, 4, 1), 1, 0.1328683, 0);
}

TEST(vertices_may_have_normals_colours_and_texture_coordinates) {
    assert_ok(load("a.ply",
                   "ply\nformat ascii 1.0\nelement vertex 3\n" XYZ "property float nx\nproperty float ny\n"
                   "property float nz\nproperty float s\nproperty float t\nproperty uchar red\nproperty uchar green\n"
                   "property uchar blue\nproperty uchar alpha\n" FACES "end_header\n0 0 0 0 0 1 0 0 0 0 0 0\n"
                   "1 0 0 .6 0 .8 .5 .25 255 102 0 0\n0 1 0 0 0 1 0 0 0 0 0 0\n3 0 1 2\n"));
    const mesh_part *part = part_at(0);
    assert_vector(at_corner(part, part->normals, 3, 1), 0.6, 0, 0.8);
    assert_vector(at_corner(part, part->uvs[0], 2, 1), 0.5, 0.75, 0);
    assert_vector(at_corner(part, part->colors, 4, 1), 1, 0.1328683, 0);
}

TEST(faces_may_have_colours_and_textures) {
    assert_ok(
        write_pixels(scratch_path("t.png"), &(output_pixels){1, 1, .srgb = (uint8_t[]){1, 2, 3, 255}}, &test_error));
    assert_ok(load("a.ply",
                   "ply\nformat ascii 1.0\ncomment TextureFile t.png\nelement vertex 4\n" XYZ
                   "element face 2\nproperty list uchar int vertex_indices\nproperty list uchar float texcoord\n"
                   "property float red\nproperty float green\nproperty float blue\nend_header\n" CORNERS
                   "3 0 1 2 6 0 0 1 0 1 1 1 0 0\n3 0 2 3 6 .5 0 1 1 0 1 0 .4 1\n"));
    const mesh_part *part = part_at(0);
    assert_vector(at_corner(part, part->colors, 4, 0), 1, 0, 0);
    assert_vector(at_corner(part, part->colors, 4, 3), 0, 0.1328683, 1);
    assert_vector(at_corner(part, part->uvs[0], 2, 3), 0.5, 1, 0);
    assert_int_equal(scene_image_rgba(scene, scene_material(scene, part->material)->base_color_texture.image)[2], 3);
}

TEST(strips_take_the_texture) {
    assert_ok(
        write_pixels(scratch_path("t.png"), &(output_pixels){1, 1, .srgb = (uint8_t[]){1, 2, 3, 255}}, &test_error));
    assert_ok(load("a.ply",
                   "ply\nformat ascii 1.0\ncomment TextureFile t.png\nelement vertex 3\n" XYZ
                   "property float u\nproperty float v\nelement tristrips 1\nproperty list int int vertex_indices\n"
                   "end_header\n0 0 0 0 0\n1 0 0 1 0\n0 1 0 0 1\n3 0 1 2\n"));
    assert_int_not_equal(scene_material(scene, part_at(0)->material)->base_color_texture.image, RUTILE_NONE);
}

TEST(strips_keep_their_winding) {
    assert_ok(load(
        "a.ply", "ply\nformat ascii 1.0\nelement vertex 4\n" XYZ "element tristrips 1\n"
                 "property list int int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 1 0\n1 1 0\n8 0 1 2 3 -1 0 1 3\n"));
    assert_int_equal(info()->triangles, 3);
    for (size_t i = 0; i < 9; i++) assert_vector(at_corner(part_at(0), part_at(0)->normals, 3, i), 0, 0, 1);
}

TEST(each_fault_is_named_with_its_place) {
    assert_refused(load("a.ply", ""), "a.ply: line 1: a PLY file starts with");
    assert_refused(load("a.ply", HEADER), "\"end_header\" is missing");
    assert_refused(load("a.ply", "ply\nformat binary 1.0\n"), "line 2: \"binary\" is not a format");
    assert_refused(load("a.ply", HEADER "property half w\n"), "line 9: \"half\" is not a type");
    assert_refused(load("a.ply", "ply\nelement vertex -1\n"), "line 2: \"-1\" is not a count");
    assert_refused(load("a.ply", "ply\nelement face 4000000000\n"), "at most 250000000 triangles");
    assert_refused(load("a.ply", HEADER "end_header\n" CORNERS "3 0 1 4\n"),
                   "a.ply: line 14: face 0: index 4 is out of range");
    assert_refused(load("a.ply", HEADER "end_header\n0 0 0\n1 0;5 0\n"), "line 11: vertex 1: \"0;5\" is not a number");
    assert_refused(load("a.ply", HEADER "end_header\n0 0 0\n2 0\n2 1 -3\n0 1 -3\n4 0 1 2 3\n"),
                   "line 11: vertex 1: the line has fewer values");
    assert_refused(load("a.ply", HEADER "end_header\n0 0 0 0 0 0\n1 0 0 0 0 0\n3 0 1 2 2 2\n"),
                   "neither the lines nor the values");
    assert_refused(load("a.ply", "ply\nelement vertex 4\n" XYZ "end_header\n" CORNERS), "points, but no faces");
    assert_refused(
        load("a.ply", "ply\nformat binary_big_endian 1.0\nelement vertex 9000000000\n" XYZ FACES "end_header\nabc"),
        "a.ply: vertex 0: the file is cut short");
}

TEST(a_binary_file_cut_anywhere_is_refused) {
    file_bytes file = binary_file(false);
    for (size_t size = 0; size < file.count; size++) assert_refused(load_bytes("a.ply", file.items, size), "a.ply: ");
    free(file.items);
}

TEST(a_damaged_file_is_read_or_refused) {
    check_damage("a.ply", binary_file(true), NULL);
    file_bytes file = {0};
    put_text(&file, CLEAN);
    check_damage("a.ply", file, NULL);
}
