/* A model added to a scene, and placed in it. */
#include "gltf/building.h"
#include "support/placed.h"
#include "support/scenes.h"

#define assert_bad(call, words) assert_fails(call, RUTILE_BAD_ARGUMENT, words)

/* An arm whose last corner follows the elbow, and a lamp. "bend" lifts the elbow by 2, and "reach" moves it by 2
 * along X. The scene holds other things already, so that every id has to shift. */
static rutile_scene *scene_with_arm(void) {
    byte_span png = make_png("skin.png", 77);
    file_free(&png);
    start_building();
    add_accessor("VEC4", 5121, 3, BYTES(0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0), false);
    add_floats("VEC4", FLOATS(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0));
    add_floats("SCALAR", FLOATS(0, 2));
    add_floats("VEC3", FLOATS(0, 0, 0, 0, 2, 0));
    add_floats("VEC3", FLOATS(0, 0, 0, 2, 0, 0));
    assert_ok(read_built(
        "'scenes':[],'images':[{'uri':'skin.png'}],'textures':[{'source':0}],"
        "'materials':[{'name':'skin','pbrMetallicRoughness':{'baseColorTexture':{'index':0}}}],"
        "'meshes':[{'primitives':[{'attributes':{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2},'material':0}]},"
        "{'primitives':[" TRIANGLE_PRIMITIVE "]}],'skins':[{'joints':[1,2]}],"
        "'cameras':[{'type':'perspective','perspective':{'yfov':1}}],"
        "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point','intensity':7}]}},"
        "'nodes':[{'name':'arm','mesh':0,'skin':0,'camera':0},{'children':[2]},{'name':'elbow','children':[3]},"
        "{'name':'lamp','mesh':1,'translation':[0,0,1],'extensions':{'KHR_lights_punctual':{'light':0}}}],"
        "'animations':[{'name':'bend','samplers':[{'input':3,'output':4}],"
        "'channels':[{'sampler':0,'target':{'node':2,'path':'translation'}}]},"
        "{'name':'reach','samplers':[{'input':3,'output':5}],"
        "'channels':[{'sampler':0,'target':{'node':2,'path':'translation'}}]}]"));
    rutile_scene *whole = new_scene();
    add_image(whole, 1, 1, (const uint8_t[]){1, 2, 3, 4});
    add_mesh(whole, box_shape(), lambert(1));
    rutile_light_desc unplaced = rutile_light_defaults();
    assert_ok(rutile_scene_add_light(whole, &unplaced, NULL, &test_error));
    assert_ok(rutile_scene_add_model(whole, scratch_path("model.glb"), NULL, NULL, &test_error));
    return whole;
}

static rutile_placement_desc placement_at(rutile_scene *whole, double z) {
    rutile_node_desc node = rutile_node_defaults();
    node.matrix[14] = z;
    rutile_placement_desc placement = rutile_placement_defaults();
    placement.model = 0;
    assert_ok(rutile_scene_add_node(whole, &node, &placement.parent, &test_error));
    return placement;
}

static rutile_id place(rutile_scene *whole, rutile_placement_desc placement) {
    rutile_id first;
    assert_ok(rutile_scene_place_model(whole, &placement, &first, NULL, &test_error));
    return first;
}

static const rutile_scene_info *described(rutile_scene *whole) {
    const rutile_scene_info *info;
    assert_ok(rutile_scene_describe(whole, &info, &test_error));
    return info;
}

TEST(a_model_keeps_its_textures_and_lights_but_not_its_cameras) {
    rutile_scene *whole = scene_with_arm();
    assert_int_equal(described(whole)->instances, 0);
    rutile_node_desc node = rutile_node_defaults();
    rutile_material_desc skin = rutile_material_defaults();
    rutile_id first = place(whole, placement_at(whole, 0)), material;
    assert_ok(rutile_scene_get_node(whole, first, &node, &test_error));
    assert_ok(rutile_scene_get_mesh_materials(whole, node.mesh, &material, 1, NULL, &test_error));
    assert_ok(rutile_scene_get_material(whole, material, &skin, &test_error));
    assert_string_equal(node.name, "arm");
    assert_string_equal(skin.name, "skin");
    assert_int_equal(scene_image_rgba(whole, skin.base_color_texture.image)[0], 77);
    assert_near(whole->lights.items[whole->nodes.items[first + 3].light].intensity, 7, 0);

    rutile_placement_desc dark = placement_at(whole, 1);
    dark.lights = false;
    place(whole, dark);
    const rutile_scene_info *info = described(whole);
    assert_true(info->instances == 4 && info->lights == 1 && info->cameras == 0 && info->file_count == 2);
    assert_int_equal(whole->stored_triangles, 12 + 2);
    rutile_scene_destroy(whole);
}

