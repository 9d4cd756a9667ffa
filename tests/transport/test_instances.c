/* A mesh looks the same whether it is instanced, copied by staging, or moved by its author. */
#include "support/scenes.h"
#include "support/staged.h"

typedef enum placing { BAKED, COPIED, INSTANCED } placing;

static rutile_scene *three_balls(rutile_material_desc material, bool is_smooth, bool has_normal_map, placing way) {
    affine turn = pose_turned(xyz(1, 2, 3), 50);
    const affine poses[] = {
        pose_within(pose_at(xyz(-2, 0, 0), 0.8), turn),
        pose_within(turn, pose_at(0, xyz(0.4, 1.1, 0.7))),
        pose_within(pose_at(xyz(2, 0, 0), 1), pose_within(turn, pose_at(0, xyz(-0.9, 0.5, 0.7)))),
    };
    rutile_scene *scene = new_scene();
    if (has_normal_map) material.normal_texture.image = add_image(scene, 1, 1, (const uint8_t[]){160, 90, 240, 255});
    test_shape ball = sphere_shape(5, is_smooth);
    rutile_id mesh = add_mesh(scene, way == INSTANCED ? shape_with_degenerate_triangles(ball) : ball, material);
    for (size_t i = 0; i < COUNT_OF(poses); i++) {
        if (way == BAKED)
            add_shape(scene, shape_baked(sphere_shape(5, is_smooth), poses[i]), material, AFFINE_IDENTITY);
        else
            place_mesh(scene, mesh, poses[i]);
    }
    set_sky_image(scene, 2, 2, (const float[]){1, 0.1f, 0.1f, 0.1f, 1, 0.1f, 0.1f, 0.1f, 1, 0.2f, 0.2f, 0.2f}, 0);
    add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, 2), pose_looking(xyz(1, 1, 1), 0));
    add_camera(scene, 16, pose_looking(xyz(0, 1, 8), 0));
    return scene;
}

static test_picture picture_of(rutile_scene *scene, bool has_instances) {
    rutile_render_desc desc = plain_render(64, 24, 32);
    test_picture picture = render_picture(scene, desc);
    test_stage stage = stage_for_test(scene, desc);
    assert_int_equal(stage.staged.instances.count > 1, has_instances);
    test_stage_free(&stage);
    return picture;
}

/* The renders share their random numbers, so they differ by far less than their noise. Smooth normals that an author
 * has stretched and made unit again interpolate differently, so those are not compared. */
static void check_all_ways(rutile_material_desc material, bool is_smooth, bool has_normal_map) {
    test_picture instanced = picture_of(three_balls(material, is_smooth, has_normal_map, INSTANCED), true);
    for (placing way = is_smooth ? COPIED : BAKED; way < INSTANCED; way++) {
        test_picture picture = picture_of(three_balls(material, is_smooth, has_normal_map, way), false);
        assert_near(picture_difference(&picture, &instanced), 0, 0.001);
        picture_free(&picture);
    }
    picture_free(&instanced);
}

/* A mirror shows where its normal points, and the sky's red and green rise evenly across and down. */
TEST(a_stretched_ball_has_the_normals_of_an_ellipsoid) {
    dvec3 reach = xyz(-0.5, 1.2, 0.8), on_ball = dvec3_unit(xyz(1, 1, -2));
    dvec3 point = on_ball * reach, normal = dvec3_unit(on_ball / reach);
    for (placing way = COPIED; way <= INSTANCED; way++) {
        rutile_scene *scene = new_scene();
        rutile_id mesh =
            add_shape(scene, shape_with_degenerate_triangles(sphere_shape(30, true)), metal(0), pose_at(0, reach));
        if (way == INSTANCED) place_mesh(scene, mesh, pose_at(xyz(0, -5, 5), 1));
        set_sky_image(scene, 2, 2, (const float[]){0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1}, 0);
        assert_color(radiance_along(scene, point + normal, point, 4),
                     radiance_along(scene, point + normal, point + 2 * normal, 4), 0.005);
        rutile_scene_destroy(scene);
    }
}

TEST(flat_normals_follow_the_placement) { check_all_ways(plastic(0.3f), false, false); }
TEST(smooth_normals_follow_the_placement) { check_all_ways(plastic(0.3f), true, false); }
TEST(normal_maps_follow_the_placement) { check_all_ways(metal(0.1f), false, true); }
TEST(normal_maps_on_smooth_normals_follow_the_placement) { check_all_ways(metal(0.1f), true, true); }

TEST(a_solid_keeps_its_inside_and_absorbs_over_world_distances) {
    rutile_material_desc glass = solid_glass(0, 1.5f);
    glass.attenuation_color[0] = 0.2f;
    glass.attenuation_distance = 1;
    check_all_ways(glass, false, false);
}
