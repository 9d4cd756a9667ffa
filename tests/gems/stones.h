/* Scenes of one stone that is 1 wide. */
#ifndef TESTS_GEMS_STONES_H
#define TESTS_GEMS_STONES_H

#include "support/scenes.h"

static inline rutile_cut *brilliant_with(const char *proportion, double value) {
    rutile_cut *cut;
    assert_ok(rutile_cut_open("round-brilliant", &(rutile_proportion){proportion, value}, proportion != NULL, &cut,
                              &test_error));
    return cut;
}

static inline rutile_gem_desc library_gem(const char *name) {
    const rutile_gem_desc *gem;
    assert_ok(rutile_gem_find(name, &gem, &test_error));
    return *gem;
}

static inline rutile_gem_desc gem_of_index(double index) {
    rutile_gem_desc gem = rutile_gem_defaults();
    gem.index_count = 1;
    gem.indices[0] = (rutile_index_law){.constant = index * index};
    return gem;
}

typedef struct test_stone {
    rutile_cut *cut; /* is destroyed; NULL: a round brilliant */
    rutile_gem_desc gem;
    const rutile_tool_desc *tools;
    uint32_t tool_count;
    float edge_radius, gem_width;
    const char *frosted;
} test_stone;

static inline rutile_scene *scene_of_stone(test_stone given) {
    rutile_scene *scene;
    assert_ok(rutile_scene_create(&scene, &test_error));
    rutile_material_desc material = rutile_material_defaults();
    material.edge_radius = given.edge_radius;
    material.gem_width = given.gem_width;
    assert_ok(rutile_scene_add_gem(scene, &given.gem, &material.gem, &test_error));

    const rutile_tool_desc *tools[16];
    for (uint32_t i = 0; i < given.tool_count; i++) tools[i] = &given.tools[i];
    rutile_stone_desc stone = rutile_stone_defaults();
    rutile_node_desc node = rutile_node_defaults();
    stone.cut = given.cut = given.cut ? given.cut : brilliant_with(NULL, 0);
    stone.width = 1;
    stone.tools = tools;
    stone.tool_count = given.tool_count;
    stone.frosted = &given.frosted;
    stone.frosted_count = given.frosted != NULL;
    assert_ok(rutile_scene_add_material(scene, &material, &stone.material, &test_error));
    assert_ok(rutile_scene_add_stone(scene, &stone, &node.mesh, &test_error));
    assert_ok(rutile_scene_add_node(scene, &node, NULL, &test_error));
    rutile_cut_destroy(given.cut);
    return scene;
}

static inline rutile_tool_desc tool_at(rutile_tool_kind kind, dvec3 at, dvec3 axis, dvec3 stroke, float radius,
                                       float length) {
    rutile_tool_desc tool = rutile_tool_defaults();
    tool.kind = kind;
    for (int i = 0; i < 3; i++) {
        tool.at[i] = (float)at[i];
        tool.axis[i] = (float)axis[i];
        tool.stroke[i] = (float)stroke[i];
    }
    tool.radius = radius;
    tool.length = length;
    return tool;
}

#endif
