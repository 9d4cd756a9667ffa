/* Camera moves, held scenes, previews and picking. */
#include "support/assorted.h"
#include "support/renders.h"

#include <math.h>

static rutile_look look_along(dvec3 from, dvec3 at) {
    return (rutile_look){true, true, .from = {from.x, from.y, from.z}, .at = {at.x, at.y, at.z}};
}

static rutile_picture *rendered(const rutile_scene *scene, rutile_render_desc desc) {
    rutile_picture *picture;
    assert_ok(rutile_render(scene, &desc, &picture, &test_error));
    return picture;
}

static rutile_material_desc named(const char *name, rutile_material_desc material) {
    material.name = name;
    return material;
}

/* A ball of glass that a camera may enter, and a lamp, but no camera or sky. */
static rutile_scene *bare_model(void) {
    rutile_scene *scene = new_scene();
    rutile_material_desc clear = lambert(0.9);
    clear.transmission = clear.solid = true;
    add_exact_shape(scene, ball_shape(2), clear, AFFINE_IDENTITY);
    add_light(scene, white_light(RUTILE_LIGHT_POINT, 5), pose_at(xyz(0, 2.5, 0), 1));
    assert_ok(rutile_scene_set_sky(scene, NULL, &test_error));
    return scene;
}

static void change_at_random(rutile_render_desc *desc, random_stream *random) {
    double reach = pow(10, random_between(random, -0.5, 2));
    dvec3 from = {random_between(random, -1, 1), random_between(random, -1, 1), random_between(random, -1, 1)};
    switch (random_bits(random) % 16) {
    case 0: desc->seed++; break;
    case 1: desc->catcher = random_bits(random) % 3; break;
    case 2: desc->aovs ^= 1u << RUTILE_AOV_ID; break;
    case 3: desc->projection = (rutile_projection)((int)(random_bits(random) % 4) - 1); break;
    case 4: desc->fit_width = 6 + random_bits(random) % 12; break;
    case 5: desc->turntable = !desc->turntable, desc->turntable_angle += 50; break;
    case 6: desc->look = (rutile_look){0}, desc->azimuth += 70; break;
    default: desc->look = look_along(from * reach, 0.1);
    }
}

TEST(a_held_scene_gives_the_films_of_lone_renders) {
    rutile_scene *scenes[] = {assorted_scene(AFFINE_IDENTITY), bare_model(), bare_model()};
    rutile_rig_desc rig = rutile_rig_defaults();
    assert_ok(rutile_scene_set_rig(scenes[2], &rig, &test_error));
    rutile_session *session;
    assert_ok(rutile_session_create(&session, &test_error));
    random_stream random = {3};
    for (int i = 0; i < 3; i++) {
        rutile_session_hold(session, scenes[i]);
        rutile_render_desc desc = rutile_render_defaults();
        desc.width = desc.height = 12;
        desc.samples = 2;
        desc.device = "cpu";
        if (i == 2) desc.projection = RUTILE_PROJECTION_ORTHOGRAPHIC; /* which backs away from lamps */
        for (int step = 0; step < 16; step++) {
            change_at_random(&desc, &random);
            rutile_picture *picture;
            assert_ok(rutile_session_render(session, scenes[i], &desc, &picture, &test_error));
            test_picture held = take_picture(picture), lone = render_picture(scenes[i], desc);
            assert_string_equal(held.film_hash, lone.film_hash);
            picture_free(&held);
            picture_free(&lone);
        }
    }
    rutile_session_destroy(session);
    for (int i = 0; i < 3; i++) rutile_scene_destroy(scenes[i]);
}

static rutile_scene *two_balls(dvec3 origin) {
    rutile_scene *scene = new_scene();
    rutile_id mesh = add_mesh(scene, sphere_shape(48, false), named("clay", lambert(0.5)));
    const char *names[] = {"west", "east"};
    for (int i = 0; i < 2; i++) {
        rutile_node_desc node = rutile_node_defaults();
        affine pose = pose_at(origin + xyz(1.5 * i, 0, 0), 1);
        affine_to_matrix(&pose, node.matrix);
        node.mesh = mesh;
        node.name = names[i];
        assert_ok(rutile_scene_add_node(scene, &node, NULL, &test_error));
    }
    set_uniform_sky(scene, 1);
    return scene;
}

