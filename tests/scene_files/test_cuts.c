/* Objects that are cut stones, and cuts in place of scenes. */
#include "scene/gem.h"
#include "scene_files/opening.h"

#define CUBE(index) "GemCad 5.0\ng 96 0\nI " index "\na 90 1 0 24 48 72 n 1\na 0 1 n T\na 0 -1\n"

static const mesh_part *part_of(size_t placed) { return layout.meshes.items[placed].mesh->parts.items; }
static const rutile_gem_desc *gem_of(size_t placed) { return &scene->gems.items[material_of(placed)->gem]; }

static dvec3 size_of_scene(void) {
    const rutile_scene_info *info;
    assert_ok(rutile_scene_describe(scene, &info, &test_error));
    const double *low = info->bounds[0], *high = info->bounds[1];
    return (dvec3){high[0] - low[0], high[1] - low[1], high[2] - low[2]};
}

TEST(a_cut_takes_a_width_and_its_proportions) {
    assert_ok(open_scene("[[object]]\ncut = 'baguette'\nwidth = 0.002\nlength = 3"));
    assert_near(size_of_scene().x, 0.006, 1e-9);
    assert_near(size_of_scene().z, 0.002, 1e-9);
    assert_string_equal(gem_of(0)->name, "diamond");
}

TEST(the_chosen_gem_replaces_diamond_but_not_a_metal) {
    assert_ok(open_with(OPTIONS("gem", "ruby"), "materials.gold.metal = 'gold'\n"
                                                "object = [{cut = 'oval'}, {cut = 'oval', material = 'gold'}]"));
    assert_string_equal(gem_of(0)->name, "ruby");
    assert_int_equal(material_of(1)->gem, RUTILE_NONE);
}

TEST(only_equal_stones_share_a_mesh) {
    save("cube.asc", CUBE("1.54"));
    assert_ok(open_scene("object = [{cut = 'oval'}, {cut = 'oval', at = [1, 0, 0]}, {cut = 'oval', width = 1},"
                         "{cut = 'oval', table = 0.5}, {cut = 'oval', table = 0.5}, {cut = 'oval', table = 0.6},"
                         "{cut = 'cube.asc'}, {cut = 'cube.asc', frosted = 'T'}, {cut = 'cube.asc', frosted = ['T']},"
                         "{cut = 'cube.asc', frosted = '1'}, {cut = 'cube.asc', frosted = '1', frosting = 0.1},"
                         "{cut = 'oval', hidden = true}]"));
    assert_int_equal(layout.meshes.count, 11);
    assert_int_equal(scene->meshes.count, 8);
    assert_int_equal(scene->materials.count, 1);
    assert_near(part_of(10)->uvs[0][0], 0.1f, 0);
}

TEST(another_cut_drives_out_the_proportions_that_it_lacks) {
    assert_ok(open_with(SET("object.0.cut=baguette"), "[[object]]\ncut = 'oval'\nkeel = 0.2\nlength = 2"));
    assert_near(size_of_scene().x, 0.013, 1e-8);
}

TEST(a_fault_has_its_place) {
    save("cube.asc", CUBE("1.54"));
    save("open.asc", "GemCad 5.0\ng 96 0\na 0 1\n");
    const char *const faults[][2] = {
        {"cut = 'ovel'", "line 3, column 7: there is no cut \"ovel\"; the nearest is \"oval\""},
        {"cut = 'oval'\ntabel = 1", "line 4, column 1: unknown key \"tabel\" for oval; the nearest is table"},
        {"cut = 'oval'\nwidht = 1", "the nearest is width"},
        {"cut = 'oval'\ndome = 0.5", "unknown key \"dome\" for oval"},
        {"cut = 'oval'\nkeel = 0\ntable = 56", "line 5, column 9: oval: table is 56"},
        {"cut = 'oval'\ntable = 'big'", "line 4, column 9: table must be a number"},
        {"cut = 'oval'\nfrosted = ['star', 'gridle']", "line 4, column 20: there is no facet \"gridle\""},
        {"cut = 'oval'\nradius = 1", "cut has no use for radius"},
        {"cut = 'oval'\nshape = 'box'", "cannot both be given"},
        {"cut = 'cube.asc'\ntable = 0.5", "only a built-in cut takes"},
        {"cut = 'open.asc'", "open.asc: the design encloses no solid"},
        {"cut = 'cube.stl'", "must end in .asc"},
        {"cut = 3", "cut must be a string"},
        {"shape = 'box'\nwidth = 1", "box has no use for width"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_fails(open_scene("[[object]]\n%s", faults[i][0]), RUTILE_BAD_FILE, faults[i][1]);
}

TEST(a_design_alone_has_its_own_index_if_that_is_sane) {
    assert_ok(open_path(save("cube.asc", CUBE("1.54")), NULL));
    assert_near(gem_index(gem_of(0), 0, D_LINE), 1.54, 1e-12);
    assert_near(size_of_scene().y, 0.0065, 1e-9);
    assert_ok(open_path(save("cube.asc", CUBE("6.00")), NULL));
    assert_string_equal(gem_of(0)->name, "diamond");
}

TEST(a_cut_alone_is_at_its_true_size_and_takes_its_keys_from_the_options) {
    assert_ok(open_path("baguette", OPTIONS("gem", "ruby", "width", "0.01", "set", "length=4", "set", "frosted=girdle",
                                            "set", "materials.stone.saturation=2")));
    assert_near(size_of_scene().x, 0.04, 1e-8);
    assert_string_equal(gem_of(0)->name, "ruby");
    assert_near(material_of(0)->gem_width, 0, 0);
    assert_near(material_of(0)->saturation, 2, 0);
    assert_true(part_of(0)->uvs_hold_frosting);
    assert_fails(open_path("oval", SET("table=56")), RUTILE_BAD_FILE, "--set table=56: oval: table is 56");
    assert_fails(open_path("ovel", NULL), RUTILE_BAD_FILE, "the nearest built-in cut is oval");
}

TEST(a_design_may_be_a_mesh) {
    save("cube.asc", CUBE("1.76"));
    assert_ok(open_scene("[[object]]\nmesh = 'cube.asc'\nscale = 2"));
    assert_near(size_of_scene().x, 0.013, 1e-9);
    assert_near(gem_index(gem_of(0), 0, D_LINE), 1.76, 1e-12);
}
