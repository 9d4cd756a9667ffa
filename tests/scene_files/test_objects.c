/* Objects, meshes, prefabs, includes and movers. */
#include "scene_files/opening.h"

#include <sys/stat.h>

static dvec3 origin_of(size_t placement) { return placed(placement)->to_world.origin; }
static const rutile_shape_desc *shape_of(size_t placement) { return &placed(placement)->mesh->shape->whole; }

TEST(an_object_is_scaled_then_turned_about_x_y_and_z_then_moved) {
    assert_ok(open_scene(BALL "at = [1, 2, 3]\nrotate = [90, 90, 180]\nscale = [2, 3, 4]"));
    affine expected = pose_within(pose_turned(xyz(0, 0, 1), 180),
                                  pose_within(pose_turned(xyz(0, 1, 0), 90), pose_turned(xyz(1, 0, 0), 90)));
    assert_point(affine_point(&placed(0)->to_world, xyz(1, 1, 1)),
                 xyz(1, 2, 3) + affine_point(&expected, xyz(2, 3, 4)));
}

TEST(a_parent_may_come_later_and_be_named_by_its_id) {
    assert_ok(open_scene(BALL "parent = 'arm'\nat = [1, 0, 0]\n"
                              "[[object]]\nname = 'arm'\nparent = 'x1'\nscale = 2\n"
                              "[[object]]\nid = 'x1'\nauthoring = {locked = true}\nat = [0, 5, 0]\n"
                              "[[light]]\nparent = 'arm'\nposition = [0, 0, 1]"));
    assert_point(origin_of(0), xyz(2, 5, 0));
    assert_point(layout.lights.items[0].to_world.origin, xyz(0, 5, 2));
}

TEST(a_chain_of_parents_may_be_long) {
    enum { LENGTH = 50000 };
    char *text = malloc(80 * LENGTH), *end = text;
    for (int i = 0; i < LENGTH; i++) end += sprintf(end, "{name = 'n%d', parent = 'n%d', at = [1, 0, 0]},\n", i, i + 1);
    assert_ok(open_scene("object = [{shape = 'box', parent = 'n0'}, %s{name = 'n%d'}]", text, LENGTH));
    assert_point(origin_of(0), xyz(LENGTH, 0, 0));
    free(text);
}

TEST(hiding_an_object_hides_all_below_it) {
    save_kit();
    assert_ok(open_scene(KIT PLACE_KIT "name = 'kit'\nhidden = true\n" BALL "parent = 'kit'\n" BALL
                                       "[[light]]\nparent = 'kit'"));
    assert_true(layout.meshes.count == 1 && layout.lights.count == 0);
}

TEST(shapes_take_their_keys_and_equal_ones_are_instances) {
    assert_ok(open_scene(
        "object = [{shape = 'plane', size = [2, 6]}, {shape = 'box', size = 3, rounding = 0.5},"
        "{shape = 'cone', radius = 2, top_radius = 1, height = 5}, {shape = 'box', size = 3, rounding = 0.5},"
        "{shape = 'union', blend = 0.25, member = [{shape = 'torus', tube_radius = 0.25, rotate = [0, 0, 9]},"
        "{shape = 'ellipsoid', radii = [1, 2, 3], at = [0, 4, 0]}]}]"));
    assert_point(placed(0)->bounds.high, xyz(1, 0, 3));
    assert_point(placed(1)->bounds.high, xyz(1.5, 1.5, 1.5));
    assert_true(shape_of(1)->rounding == 0.5f && placed(1)->mesh == placed(3)->mesh);
    assert_true(shape_of(2)->kind == RUTILE_SHAPE_CONE && shape_of(2)->top_radius == 1 && shape_of(2)->height == 5);
    const scene_shape *both = placed(4)->mesh->shape;
    assert_true(both->whole.blend == 0.25f && both->members[0].tube_radius == 0.25f && both->members[1].radii[2] == 3);
    assert_true(both->whole.members[0].rotate[2] == 9 && both->whole.members[1].at[1] == 4);
}

