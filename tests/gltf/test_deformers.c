/* Morph targets and skins. The triangle's corners are the origin, +X and 2 along +Y. */
#include "gltf/building.h"
#include "scene/layout.h"
#include "support/placed.h"

#define MORPHED_MESH                                                                                 \
    "'meshes':[{'weights':[0.5,0],'primitives':[{'attributes':{'POSITION':0,'NORMAL':1},'targets':[" \
    "{'POSITION':1},{'POSITION':2,'NORMAL':2}]}]}]"

static void start_morphing(void) {
    start_building();
    add_floats("VEC3", FLOATS(0, 0, 1, 0, 0, 1, 0, 0, 1));
    add_floats("VEC3", FLOATS(0, 0, 0, 2, 0, 0, 0, 0, 0));
}

static size_t count_copies(void) {
    scene_layout layout;
    assert_ok(layout_create(scene, &layout, &test_error));
    size_t count = layout.deformed.count;
    layout_free(&layout);
    return count;
}

TEST(a_nodes_weights_outrank_its_meshs) {
    start_morphing();
    assert_ok(read_built(MORPHED_MESH ",'scenes':[],'nodes':[{'mesh':0},{'mesh':0,'scale':[1,1,4]},"
                                      "{'mesh':0,'weights':[-1,0.5]},{'mesh':0,'weights':[0,0]}]"));
    assert_point(placed_position(scene, 0, 1), xyz(1, 0, 0.5));
    assert_point(placed_position(scene, 1, 1), xyz(1, 0, 2));
    assert_point(placed_position(scene, 2, 1), xyz(2, 0, -1));
    assert_point(placed_normal(scene, 2, 1), xyz(M_SQRT1_2, 0, M_SQRT1_2));
    assert_point(placed_position(scene, 3, 1), xyz(1, 0, 0));
    assert_int_equal(count_copies(), 2);
    assert_memory_equal(first_part()->positions, triangle_positions, sizeof triangle_positions);
}

TEST(weights_are_animated_for_every_instance) {
    start_morphing();
    add_floats("SCALAR", FLOATS(0, 2));
    add_floats("SCALAR", FLOATS(0, 0, 0, 0, 1, 0, 1, 2, 2, 2, 0, 0)); /* t, and t squared over 2 */
    assert_ok(read_built(
        MORPHED_MESH ",'nodes':[{'mesh':0,'extensions':{'EXT_mesh_gpu_instancing':{'attributes':{'TRANSLATION':2}}}}],"
                     "'animations':[{'samplers':[{'input':3,'output':4,'interpolation':'CUBICSPLINE'}],"
                     "'channels':[{'sampler':0,'target':{'node':0,'path':'weights'}}]}]"));
    assert_ok(rutile_scene_pose(scene, NULL, 0.5f, &test_error));
    assert_point(placed_position(scene, 0, 1), xyz(1.25, 0, 0.5));
    assert_point(placed_position(scene, 1, 1), xyz(3.25, 0, 0.5));
    assert_int_equal(count_copies(), 1);

    rutile_material_desc paint = rutile_material_defaults();
    rutile_id material, alias, last = (rutile_id)scene->nodes.count - 1;
    assert_ok(scene_add_material(scene, &paint, &material, &test_error));
    assert_ok(scene_add_mesh_alias(scene, scene->nodes.items[last].mesh, &material, 1, &alias, &test_error));
    assert_ok(rutile_scene_set_node_mesh(scene, last, alias, &test_error));
    scene_layout layout;
    assert_ok(layout_create(scene, &layout, &test_error));
    for (const placed_mesh *placed = layout.meshes.items; placed < layout.meshes.items + layout.meshes.count; placed++)
        assert_int_equal(placed->mesh->parts.items[0].material == material, placed->node == last);
    layout_free(&layout);
    rutile_scene_rest(scene);
    assert_point(placed_position(scene, 1, 1), xyz(3, 0, 0.5));
}

