/* Animations of nodes, against their closed forms. The triangle's corners are the origin, +X and 2 along +Y. */
#include "gltf/building.h"
#include "scene/layout.h"
#include "support/placed.h"

#define CHANNEL(sampler, node, path) "{'sampler':" #sampler ",'target':{'node':" #node ",'path':'" path "'}}"
#define SAMPLER(output) "{'input':1,'output':" #output "}"

static void start_with_times(byte_span times) {
    start_building();
    add_floats("SCALAR", times);
}

/* Reads a model in which accessor 2 animates node 0. */
static rutile_status read_driven(const char *node, const char *path, const char *interpolation) {
    return read_built(text("'nodes':[{'mesh':0,%s}],'animations':[{'channels':[" CHANNEL(
                               0, 0, "%s") "],"
                                           "'samplers':[{'input':1,'output':2,'interpolation':'%s'}]}]",
                           node, path, interpolation));
}

static void read_keys(const char *path, const char *interpolation) {
    assert_ok(read_driven("'name':'n'", path, interpolation));
    assert_int_equal(scene->warnings.count, 0);
}

static dvec3 corner_in(const char *animation, float seconds, size_t corner) {
    assert_ok(rutile_scene_pose(scene, animation, seconds, &test_error));
    return placed_position(scene, 0, corner);
}

static dvec3 corner_at(float seconds, size_t corner) { return corner_in(NULL, seconds, corner); }
static dvec3 about_z(double degrees) { return xyz(cos(radians(degrees)), sin(radians(degrees)), 0); }

TEST(linear_keys_are_joined_by_lines_and_held_beyond_the_ends) {
    start_with_times(FLOATS(1, 2, 6));
    add_floats("VEC3", FLOATS(1, 0, 0, 3, 0, 0, 3, 8, -4));
    read_keys("translation", "LINEAR");
    assert_point(placed_position(scene, 0, 0), xyz(0, 0, 0));
    assert_point(corner_at(-5, 0), xyz(1, 0, 0));
    assert_point(corner_at(1.25f, 0), xyz(1.5, 0, 0));
    assert_point(corner_at(2, 0), xyz(3, 0, 0));
    assert_point(corner_at(5, 0), xyz(3, 6, -3));
    assert_point(corner_at(100, 0), xyz(3, 8, -4));
    assert_near(scene->animations.durations.items[0], 6, 0);
}

TEST(a_step_is_taken_at_its_key) {
    start_with_times(FLOATS(0, 0.1f, 0.3f));
    add_floats("VEC3", FLOATS(1, 1, 1, 2, 2, 2, 3, 3, 3));
    read_keys("scale", "STEP");
    assert_point(corner_at(nextafterf(0.1f, 0), 1), xyz(1, 0, 0));
    assert_point(corner_at(0.1f, 1), xyz(2, 0, 0));
    assert_point(corner_at(0.3f, 1), xyz(3, 0, 0));
}

TEST(two_keys_at_one_time_are_a_jump_and_one_key_is_a_constant) {
    start_with_times(FLOATS(0, 1, 1, 2));
    add_floats("VEC3", FLOATS(0, 0, 0, 1, 0, 0, 5, 0, 0, 6, 0, 0));
    read_keys("translation", "LINEAR");
    assert_point(corner_at(0.5f, 0), xyz(0.5, 0, 0));
    assert_point(corner_at(1, 0), xyz(5, 0, 0));
    start_with_times(FLOATS(1));
    add_floats("VEC3", FLOATS(9, 9, 9, 1, 2, 3, 9, 9, 9));
    read_keys("translation", "CUBICSPLINE");
    for (int t = 0; t < 3; t++) assert_point(corner_at((float)t, 0), xyz(1, 2, 3));
}

TEST(cubic_keys_reproduce_the_polynomials_t_cubed_and_t_squared) {
    start_with_times(FLOATS(1, 3));
    add_floats("VEC3", FLOATS(99, 99, 99, 1, 1, 1, 3, 2, 1, 27, 6, 1, 27, 9, 3, 99, 99, 99));
    read_keys("translation", "CUBICSPLINE");
    for (int step = 8; step <= 24; step++) {
        double t = step / 8.0;
        assert_point(corner_at((float)t, 0), xyz(t * t * t, t * t, t));
    }
}

TEST(a_rotation_turns_the_short_way_at_a_steady_rate) {
    for (int sign = -1; sign <= 1; sign += 2) {
        start_with_times(FLOATS(0, 1));
        add_floats("VEC4", FLOATS(0, 0, 0, 1, 0, 0, sign * sin(radians(85)), sign * cos(radians(85))));
        read_keys("rotation", "LINEAR");
        for (int i = 0; i <= 10; i++) assert_point(corner_at((float)i / 10, 1), about_z(17 * i));
    }
}