TEST(a_look_is_a_camera_that_stands_there) {
    rutile_scene *scene = two_balls(0);
    rutile_render_desc desc = plain_render(24, 16, 8);
    desc.look = look_along(xyz(2, 1, 5), xyz(0.5, 0, 0));
    desc.look.fov = 35;
    test_picture looked = render_picture(scene, desc);
    add_camera(scene, 35, pose_looking(xyz(2, 1, 5), xyz(0.5, 0, 0)));
    test_picture seen = render_picture(scene, plain_render(24, 16, 8));
    assert_near(picture_difference(&looked, &seen), 0, 1e-4);
    desc.look = look_along(1, 1);
    assert_fails(rutile_render(scene, &desc, &(rutile_picture *){0}, &test_error), RUTILE_BAD_ARGUMENT, "stands at");
    picture_free(&looked);
    picture_free(&seen);
    rutile_scene_destroy(scene);
}

TEST(the_look_of_a_shot_gives_about_that_shot) {
    rutile_scene *scene = two_balls(xyz(1e5, 0, 0));
    for (int step = 0; step < 4; step++) {
        if (step == 2) add_camera(scene, 40, pose_looking(xyz(1e5, 2, 6), xyz(1e5 + 1, 0, 0)));
        rutile_render_desc desc = plain_render(20, 30, 16);
        desc.projection = step % 2 ? RUTILE_PROJECTION_ORTHOGRAPHIC : RUTILE_PROJECTION_OF_CAMERA;
        rutile_picture *picture = rendered(scene, desc);
        desc.look = rutile_picture_shot(picture)->look;
        test_picture first = take_picture(picture), again = render_picture(scene, desc);
        assert_near(picture_difference(&again, &first), 0, 0.005);
        picture_free(&first);
        picture_free(&again);
    }
    rutile_scene_destroy(scene);
}

TEST(a_pick_finds_the_ball_that_its_point_lies_on) {
    dvec3 origin = xyz(1e4, -20, 3);
    rutile_scene *scene = two_balls(origin);
    for (rutile_projection projection = 0; projection <= RUTILE_PROJECTION_EQUIRECT; projection++) {
        rutile_render_desc desc = plain_render(32, 24, 1);
        desc.aovs = 1u << RUTILE_AOV_ID;
        desc.projection = projection;
        desc.look = look_along(origin + xyz(1, 0.5, 2), origin + xyz(0.75, 0, 0));
        desc.look.fov = 90;
        desc.look.has_aperture = true;
        desc.look.aperture = 0.2f;
        rutile_picture *picture = rendered(scene, desc);
        int counts[2] = {0};
        for (uint32_t pixel = 0; pixel < 32 * 24; pixel++) {
            rutile_pick pick = {.struct_size = sizeof pick};
            assert_ok(rutile_picture_pick(picture, scene, pixel % 32, pixel / 32, &pick, &test_error));
            assert_true((pick.node == RUTILE_NONE) == (pick.depth == 0));
            if (pick.node == RUTILE_NONE) continue;
            dvec3 centre = origin + xyz(1.5 * pick.node, 0, 0);
            assert_near(dvec3_length(xyz(pick.point[0], pick.point[1], pick.point[2]) - centre), 1, 0.01);
            assert_string_equal(pick.object_name, pick.node ? "east" : "west");
            assert_string_equal(pick.material_name, "clay");
            counts[pick.node]++;
        }
        assert_true(counts[0] > 4 && counts[1] > 4);
        rutile_picture_destroy(picture);
    }
    rutile_scene_destroy(scene);
}

typedef struct watcher {
    int previews;
    double samples;
} watcher;

static void check_preview(rutile_picture *picture, void *user) {
    watcher *w = user;
    assert_true(rutile_picture_stats(picture)->mean_samples > MAX(w->samples, 0.999));
    w->samples = rutile_picture_stats(picture)->mean_samples;
    w->previews++;
    test_picture taken = take_picture(picture);
    for (uint32_t i = 0; i < 16 * 16; i++) assert_color(picture_pixel(&taken, i % 16, i / 16), 0.25, 1e-5);
    picture_free(&taken);
}

static bool wants_more(const rutile_progress *progress, void *user) {
    (void)progress;
    return ((watcher *)user)->previews < 3;
}

TEST(previews_are_whole_and_grow) {
    rutile_scene *scene = new_scene();
    set_uniform_sky(scene, 0.25f);
    watcher w = {0};
    rutile_render_desc desc = plain_render(16, 16, RUTILE_MAX_SAMPLES);
    desc.preview = check_preview;
    desc.progress = wants_more;
    desc.user = &w;
    rutile_picture *picture;
    assert_int_equal(rutile_render(scene, &desc, &picture, NULL), RUTILE_CANCELLED);
    assert_null(picture);
    assert_int_equal(w.previews, 3);
    rutile_scene_destroy(scene);
}