TEST(objects_that_agree_share_a_derived_material) {
    assert_ok(open_scene("materials.m.base = 0.25\nobject = ["
                         "{shape = 'box', material = 'm', shadow = 'only', two_sided = false, clip = [0, 1, 0, 2]},"
                         "{shape = 'cone', material = 'm', shadow = 'only', two_sided = false, clip = [[0, 1, 0, 2]]},"
                         "{shape = 'cone', material = 'm', alpha_cutoff = 0.25}]"));
    const rutile_material_desc *derived = material_of(0);
    assert_true(derived == material_of(1) && scene->materials.count == 2);
    assert_true(derived->shadow == RUTILE_SHADOW_ONLY && derived->one_sided && derived->clip[0][3] == 2 &&
                derived->base_color[0] == 0.25f);
    assert_true(material_of(2)->shadow == RUTILE_SHADOW_CAST && !material_of(2)->one_sided);
    assert_true(material_of(2)->alpha_mode == RUTILE_ALPHA_MASK && material_of(2)->alpha_cutoff == 0.25f);
}

TEST(a_model_is_read_once_and_its_own_materials_decide_its_sides) {
    save_kit();
    assert_ok(open_scene(KIT PLACE_KIT PLACE_KIT "two_sided = true\nat = [5, 0, 0]\n[[object]]\nmesh = 'kit.gltf'"));
    assert_true(layout.meshes.count == 9 && scene->stored_triangles == 3 && layout.lights.count == 3 &&
                layout.cameras.count == 0);
    assert_true(!material_of(0)->double_sided && !material_of(0)->one_sided && material_of(3)->double_sided);
    assert_true(placed(3)->mesh->parts.items->positions == placed(0)->mesh->parts.items->positions);
    assert_three(material_of(3)->base_color, 0.5, 0.25, 0);
    assert_point(origin_of(4), xyz(5, 1, 0));
}

#define PALETTE "[materials]\nOak = {}\nplain = {}\na = {}\nb = {}\nc = {}\n"

static void assert_materials(const char *body, const char *knob, const char *loose) {
    const char *expected[] = {body, knob, loose};
    for (size_t i = 0; i < 3; i++) assert_string_equal(material_of(i)->name ? material_of(i)->name : "", expected[i]);
}

TEST(the_nearest_choice_of_material_wins) {
    save_kit();
    assert_ok(open_scene(PALETTE KIT PLACE_KIT));
    assert_materials("Oak", "Brass", "");
    assert_ok(open_scene("fallback = 'plain'\n" PALETTE "'Oak.001' = {}\n" KIT PLACE_KIT));
    assert_materials("Oak.001", "plain", "plain");
    assert_ok(open_scene(PALETTE KIT "nodes.body.material = 'a'\n" PLACE_KIT));
    assert_materials("a", "a", "");
    assert_ok(open_scene(PALETTE KIT "nodes = {body.material = 'a', knob.material = 'b'}\n" PLACE_KIT));
    assert_materials("a", "b", "");
    assert_ok(open_scene(PALETTE KIT "nodes.body.material = 'a'\n" PLACE_KIT "material = 'b'\nmaterials.Brass = 'c'"));
    assert_materials("b", "c", "b");
}

