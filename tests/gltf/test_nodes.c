/* Scenes, nodes, cameras and lights. */
#include "gltf/building.h"
#include "scene/describe.h"
#include "scene/layout.h"

static const rutile_scene_info *describe(void) {
    assert_ok(scene_describe(scene, &test_error));
    return &scene->info;
}

static void assert_bounds(dvec3 low, dvec3 high) {
    const rutile_scene_info *info = describe();
    for (int axis = 0; axis < 3; axis++) {
        assert_near(info->bounds[0][axis], low[axis], 1e-9);
        assert_near(info->bounds[1][axis], high[axis], 1e-9);
    }
}

TEST(a_node_scales_then_turns_then_moves) {
    assert_ok(read_with("'nodes':[{'mesh':0,'scale':[3,1,1],'rotation':[0,0,0.707,0.707],'translation':[10,20,30]}]"));
    assert_bounds((dvec3){8, 20, 30}, (dvec3){10, 23, 30});
    assert_ok(read_with("'nodes':[{'mesh':0,'matrix':[0,3,0,0, -1,0,0,0, 0,0,1,0, 10,20,30,1]}]"));
    assert_bounds((dvec3){8, 20, 30}, (dvec3){10, 23, 30});
}

TEST(a_child_follows_its_parent_wherever_that_is_listed) {
    assert_ok(read_with("'scenes':[{'nodes':[1]}],'nodes':[{'name':'child','mesh':0,'translation':[10000.001,0,0]},"
                        "{'name':'parent','children':[0],'scale':[-2,1,1]}]"));
    assert_bounds((dvec3){-20002.002, 0, 0}, (dvec3){-20000.002, 2, 0});
    assert_string_equal(scene->nodes.items[0].name, "parent");
    assert_string_equal(scene->nodes.items[1].name, "child");
}

#define TWO_ROOTS "'nodes':[{'name':'a','mesh':0},{'name':'b','mesh':0}],"

TEST(the_default_scene_is_read_else_the_first_else_every_root) {
    assert_ok(read_with(TWO_ROOTS "'scenes':[{'nodes':[0]},{'nodes':[1]}],'scene':1"));
    assert_int_equal(scene->nodes.count, 1);
    assert_string_equal(scene->nodes.items[0].name, "b");
    assert_ok(read_with(TWO_ROOTS "'scenes':[{'nodes':[0]},{'nodes':[1]}]"));
    assert_int_equal(scene->nodes.count, 1);
    assert_string_equal(scene->nodes.items[0].name, "a");
    assert_ok(read_with(TWO_ROOTS "'scenes':[]"));
    assert_int_equal(scene->nodes.count, 2);
    assert_refused(read_with("'scene':1"), "model.glb: scene: index 1 is out of range");
}

TEST(a_child_that_the_scene_lists_is_read_once) {
    assert_ok(read_with("'nodes':[{'mesh':0},{'children':[0],'translation':[5,0,0]}]"));
    assert_bounds(0, (dvec3){1, 2, 0});
    assert_ok(read_with("'scenes':[{'nodes':[0,1]}],'nodes':[{'mesh':0},{'children':[0],'translation':[5,0,0]}]"));
    assert_bounds((dvec3){5, 0, 0}, (dvec3){6, 2, 0});
}

TEST(an_empty_scene_is_refused) {
    assert_refused(read_json("model.gltf", "{'asset':{'version':'2.0'}}"), "model.gltf: the scene is empty");
    assert_refused(read_with("'scenes':[{}]"), "the scene is empty");
    assert_refused(read_with("'nodes':[{}]"), "the scene is empty");
}

