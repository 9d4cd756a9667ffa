/* UDIM tiles, from the image files to the shaded colour. */
#include "scene_files/opening.h"
#include "support/optics.h"
#include "support/shading.h"

/* Each tile is of one grey, and has its own size. */
static const struct {
    int number, column, row;
    uint8_t grey;
} tiles[] = {{1001, 0, 0, 60}, {1002, 1, 0, 120}, {1013, 2, 1, 240}};

static void save_tiles(void) {
    for (uint32_t i = 0; i < COUNT_OF(tiles); i++) {
        uint8_t rgba[4 * 3], grey = tiles[i].grey;
        for (size_t k = 0; k < sizeof rgba; k++) rgba[k] = k % 4 == 3 ? 255 : grey;
        char names[2][32];
        snprintf(names[0], sizeof *names, "skin.%d.png", tiles[i].number);
        snprintf(names[1], sizeof *names, "skin_u%d_v%d.png", tiles[i].column + 1, tiles[i].row + 1);
        for (int k = 0; k < 2; k++)
            assert_ok(write_pixels(scratch_path(names[k]), &(output_pixels){i + 1, 1, .srgb = rgba}, &test_error));
    }
}

/* Triangle i starts at x = i, and fills half of tile i. `more` may add faces. */
static void save_model(const char *maps, const char *more) {
    char text[1024], *end = stpcpy(text, "mtllib a.mtl\nusemtl a\n");
    for (int i = 0; i < (int)COUNT_OF(tiles); i++) {
        int u = tiles[i].column, v = tiles[i].row;
        end += sprintf(end, "v %d 0 0\nv %d 0 0\nv %d 1 0\nvt %d %d\nvt %d %d\nvt %d %d\nf -3/-3 -2/-2 -1/-1\n", i,
                       i + 1, i, u, v, u + 1, v, u, v + 1);
    }
    stpcpy(end, more);
    save("a.obj", text);
    snprintf(text, sizeof text, "newmtl a\nKd 1 1 1\n%s\n", maps);
    save("a.mtl", text);
}

/* `shown` gives the index of the tile on each triangle. Points near a tile's edge must not blend with the next tile. */
static void assert_shows(const char *shown) {
    test_stage stage = stage_for_test(scene, plain_render(1, 1, 1));
    scene = NULL;
    for (size_t i = 0; i < COUNT_OF(tiles); i++) {
        double grey = tiles[shown[i] - '0'].grey / 255.0, x = (double)i + 0.99;
        shading_inputs inputs = shading_along(&stage, xyz(x, 0.005, 1), xyz(x, 0.005, 0));
        assert_near(inputs.base_color.x, srgb_decoded(grey), 1e-5);
        assert_near(inputs.roughness, grey, 1e-5);
    }
    test_stage_free(&stage);
}

static void open_in_mtl(const char *name, const char *more) {
    char maps[128];
    snprintf(maps, sizeof maps, "map_Kd %s\nmap_Pr %s", name, name);
    save_model(maps, more);
    assert_ok(open_path(scratch_path("a.obj"), NULL));
}

static rutile_status open_in_scene_file(const char *name, const char *more) {
    save_model("", more);
    return open_scene("materials.skin = {base_color_texture = '%s', metallic_roughness_texture = '%s'}\n"
                      "mesh.a.file = 'a.obj'\n[[object]]\nmesh = 'a'\nmaterial = 'skin'",
                      name, name);
}

static void assert_both_show(const char *name, const char *more, const char *shown) {
    open_in_mtl(name, more);
    assert_shows(shown);
    assert_ok(open_in_scene_file(name, more));
    assert_shows(shown);
}

TEST(each_triangle_shows_its_own_tile) {
    save_tiles();
    static const char *const names[] = {"skin.<UDIM>.png", "skin.<udim>.png", "skin_<UVTILE>.png", "skin.1001.png"};
    for (size_t i = 0; i < COUNT_OF(names); i++) assert_both_show(names[i], "", "012");
}

TEST(a_numbered_image_repeats_unless_the_triangles_keep_to_tiles_that_exist) {
    save_tiles();
    assert_both_show("skin.1001.png", "v 0 5 0\nv 1 5 0\nv 0 6 0\nvt 2 0\nf -3/1 -2/-1 -1/3\n", "000");
    remove(scratch_path("skin.1002.png"));
    assert_both_show("skin.1001.png", "", "000");
}

TEST(the_first_tile_stands_in_for_one_that_is_missing_or_damaged) {
    save_tiles();
    remove(scratch_path("skin.1001.png"));
    assert_both_show("skin.<UDIM>.png", "", "112");
    save("skin.1013.png", "damaged");
    open_in_mtl("skin.<UDIM>.png", "");
    assert_non_null(strstr(scene->warnings.items[0], "skin.1013.png: not a PNG"));
    assert_shows("111");
}

TEST(a_name_without_any_tile_is_reported) {
    open_in_mtl("none.<UDIM>.png", "");
    assert_non_null(strstr(scene->warnings.items[0], "none.<UDIM>.png: there is no file for any UDIM tile"));
    assert_fails(open_in_scene_file("none.<UDIM>.png", ""), RUTILE_BAD_FILE, "there is no file for any UDIM tile");
}
