/* Sessions that render several pictures in a row. */
#include "stage/stage.h"
#include "support/renders.h"
#include "support/scenes.h"

static void add_mover(rutile_scene *scene, rutile_id node) {
    rutile_mover_desc mover = rutile_mover_defaults();
    mover.node = node;
    mover.kind = RUTILE_MOVER_SLIDE;
    mover.travel[1] = 3;
    assert_ok(rutile_scene_add_mover(scene, &mover, &test_error));
}

enum { STILL, SLIDING, MORPHED }; /* nodes */

static rutile_scene *three_cards(void) {
    rutile_scene *scene = new_scene();
    rutile_mesh_desc mesh = rutile_mesh_defaults();
    mesh.vertex_count = 3;
    mesh.triangle_count = 1;
    mesh.material = add_material(scene, lambert(0.5));
    mesh.positions = (const float[]){-1, -1, 0, 1, -1, 0, 0, 1, 0};
    for (rutile_id i = STILL; i <= MORPHED; i++) {
        mesh.target_count = i == MORPHED;
        mesh.targets = &(rutile_morph_target){.positions = (const float[]){1, 0, 0, 1, 0, 0, 0, 1, 0}};
        assert_ok(rutile_scene_add_mesh(scene, &mesh, NULL, &test_error));
        place_mesh(scene, i, pose_at(xyz(i, 0, i), 1));
    }
    add_mover(scene, SLIDING);
    set_uniform_sky(scene, 1);
    add_camera(scene, 60, pose_looking(xyz(1, 1, 8), xyz(1, 1, 0)));
    return scene;
}

static void pose(rutile_scene *scene, float seconds, float weight) {
    assert_ok(rutile_scene_pose(scene, NULL, seconds, &test_error));
    assert_ok(rutile_scene_set_node_weights(scene, MORPHED, &weight, 1, &test_error));
}

TEST(a_session_gives_the_films_of_lone_renders_whatever_changes) {
    rutile_scene *scene = three_cards();
    rutile_session *session;
    assert_ok(rutile_session_create(&session, &test_error));
    random_stream random = {1};
    rutile_render_desc desc = plain_render(24, 24, 4);
    for (int step = 0; step < 40; step++) {
        double choice = random_between(&random, 0, 1);
        if (choice < 0.4) pose(scene, random_between(&random, 0, 1), choice < 0.2 ? 0 : random_between(&random, 0, 1));
        if (choice > 0.4 && choice < 0.5)
            add_exact_shape(scene, ball_shape(0.4f), lambert(0.2), pose_at(choice * step / 8, 1));
        if (choice > 0.5 && choice < 0.6) place_mesh(scene, STILL, pose_at(xyz(-1, choice * step / 8, 0), 0.5));
        if (choice > 0.6 && choice < 0.7) desc.threads = 1 + step % 3, desc.width++;
        if (choice > 0.9) rutile_scene_rest(scene);
        rutile_picture *picture;
        assert_ok(rutile_session_render(session, scene, &desc, &picture, &test_error));
        test_picture kept = take_picture(picture), lone = render_picture(scene, desc);
        assert_string_equal(kept.film_hash, lone.film_hash);
        picture_free(&kept);
        picture_free(&lone);
    }
    rutile_session_destroy(session);
    rutile_scene_destroy(scene);
}

static staged_digests digests_of(const rutile_scene *scene, rutile_render_desc desc) {
    staged_scene staged;
    assert_ok(stage_create(scene, &desc, &staged, &test_error));
    stage_digest(&staged);
    staged_digests digests = staged.digests;
    stage_free(&staged);
    return digests;
}

TEST(what_does_not_bend_is_staged_alike_in_every_pose) {
    rutile_scene *scene = three_cards();
    rutile_render_desc desc = plain_render(8, 8, 1);
    pose(scene, 0, 0);
    staged_digests first = digests_of(scene, desc);
    pose(scene, 1, 0.5f);
    staged_digests later = digests_of(scene, desc);
    assert_true(digests_match(first.rigid, later.rigid) && !digests_match(first.geometry, later.geometry));
    desc.turntable = true;
    desc.turntable_angle = 70;
    assert_true(digests_match(digests_of(scene, desc).geometry, later.geometry));
    place_mesh(scene, STILL, AFFINE_IDENTITY);
    assert_false(digests_match(digests_of(scene, desc).rigid, later.rigid));
    rutile_scene_destroy(scene);
}