TEST(nodes_must_form_trees) {
    static const char *const cases[][2] = {
        {"'nodes':[{'mesh':0,'children':[0]}]", "nodes[0]: is its own ancestor: the nodes form a cycle"},
        {"'nodes':[{'mesh':0,'children':[1]},{'children':[2]},{'children':[0]}]", "cycle"},
        {"'nodes':[{'mesh':0,'children':[1]},{'children':[2]},{'children':[1]}]", "cycle"},
        {"'nodes':[{'mesh':0},{'children':[2]},{'children':[1]}]", "cycle"},
        {"'nodes':[{'children':[1,2]},{'children':[2]},{'mesh':0}]",
         "nodes[1].children[0]: nodes[2] is already a child of nodes[0]"},
        {"'scenes':[{'nodes':[0,0]}]", "scenes[0].nodes[1]: nodes[0] is listed twice"},
        {"'nodes':[{'mesh':0,'children':[1]}]", "nodes[0].children[0]: index 1 is out of range"},
        {"'nodes':[{'mesh':1}]", "nodes[0].mesh: index 1 is out of range"},
        {"'nodes':[{'mesh':0,'translation':[1e30,0,0]}]", "model.glb: nodes[0]: the transform holds 1e+30"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) assert_refused(read_with(cases[i][0]), cases[i][1]);
}

TEST(a_very_deep_chain_is_read) {
    enum { DEPTH = 100000 };
    char *members;
    size_t size;
    FILE *stream = open_memstream(&members, &size);
    fputs("'nodes':[", stream);
    for (int i = 1; i <= DEPTH; i++) fprintf(stream, "{'children':[%d],'translation':[0,0,1]},", i);
    fputs("{'mesh':0}]", stream);
    assert_int_equal(fclose(stream), 0);
    assert_ok(read_with(members));
    free(members);
    assert_bounds((dvec3){0, 0, DEPTH}, (dvec3){1, 2, DEPTH});
}

TEST(cameras_keep_the_order_of_the_file) {
    assert_ok(read_with("'nodes':[{'mesh':0,'children':[1,2,3]},{'camera':2},{'camera':1},{'camera':0}],'cameras':["
                        "{'name':'wide','type':'perspective','perspective':{'yfov':1.5707963267949,'aspectRatio':2}},"
                        "{'type':'orthographic','orthographic':{'xmag':3,'ymag':2,'znear':0,'zfar':1}},"
                        "{'name':'close','type':'perspective','perspective':{'yfov':0.1}}]"));
    assert_int_equal(describe()->cameras, 3);
    assert_string_equal(describe()->camera_names[0], "wide");
    assert_string_equal(describe()->camera_names[2], "close");
    const rutile_camera_desc *cameras = scene->cameras.items;
    assert_true(cameras[0].projection == RUTILE_PROJECTION_PERSPECTIVE && cameras[0].fov == 90 &&
                cameras[0].aspect == 2);
    assert_true(cameras[1].projection == RUTILE_PROJECTION_ORTHOGRAPHIC && cameras[1].height == 4 &&
                cameras[1].aspect == 1.5f);
    assert_near(cameras[2].aspect, 0, 0);
}

TEST(a_camera_needs_a_field_of_view) {
    assert_refused(read_with("'cameras':[{'type':'perspective','perspective':{}}]"),
                   "cameras[0].perspective.yfov: is missing");
    assert_refused(read_with("'cameras':[{'type':'perspective','perspective':{'yfov':0}}]"), "cameras[0]: fov is 0");
    assert_ok(read_with("'cameras':[{'type':'perspective','perspective':{'yfov':40}}]"));
    assert_int_equal(scene->cameras.count, 0);
    assert_true(has_warning("cameras[0]: is left out"));
    assert_ok(read_with("'cameras':[{'type':'orthographic','orthographic':{'xmag':1,'ymag':0}}]"));
    assert_true(has_warning("cameras[0]: is left out: its ymag is 0"));
}

static rutile_status read_light(const char *light) {
    return read_with(text("'nodes':[{'mesh':0,'extensions':{'KHR_lights_punctual':{'light':0}}}],"
                          "'extensions':{'KHR_lights_punctual':{'lights':[%s]}}",
                          light));
}

static const rutile_light_desc *the_light(void) {
    assert_int_equal(scene->nodes.items[0].light, 0);
    return &scene->lights.items[0];
}

TEST(lights_are_read) {
    assert_ok(read_light("{'name':'bulb','type':'point','color':[1,0.5,0],'intensity':40,'range':7}"));
    assert_string_equal(the_light()->name, "bulb");
    assert_floats(the_light()->color, 1, 0.5f, 0);
    assert_true(the_light()->kind == RUTILE_LIGHT_POINT && the_light()->intensity == 40 && the_light()->range == 7);
    assert_ok(read_light("{'type':'directional'}"));
    assert_floats(the_light()->color, 1, 1, 1);
    assert_true(the_light()->kind == RUTILE_LIGHT_DIRECTIONAL && the_light()->intensity == 1);
    assert_refused(read_light("{'type':'area'}"), "extensions.KHR_lights_punctual.lights[0].type: is \"area\"");
    assert_refused(read_light(""), "nodes[0].extensions.KHR_lights_punctual.light: index 0 is out of range");
}

TEST(a_spots_inner_cone_stays_within_its_outer_one) {
    assert_ok(read_light("{'type':'spot','spot':{}}"));
    assert_true(the_light()->kind == RUTILE_LIGHT_SPOT && the_light()->inner_cone == 0 &&
                the_light()->outer_cone == 45);
    assert_ok(read_light("{'type':'spot','spot':{'innerConeAngle':0.5235987756,'outerConeAngle':1.5708}}"));
    assert_true(the_light()->inner_cone == 30 && the_light()->outer_cone == 90);
    assert_ok(read_light("{'type':'spot','spot':{'innerConeAngle':0.7854}}"));
    assert_near(the_light()->inner_cone, 45, 0);
}

static rutile_status read_instances(const char *attributes) {
    start_building();
    add_floats("VEC3", FLOATS(0, 0, 1, 0, 0, 2));
    add_accessor("VEC4", 5120, 2, BYTES(0, 0, 0, 127, 0, 0, 90, 90), true);
    add_floats("VEC3", FLOATS(1, 1, 1, 3, 1, 1));
    return read_built(text("'nodes':[{'mesh':0,'scale':[1,1,10],"
                           "'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{%s}}}}]",
                           attributes));
}

TEST(instances_stand_within_their_node_and_share_its_mesh) {
    assert_ok(read_instances("'TRANSLATION':1,'ROTATION':2,'SCALE':3"));
    assert_true(describe()->instances == 2 && describe()->triangles == 2 && scene->stored_triangles == 1);
    assert_bounds((dvec3){-2, 0, 10}, (dvec3){1, 3, 20});
    assert_ok(read_instances("'_ID':0"));
    assert_int_equal(describe()->instances, 3);
    assert_refused(read_instances("'TRANSLATION':1,'SCALE':0"), "SCALE: has 3 elements, but there are 2 instances");
}

TEST(a_hidden_node_hides_its_children_but_not_its_camera) {
    assert_ok(read_with("'nodes':[{'mesh':0,'children':[1]},{'mesh':0,'camera':0,'children':[2],"
                        "'extensions':{'KHR_node_visibility':{'visible':false}}},{'mesh':0}],"
                        "'cameras':[{'type':'perspective','perspective':{'yfov':1}}]"));
    assert_true(describe()->instances == 1 && describe()->cameras == 1);
}