TEST(rotations_may_be_quantized_or_cubic) {
    start_with_times(FLOATS(0, 1));
    add_accessor("VEC4", 5120, 2, BYTES(0, 0, 0, 127, 0, 0, 90, 90), true);
    read_keys("rotation", "LINEAR");
    assert_point(corner_at(0.25f, 1), about_z(22.5));
    start_with_times(FLOATS(0, 1));
    add_floats("VEC4", FLOATS(0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0));
    read_keys("rotation", "CUBICSPLINE");
    assert_point(corner_at(0.25f, 1), about_z(2 * atan2(5, 27) * 180 / M_PI));
}

TEST(what_no_channel_drives_keeps_its_rest_even_from_a_matrix) {
    static const char *const nodes[] = {"'rotation':[0,0,1,1],'scale':[-3,1,1],'translation':[7,7,7]",
                                        "'matrix':[0,-3,0,0, -1,0,0,0, 0,0,1,0, 7,7,7,1]"};
    start_with_times(FLOATS(0));
    add_floats("VEC3", FLOATS(0, 0, 5));
    for (size_t i = 0; i < COUNT_OF(nodes); i++) {
        assert_ok(read_driven(nodes[i], "translation", "LINEAR"));
        assert_point(corner_at(0, 1), xyz(0, -3, 5));
        assert_point(corner_at(0, 2), xyz(-2, 0, 5));
    }
}

static void read_two_animations(void) {
    start_with_times(FLOATS(0, 2));
    add_floats("VEC3", FLOATS(0, 0, 0, 0, 0, 2));
    add_floats("VEC3", FLOATS(1, 1, 1, 5, 5, 5));
    assert_ok(
        read_built("'nodes':[{'mesh':0,'translation':[0,9,0],'children':[1]},"
                   "{'camera':0,'extensions':{'KHR_lights_punctual':{'light':0}}}],"
                   "'cameras':[{'type':'perspective','perspective':{'yfov':1}}],"
                   "'extensions':{'KHR_lights_punctual':{'lights':[{'type':'point'}]}},'animations':["
                   "{'name':'slide','samplers':[" SAMPLER(2) "],'channels':[" CHANNEL(
                       0, 0, "translation") "]},"
                                            "{'name':'grow','samplers':[" SAMPLER(3) "],'channels':[" CHANNEL(
                                                0, 0, "scale") "]},"
                                                               "{'samplers':[" SAMPLER(3) "],'channels':[" CHANNEL(
                                                                   0, 0, "translation") "]}]"));
}

TEST(a_pose_does_not_depend_on_the_one_before) {
    read_two_animations();
    assert_point(corner_in("grow", 1, 1), xyz(3, 9, 0));
    assert_point(corner_in(NULL, 1, 1), xyz(1, 0, 1));
    assert_point(corner_in("all", 1, 1), xyz(3, 0, 1));
    assert_point(corner_in("2", 1, 1), xyz(4, 3, 3));
    assert_fails(rutile_scene_pose(scene, "run", 0, &test_error), RUTILE_BAD_ARGUMENT,
                 "there is no animation \"run\"; the model has 0 \"slide\", 1 \"grow\", 2 \"\"");
    assert_fails(rutile_scene_pose(scene, NULL, NAN, &test_error), RUTILE_BAD_ARGUMENT, "the time");
    assert_point(placed_position(scene, 0, 1), xyz(4, 3, 3));
    rutile_scene_rest(scene);
    assert_point(placed_position(scene, 0, 1), xyz(1, 9, 0));
}

TEST(cameras_and_lights_move_with_their_nodes) {
    read_two_animations();
    assert_ok(rutile_scene_pose(scene, "slide", 1.5f, &test_error));
    scene_layout layout;
    assert_ok(layout_create(scene, &layout, &test_error));
    assert_point(layout.cameras.items[0].to_world.origin, xyz(0, 0, 1.5));
    assert_point(layout.lights.items[0].to_world.origin, xyz(0, 0, 1.5));
    layout_free(&layout);
}

static void assert_left_out(byte_span times, byte_span values, const char *path, const char *warning) {
    start_with_times(times);
    add_floats("VEC3", values);
    assert_ok(read_driven("'name':'n'", path, "LINEAR"));
    assert_true(has_warning(warning));
    assert_point(corner_at(1, 1), xyz(1, 0, 0));
}

TEST(keys_that_make_no_sense_are_left_out_with_a_warning) {
    assert_left_out(FLOATS(0, 1), FLOATS(2, 2, 2), "scale", "animations[0].samplers[0]: is left out: it has 3 numbers");
    assert_left_out(FLOATS(1, 0), FLOATS(2, 2, 2, 2, 2, 2), "scale", "run backwards");
    assert_left_out(FLOATS(0), FLOATS(2, NAN, 2), "scale", "not finite");
    assert_left_out(FLOATS(0), FLOATS(2, 2, 2), "pointer", "the path \"pointer\"");
    assert_refused(read_driven("'name':'n'", "rotation", "LINEAR"), "accessors[2].type: is \"VEC3\"");
    assert_refused(read_driven("'name':'n'", "scale", "BEZIER"), "interpolation: is \"BEZIER\"");
    assert_refused(read_built("'animations':[{'channels':[" CHANNEL(0, 1, "scale") "]}]"),
                   "node: index 1 is out of range");
}