TEST(a_mesh_picks_nodes_variants_and_lights) {
    save_kit();
    assert_ok(open_scene(KIT "node = 'knob'\nup = 'z'\n" PLACE_KIT));
    assert_true(layout.meshes.count == 1 && layout.lights.count == 0);
    assert_point(origin_of(0), xyz(0, 0, -1));
    assert_ok(open_scene(
        KIT "variant = 'gilt'\nlights = false\nnodes.knob.hidden = true\nnodes.loose.shadow = 'none'\n" PLACE_KIT));
    assert_true(layout.meshes.count == 2 && layout.lights.count == 0 && material_of(1)->shadow == RUTILE_SHADOW_NONE);
    assert_string_equal(material_of(0)->name, "Brass");
    save("plain.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_ok(open_with(OPTIONS("variant", "gilt"), KIT PLACE_KIT "[[object]]\nmesh = 'plain.obj'"));
    assert_string_equal(material_of(0)->name, "Brass");
}

TEST(time_moves_movers_and_plays_models) {
    save_kit();
    assert_ok(open_with(OPTIONS("time", "1"), KIT PLACE_KIT
                        "name = 'kit'\nat = [3, 0, 0]\n"
                        "[[mover]]\nobjects = ['kit']\npivot = [1, 0, 0]\ntravel = [0, 360]\nmotion = 'loop'"));
    assert_point(origin_of(1), xyz(1, 2, -2));
    assert_ok(open_scene(BALL "name = 'b'\n[[mover]]\nobjects = 'b'\nkind = 'slide'\naxis = [2, 0, 0]\ntravel = [1, "
                              "5]\nperiod = 8\noffset = 2"));
    assert_point(origin_of(0), xyz(3, 0, 0));
}

TEST(includes_add_up_and_the_including_file_wins) {
    assert_int_equal(mkdir(scratch_path("parts"), 0777), 0);
    save_png("parts/red.png", 200);
    save("parts/library.toml", "materials = {m.base_color_texture = 'red.png', n.roughness = 0.25}");
    save("parts/room.toml",
         "materials = ['library.toml']\ncamera.fov = 10\nrender = {samples = 3, seed = 4}\n" BALL "material = 'm'");
    assert_ok(open_scene("include = ['parts/room.toml', 'parts\\room.toml']\ncamera.focal = 12\nrender.samples = 5\n"
                         "materials.n.metalness = 1\n" BALL "material = 'n'"));
    assert_true(layout.meshes.count == 2 && render_settings().samples == 5 && render_settings().seed == 4);
    assert_int_equal(scene_image_rgba(scene, material_of(0)->base_color_texture.image)[0], 200);
    assert_true(material_of(1)->metallic == 1 && material_of(1)->roughness == 0.5f);
    assert_near(layout.cameras.items[0].camera->fov, 90, 1e-4);
    assert_int_equal(scene->files.count, 4);
}

TEST(a_prefab_has_its_own_names_and_takes_overrides) {
    save("lamp.toml", "format = 1\ncamera.fov = 5\nsky.color = 1\nmaterials.paint.base = 0.25\n" BALL
                      "name = 'shade'\nmaterial = 'paint'\nat = [0, 1, 0]\n"
                      "[[light]]\nparent = 'shade'\n[[mover]]\nobjects = 'shade'\nkind = 'slide'\ntravel = [1, 2]");
    assert_ok(
        open_scene("materials = {paint.base = 1, gold.metal = 'gold'}\n"
                   "[[object]]\nprefab = 'lamp.toml'\nat = [5, 0, 0]\n"
                   "[[object]]\nprefab = 'lamp.toml'\nset = {materials.paint.roughness = 0, 'light.0.intensity' = 7}\n"
                   "[[object]]\nprefab = 'lamp.toml'\nset.object.shade.material = 'gold'\nshadow = 'none'\n"
                   "[[object]]\nprefab = 'lamp.toml'\n[[object]]\nprefab = 'lamp.toml'\nhidden = true"));
    assert_true(layout.meshes.count == 4 && layout.lights.count == 4 && layout.cameras.count == 0 &&
                scene->sky.kind == RUTILE_SKY_NONE);
    assert_point(layout.lights.items[0].to_world.origin, xyz(5, 2, 0));
    assert_true(material_of(0)->base_color[0] == 0.25f && material_of(0)->roughness == 0.5f &&
                placed(0)->mesh == placed(3)->mesh);
    assert_true(material_of(1)->base_color[0] == 0.25f && material_of(1)->roughness == 0 &&
                layout.lights.items[1].light->intensity == 7);
    assert_true(material_of(2)->metallic == 1 && material_of(2)->shadow == RUTILE_SHADOW_NONE);
    assert_refused(open_scene("[[object]]\nprefab = 'lamp.toml'\nset.materials.pant.base = 1"),
                   "line 4, column 20: there is no material \"pant\"; the nearest is \"paint\"");
}

TEST(content_takes_its_blend_from_the_material_unless_it_says) {
    save_png("a.png", 9);
    assert_ok(open_scene("materials.tv = {content = 'screen', content_layer = {strength = 3, slot = -1}}\n"
                         "content.show = {image = 'a.png', uv_scale = 2, offset = [0.5, 0], crop = [0, 0, 1, 0.5], "
                         "face = 'back', cutout = true}\n" BALL
                         "material = 'tv'\ncontent = ['show', {image = 'a.png', blend = 'over', emboss = 2}]"));
    const rutile_content_desc *top = &scene->contents.items[material_of(0)->content],
                              *show = &scene->contents.items[top->under];
    assert_true(top->blend == RUTILE_BLEND_OVER && top->emboss == 2 && scene->images.count == 1);
    assert_true(show->blend == RUTILE_BLEND_EMIT && show->strength == 3 && show->scale[1] == 2 &&
                show->offset[0] == 0.5f);
    assert_true(show->crop[3] == 0.5f && show->face == RUTILE_FACE_BACK && show->cutout && show->under == RUTILE_NONE);
    assert_int_equal(scene->sky.kind, RUTILE_SKY_NONE);
}

TEST(a_card_that_faces_the_camera_covers_the_same_pixels_from_any_side) {
    const char *places[] = {"[0, 0, 5]", "[3, 4, 0]", "[-2, -2, -4]"};
    for (size_t i = 0; i < COUNT_OF(places); i++) {
        assert_ok(open_scene(
            "render = {size = [16, 16], samples = 4, quality = 'reference'}\n"
            "camera = {projection = 'orthographic', height = 4, at = %s}\n"
            "materials.glow = {base = 0, specular = 0, emission = 1}\n[[object]]\nname = 'stand'\nscale = 2\nrotate = "
            "[10, 50, 0]\n"
            "[[object]]\nshape = 'plane'\nsize = [1, 0.5]\nrotate = [90, 0, 0]\nparent = 'stand'\nmaterial = "
            "'glow'\ntwo_sided = false\nface_camera = true",
            places[i]));
        test_picture picture = render_picture(scene, render_settings());
        assert_color(picture_mean(&picture), 2.0 / 16, 1e-3);
        assert_color(picture_pixel(&picture, 4, 6), 1, 1e-3);
        picture_free(&picture);
    }
}

TEST(a_file_from_windows_reads_the_same) {
    assert_ok(open_path(save("Scene.TOML", "\xef\xbb\xbf"
                                           "format = 1\r\n[[object]]\r\nshape = 'sphere' # round\r\nradius = 2\r\n"),
                        NULL));
    assert_near(shape_of(0)->radius, 2, 0);
    const uint16_t wide[] = u"\ufeffformat = 1\r\n[[object]]\r\nshape = 'sphere' # \u00e9\r\nradius = 3\r\n";
    assert_ok(open_path(scratch_write("wide.toml", wide, sizeof wide - sizeof *wide), NULL));
    assert_near(shape_of(0)->radius, 3, 0);
}

TEST(pasted_spaces_are_plain_outside_strings) {
    assert_ok(open_path(
        save("a.toml", "format\u00a0= 1 # it's\r\ufeff[materials.\"a\u00a0\\\"\"]\n[[object]]\n\u00a0shape = 'sphere'\n"
                       "material = '''\na\u00a0\"'''\u3000\nradius =\u202f2\n"),
        NULL));
    assert_near(shape_of(0)->radius, 2, 0);
    assert_string_equal(scene->materials.items[0].name, "a\u00a0\"");
}

TEST(an_inline_table_may_span_lines_as_in_toml_1_1) {
    assert_ok(open_path(
        save("a.toml", "format = 1\nobject = [{\n  shape = \"\\x73phere\", # round\n  radius = 2,\n}]\n"), NULL));
    assert_near(shape_of(0)->radius, 2, 0);
}
