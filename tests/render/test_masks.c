/* Masks of parts, through the public API. tests/command/test_masks.py has the closed forms. */
#include "render/render.h"
#include "support/fake_gpu.h"
#include "support/renders.h"
#include "support/scenes.h"

#include <stdlib.h>
#include <string.h>

enum { WIDTH = 24, HEIGHT = 8, PIXELS = WIDTH * HEIGHT };

static void place_named(rutile_scene *scene, rutile_id mesh, const char *name, double x) {
    rutile_node_desc node = rutile_node_defaults();
    affine pose = pose_at(xyz(x, 0, 0), 1);
    affine_to_matrix(&pose, node.matrix);
    node.mesh = mesh;
    node.name = name;
    assert_ok(rutile_scene_add_node(scene, &node, NULL, &test_error));
}

/* Two placements of one exact ball, on either side of a box. Each keeps to a third of the frame. */
static rutile_scene *balls_and_box(void) {
    rutile_scene *scene = new_scene();
    rutile_shape_desc shape = ball_shape(1);
    rutile_id ball;
    assert_ok(rutile_scene_add_shape(scene, &shape, &ball, &test_error));
    place_named(scene, ball, "left", -4);
    place_named(scene, add_mesh(scene, box_shape(), metal(0.5f)), "box", 0);
    place_named(scene, ball, "right", 4);
    set_uniform_sky(scene, 1);
    add_camera(scene, 12, pose_looking(xyz(0, 0, 20), 0));
    return scene;
}

static rutile_render_desc masked_render(const char *const *masks) {
    rutile_render_desc desc = plain_render(WIDTH, HEIGHT, 16);
    desc.transparent = RUTILE_ON;
    desc.masks = masks;
    return desc;
}

/* Masks 0 and 1 must be the alpha of the frame's right and middle thirds. */
static void check_thirds(rutile_session *session, const rutile_scene *scene, const char *device, const char *right) {
    rutile_render_desc desc = masked_render((const char *[]){right, "@metal", NULL});
    desc.device = device;
    rutile_picture *picture;
    assert_ok(rutile_session_render(session, scene, &desc, &picture, &test_error));
    float rgba[4 * PIXELS], coverage[PIXELS];
    rutile_picture_read(picture, rgba, 0);
    for (uint32_t mask = 0; mask < 2; mask++) {
        assert_ok(rutile_picture_read_mask(picture, mask, coverage, &test_error));
        float sum = 0;
        for (size_t i = 0; i < PIXELS; i++) {
            assert_true(coverage[i] == (i % WIDTH * 3 / WIDTH == 2 - mask ? rgba[4 * i + 3] : 0));
            sum += coverage[i];
        }
        assert_true(sum > 1);
    }
    assert_fails(rutile_picture_read_mask(picture, 2, coverage, &test_error), RUTILE_BAD_ARGUMENT, "no mask 2");
    rutile_picture_destroy(picture);
}

static fake_gpu fake;

static rutile_status open_fake(const char *name, uint32_t threads, device **opened, rutile_error *error) {
    if (name[0] != 'g') return device_open(name, threads, opened, error);
    *opened = fake_gpu_open(&fake);
    return RUTILE_OK;
}

TEST(a_mask_is_its_parts_alpha_on_any_device) {
    rutile_scene *scene = balls_and_box();
    check_thirds(&(rutile_session){0}, scene, "cpu", "right");
    check_thirds(&(rutile_session){.open = open_fake}, scene, "gpu", "right");
    rutile_scene_destroy(scene);
}

TEST(a_session_that_holds_its_scene_gives_each_render_its_masks) {
    rutile_scene *scene = balls_and_box();
    rutile_session *session;
    assert_ok(rutile_session_create(&session, &test_error));
    rutile_session_hold(session, scene);
    check_thirds(session, scene, "cpu", "right");
    check_thirds(session, scene, "cpu", "R*");
    rutile_session_destroy(session);
    rutile_scene_destroy(scene);
}

static void *encode_all_layers(rutile_session *session, const rutile_scene *scene, const char *device, size_t *size) {
    rutile_render_desc desc = masked_render((const char *[]){"right", NULL});
    desc.device = device;
    desc.aovs = 1u << RUTILE_AOV_ALL;
    rutile_picture *picture;
    assert_ok(rutile_session_render(session, scene, &desc, &picture, &test_error));
    float rgb[3 * PIXELS];
    for (rutile_aov aov = 0; aov <= RUTILE_AOV_SHADOW; aov++)
        assert_ok(rutile_picture_read_aov(picture, aov, rgb, &test_error));
    assert_fails(rutile_picture_read_aov(picture, RUTILE_AOV_ALL, rgb, &test_error), RUTILE_BAD_ARGUMENT, "no AOV");
    void *bytes;
    assert_fails(rutile_picture_encode_layers(picture, "a.png", NULL, &bytes, size, &test_error), RUTILE_BAD_ARGUMENT,
                 "a.png: only an .exr");
    assert_ok(rutile_picture_encode_layers(picture, "a.exr", NULL, &bytes, size, &test_error));
    rutile_picture_destroy(picture);
    return bytes;
}

TEST(the_layers_are_the_same_on_any_device_and_in_a_held_scene) {
    rutile_scene *scene = balls_and_box();
    rutile_session *session;
    assert_ok(rutile_session_create(&session, &test_error));
    rutile_session_hold(session, scene);
    size_t size, other_size;
    void *expected = encode_all_layers(&(rutile_session){0}, scene, "cpu", &size);
    assert_non_null(memmem(expected, size, "{\"left\":", strlen("{\"left\":")));
    for (int run = 0; run < 3; run++) {
        void *found = run == 0 ? encode_all_layers(&(rutile_session){.open = open_fake}, scene, "gpu", &other_size)
                               : encode_all_layers(session, scene, "cpu", &other_size);
        assert_int_equal(other_size, size);
        assert_memory_equal(found, expected, size);
        free(found);
    }
    free(expected);
    rutile_session_destroy(session);
    rutile_scene_destroy(scene);
}

static bool on_progress(const rutile_progress *progress, void *has_started) {
    (void)progress;
    return *(bool *)has_started = true;
}

TEST(a_pattern_that_matches_nothing_fails_before_the_work) {
    rutile_scene *scene = balls_and_box();
    rutile_render_desc desc = masked_render((const char *[]){"box", "prong", NULL});
    bool has_started = false;
    desc.progress = on_progress;
    desc.user = &has_started;
    rutile_picture *picture;
    assert_fails(rutile_render(scene, &desc, &picture, &test_error), RUTILE_BAD_ARGUMENT, "left, box, right");
    assert_false(has_started || picture);
    rutile_scene_destroy(scene);
}