TEST(texture_coordinates_and_colours_morph_too) {
    start_morphing();
    add_floats("VEC2", FLOATS(0.25f, 0.5f, 0, 0, 0, 0));
    assert_ok(read_built("'meshes':[{'weights':[1],'primitives':[{'attributes':{'POSITION':0,'TEXCOORD_0':3,"
                         "'COLOR_0':1},'targets':[{'TEXCOORD_0':3,'COLOR_0':2}]}]}]"));
    scene_layout layout;
    assert_ok(layout_create(scene, &layout, &test_error));
    const mesh_part *part = layout.meshes.items[0].mesh->parts.items;
    assert_floats(part->uvs[0], 0.5f, 1);
    assert_floats(part->colors, 0, 0, 1, 1, 1, 0, 1, 1);
    layout_free(&layout);
}

TEST(a_target_must_fit_its_primitive) {
    start_building();
    add_floats("VEC3", FLOATS(0, 0, 1));
    assert_refused(read_built("'meshes':[{'primitives':[{'attributes':{'POSITION':0},'targets':[{'POSITION':1}]}]}]"),
                   "targets[0].POSITION: has 1 elements, but POSITION has 3");
    assert_ok(read_built("'meshes':[{'weights':[1,5],'primitives':[{'attributes':{'POSITION':0},"
                         "'targets':[{'POSITION':0}]}]}]"));
    assert_true(has_warning("meshes[0].weights: has 2 numbers for 1 morph targets"));
    assert_point(placed_position(scene, 0, 1), xyz(2, 0, 0));
}

/* Corner 0 follows the root, corner 2 the elbow, which is bound at y = 1, and corner 1 both, through two sets. */
static rutile_status read_arm(const char *members) {
    start_building();
    add_accessor("VEC4", 5121, 3, BYTES(0, 99, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1), false);
    add_accessor("VEC4", 5121, 3, BYTES(255, 0, 0, 0, 25, 0, 0, 0, 0, 0, 0, 255), true);
    add_accessor("VEC4", 5121, 3, BYTES(0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0), false);
    add_accessor("VEC4", 5121, 3, BYTES(0, 0, 0, 0, 0, 75, 0, 0, 0, 0, 0, 0), true);
    add_floats("MAT4",
               FLOATS(1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1));
    return read_built(text("'scenes':[{'nodes':[0,1]}],'nodes':[{'mesh':0,'skin':0,'translation':[50,50,50]},"
                           "{'children':[2],'translation':[0,0,3]},{'translation':[0,1,0],'rotation':[0,0,1,1]}],"
                           "'skins':[{'joints':[1,2],'inverseBindMatrices':5}],'meshes':[{'primitives':[{'attributes':"
                           "{'POSITION':0,'JOINTS_0':1,'WEIGHTS_0':2,'JOINTS_1':3,'WEIGHTS_1':4}}]}],%s",
                           members));
}

TEST(a_skinned_mesh_follows_its_joints_and_not_its_node) {
    static const char *const scenes[] = {"'scene':0", "'scenes':[{'nodes':[0]}]"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++) {
        assert_ok(read_arm(scenes[i]));
        assert_point(placed_position(scene, 0, 0), xyz(0, 0, 3));
        assert_point(placed_position(scene, 0, 1), xyz(1, 1.5, 3));
        assert_point(placed_position(scene, 0, 2), xyz(-1, 1, 3));
    }
}

TEST(a_skin_without_matrices_is_bound_at_the_origin) {
    assert_ok(read_arm("'skins':[{'joints':[1,2]}]"));
    assert_point(placed_position(scene, 0, 2), xyz(-2, 1, 3));
}

TEST(a_skin_must_fit_its_mesh) {
    assert_refused(read_arm("'skins':[{'joints':[1]}]"), "nodes[0].skin: the mesh's joint 1 is out of range");
    assert_refused(read_arm("'skins':[{'joints':[1,3]}]"), "skins[0].joints[1]: index 3 is out of range");
    assert_refused(read_arm("'skins':[{'joints':[]}]"), "skins[0]: a skin needs from 1 to");
    assert_refused(read_arm("'skins':[{'joints':[0,1,2],'inverseBindMatrices':5}]"), "has 2 matrices");
    assert_refused(read_arm("'skins':[{'joints':[1,2],'inverseBindMatrices':0}]"), "must be MAT4");
    assert_ok(read_arm("'meshes':[{'primitives':[" TRIANGLE_PRIMITIVE "]}]"));
    assert_true(has_warning("nodes[0].skin: is ignored"));
    assert_point(placed_position(scene, 0, 0), xyz(50, 50, 50));
}
