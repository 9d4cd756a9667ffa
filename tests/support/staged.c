/* Stages a test scene, and generates random inputs. */
#include "support/staged.h"

#include "device/bvh/compressed.h"
#include "support/scenes.h"

#include <stdio.h>

/* A camera at the origin shows how far staging moves things. */
static dvec3 centre_of(rutile_scene *scene) {
    char camera[16];
    snprintf(camera, sizeof camera, "%u", add_camera(scene, 40, AFFINE_IDENTITY));
    rutile_render_desc desc = plain_render(1, 1, 1);
    desc.camera = camera;
    staged_scene staged;
    assert_ok(stage_create(scene, &desc, &staged, &test_error));
    dvec3 centre = -to_dvec3(staged.job.camera.origin.xyz);
    stage_free(&staged);
    return centre;
}

test_stage stage_for_test(rutile_scene *scene, rutile_render_desc desc) {
    test_stage stage = {.scene = scene};
    assert_ok(stage_create(scene, &desc, &stage.staged, &test_error));
    assert_ok(compressed_bvh_build(&stage.staged, desc.threads, &(scene_trees){0}, &test_error));
    stage.view = stage_view(&stage.staged);
    stage.centre = centre_of(scene);
    return stage;
}

void test_stage_free(test_stage *stage) {
    stage_free(&stage->staged);
    rutile_scene_destroy(stage->scene);
}

vec4 random_numbers(random_stream *stream) {
    vec4 numbers = 0;
    for (int i = 0; i < 4; i++) numbers[i] = random_between(stream, 0, 1);
    return numbers;
}

dvec3 random_point(random_stream *stream) { return 2 * to_dvec3(random_numbers(stream).xyz) - 1; }

dvec3 random_direction(random_stream *stream) {
    dvec3 u = random_point(stream);
    double radius = sqrt(1 - u.z * u.z);
    return xyz(radius * cos(M_PI * u.x), radius * sin(M_PI * u.x), u.z);
}

affine random_pose(random_stream *stream, double spread, double size) {
    dvec3 axis = random_direction(stream), half_size = size * (1 + 0.6 * random_point(stream));
    if (random_bits(stream) & 1) half_size.x = -half_size.x;
    affine pose = pose_within(pose_turned(axis, random_between(stream, 0, 360)), pose_at(0, half_size));
    pose.origin = spread * random_point(stream);
    return pose;
}