TEST(each_placement_has_its_own_skin_and_usual_animation) {
    rutile_scene *whole = scene_with_arm();
    place(whole, placement_at(whole, 10));
    rutile_placement_desc second = placement_at(whole, 20);
    second.animation = "reach";
    place(whole, second);
    assert_ok(rutile_scene_pose(whole, NULL, 1, &test_error));
    assert_point(placed_position(whole, 0, 2), xyz(0, 3, 10));
    assert_point(placed_position(whole, 2, 2), xyz(1, 2, 20));
    assert_ok(rutile_scene_pose(whole, "bend", 2, &test_error));
    assert_point(placed_position(whole, 2, 2), xyz(0, 4, 20));
    rutile_scene_rest(whole);
    assert_point(placed_position(whole, 0, 2), xyz(0, 2, 10));

    assert_ok(rutile_scene_add_model(whole, scratch_path("model.glb"), NULL, NULL, &test_error));
    assert_int_equal(described(whole)->animations, 2);
    rutile_scene_destroy(whole);
}

TEST(one_node_stands_where_its_file_has_it) {
    rutile_scene *whole = scene_with_arm();
    rutile_placement_desc lamp = placement_at(whole, 10);
    lamp.node = "lamp";
    place(whole, lamp);
    assert_ok(rutile_scene_pose(whole, NULL, 1, &test_error));
    assert_int_equal(described(whole)->instances, 1);
    assert_point(placed_position(whole, 0, 0), xyz(0, 1, 11));
    lamp.node = "lump";
    assert_bad(rutile_scene_place_model(whole, &lamp, NULL, NULL, &test_error), "the nearest is \"lamp\"");
    lamp.model = 1;
    assert_bad(rutile_scene_place_model(whole, &lamp, NULL, NULL, &test_error), "model 1 is out of range");
    rutile_scene_destroy(whole);
}

TEST(an_alias_shares_triangles_and_fits_a_skin) {
    rutile_scene *whole = scene_with_arm();
    rutile_id arm = place(whole, placement_at(whole, 10)), own = whole->nodes.items[arm].mesh, alias;
    assert_ok(rutile_scene_add_mesh_alias(whole, own, (rutile_id[]){0}, 1, &alias, &test_error));
    const mesh_part *part = whole->meshes.items[alias].parts.items;
    assert_true(part->material == 0 && part->positions == whole->meshes.items[own].parts.items->positions);
    assert_ok(rutile_scene_set_node_mesh(whole, arm, alias, &test_error));
    assert_ok(rutile_scene_pose(whole, NULL, 1, &test_error));
    assert_point(placed_position(whole, 0, 2), xyz(0, 3, 10));
    assert_bad(rutile_scene_set_node_mesh(whole, arm, 0, &test_error), "does not fit");
    assert_bad(rutile_scene_add_mesh_alias(whole, own, (rutile_id[]){0, 0}, 2, NULL, &test_error), "1 parts");
    assert_bad(rutile_scene_add_mesh_alias(whole, own, (rutile_id[]){9}, 1, NULL, &test_error), "material 9");
    assert_ok(rutile_scene_set_node_mesh(whole, arm, RUTILE_NONE, &test_error));
    assert_int_equal(described(whole)->instances, 1);
    rutile_scene_destroy(whole);
}

TEST(an_image_file_is_added_whole_or_not_at_all) {
    rutile_scene *whole = new_scene();
    byte_span png = make_png("whole.png", 9);
    assert_refused(
        rutile_scene_add_image_file(whole, scratch_write("cut.png", png.bytes, png.size - 20), NULL, &test_error),
        "cut.png");
    assert_true(whole->images.count == 0 && whole->texels.count == 0);
    rutile_id image;
    assert_ok(rutile_scene_add_image_file(whole, scratch_path("whole.png"), &image, &test_error));
    assert_array(uint8_t, scene_image_rgba(whole, image), 9, 20, 30, 255, 9);
    file_free(&png);
    rutile_scene_destroy(whole);
}
