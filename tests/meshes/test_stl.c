/* Reading STL. */
#include "meshes/loading.h"

#define FACET(corners) "facet normal 0 0 0\n outer loop\n" corners " endloop\nendfacet\n"
#define FIRST FACET("vertex 0 0 0\nvertex 1 0 0\nvertex 0 2 0.1\n")
#define SECOND FACET("vertex 1 0 0\nvertex 1 2 0.3\nvertex 0 2 0.1\n")
#define CLEAN "solid a\n" FIRST SECOND "endsolid a\n"

static file_bytes binary_file(const char *title, uint32_t count, uint16_t first_bits, uint16_t second_bits) {
    file_bytes file = {0};
    put_text(&file, "%-80s", title);
    put(&file, &count, sizeof count);
    put(&file, (float[]){NAN, 0, 0, 0, 0, 0, 1, 0, 0, 0, 2, 0.1f}, 48);
    put(&file, &first_bits, 2);
    put(&file, (float[]){0, 0, -1, 1, -0.0f, 0, 1, 2, 0.3f, 0, 2, 0.1f}, 48);
    put(&file, &second_bits, 2);
    return file;
}

TEST(z_is_up_unless_another_axis_is_asked_for) {
    assert_ok(load("a.STL", CLEAN));
    assert_true(info()->bounds[1][1] == 0.3f && info()->bounds[0][2] == -2);
    rutile_load_desc desc = rutile_load_defaults();
    desc.up = RUTILE_UP_Y;
    assert_ok(load_as(scratch_path("a.STL"), desc));
    assert_true(info()->bounds[1][1] == 2 && info()->bounds[1][2] == 0.3f);
}

TEST(text_and_binary_give_the_same_mesh) {
    assert_ok(load("a.stl", CLEAN));
    assert_true(part_at(0)->triangle_count == 2 && part_at(0)->vertex_count == 4);
    uint64_t clean = fingerprint();
    static const char *const variants[] = {
        "\xef\xbb\xbf  SOLID\r\nFACET NORMAL -1.#IND 0 0\r\nOUTER LOOP\r\n\tVERTEX 0 0 0\r\nVertex 1.0E+00 0 0\r\n"
        "VERTEX 0 2 1e-1\r\nENDLOOP\r\nENDFACET\r\n" SECOND "ENDSOLID",
        "solid\nfacet normal 0 0 0\nouter loop\nvertex 0 0 0\nvertex\u00a01,0 0 0\nvertex 0 2 0,1\nend loop\nend "
        "facet\n" SECOND "end solid",
        "\n" FIRST SECOND "endsolid",
        "solid facet of a vertex\n" FIRST "endsolid\nsolid two\n" SECOND "end solid two\n",
    };
    for (size_t i = 0; i < COUNT_OF(variants); i++) {
        assert_ok(load("a.stl", variants[i]));
        assert_true(fingerprint() == clean);
    }
    file_bytes padded = binary_file("solid made by CAD", 2, 0, 0);
    put_text(&padded, "%60s", "");
    file_bytes low_and_padded = binary_file("", 1, 0, 0), zeros = binary_file("", 2, 0, 0),
               signed_off = binary_file("", 2, 0, 0);
    put_text(&low_and_padded, "%7s", "");
    put(&zeros, (uint8_t[100]){0}, 100);
    put_text(&signed_off, "%s", "endsolid, as exported by a program with a long name");
    file_bytes binaries[] = {binary_file("", 1, 0, 0),
                             binary_file("", UINT32_MAX, 0, 0),
                             binary_file("\xff\xfe", 2, 0, 0),
                             low_and_padded,
                             zeros,
                             signed_off,
                             binary_file("", 2, 0, 0),
                             binary_file("solid a\nfacet normal", 2, 0, 0),
                             binary_file("", 0, 0, 0),
                             padded};
    for (size_t i = 0; i < COUNT_OF(binaries); i++) {
        assert_ok(load_made("a.stl", binaries[i]));
        assert_true(fingerprint() == clean);
    }
}

TEST(a_byte_order_mark_says_the_encoding) { check_utf16_and_utf32("a.stl", CLEAN); }

static dvec3 color_of(size_t facet) { return at_corner(part_at(0), part_at(0)->colors, 4, 3 * facet); }

TEST(facets_have_colours_by_either_convention) {
    assert_ok(load_made("a.stl", binary_file("VisCAM", 2, 0x801f, 0xfc00)));
    assert_vector(color_of(0), 0, 0, 1);
    assert_vector(color_of(1), 1, 0, 0);
    assert_ok(load_made("a.stl", binary_file("COLOR=\xff\x66\xff\xff", 2, 0x001f, 0x8000)));
    assert_vector(color_of(0), 1, 0, 0);
    assert_vector(color_of(1), 1, 0.1328683, 1);
    assert_ok(load_made("a.stl", binary_file("COLOR=\xff\x66\xff\xff", 2, 0, 0)));
    assert_vector(color_of(0), 1, 0.1328683, 1);
}

TEST(each_fault_is_named_with_its_place) {
    assert_refused(load("a.stl", ""), "a.stl: the file is cut short");
    assert_refused(load("a.stl", "solid a\nendsolid a\n"), "a.stl: the scene is empty");
    assert_refused(load("a.stl", "solid a\n" FIRST), "a.stl: line 9: the file is cut short");
    assert_refused(load("a.stl", "solid\n" FACET("vertex 0 0 0\n") "endsolid"), "line 6: a facet needs 3 vertices");
    assert_refused(load("a.stl", "solid\n" FACET("vertex 0 0;5 0\n")), "line 4: \"0;5\" is not a number");
    assert_refused(load_made("a.stl", binary_file("solid", 3, 0, 0)), "cut short: it holds 2 of its 3 facets");
    file_bytes file = binary_file("", 2, 0, 0);
    memcpy(file.items + 84 + 50 + 12, &(float){INFINITY}, 4);
    assert_refused(load_made("a.stl", file), "a.stl: facet 2: the coordinate inf");
}

TEST(a_damaged_file_is_read_or_refused) {
    check_damage("a.stl", binary_file("COLOR=abcd", 2, 1, 0x8000), NULL);
    file_bytes file = {0};
    put_text(&file, CLEAN);
    check_damage("a.stl", file, NULL);
}
