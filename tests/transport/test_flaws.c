/* Flaws that real models and skies have, and that must not show. */
#include "support/renders.h"
#include "support/scenes.h"

#include <string.h>

static test_picture picture_of(rutile_scene *scene, uint32_t samples) {
    test_picture picture = render_picture(scene, plain_render(48, 48, samples));
    rutile_scene_destroy(scene);
    return picture;
}

static void assert_alike(test_picture picture, test_picture clean, double share) {
    assert_true(picture_mean(&clean).x > 0.05);
    assert_near(picture_difference(&picture, &clean), 0, share);
    picture_free(&picture);
    picture_free(&clean);
}

static rutile_scene *lit_from_the_side(void) {
    rutile_scene *scene = new_scene();
    add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, 3), pose_looking(leaning(60), 0));
    add_camera(scene, 30, pose_looking(4 * leaning(0), 0));
    return scene;
}

static rutile_material_desc leaning_normals(rutile_scene *scene, rutile_material_desc material, uint8_t red) {
    material.normal_texture.image = add_image(scene, 1, 1, (uint8_t[]){red, 128, 150, 255});
    return material;
}

static test_picture floor_with(test_shape more, rutile_material_desc material) {
    rutile_scene *scene = lit_from_the_side();
    add_shape(scene, quad_shape(), lambert(0.8f), AFFINE_IDENTITY);
    add_shape(scene, quad_shape(), emissive(lambert(0), 5), pose_at(xyz(-0.5, 0.5, 0), 0.2));
    if (more.positions.count > 0) add_shape(scene, more, material, AFFINE_IDENTITY);
    return picture_of(scene, 8);
}

TEST(triangles_without_area_change_nothing_even_if_they_emit) {
    test_shape slivers = {0};
    shape_add_triangle(&slivers, xyz(0, 0.25, 0), xyz(0, 0.25, 0), xyz(0, 0.25, 0));
    shape_add_triangle(&slivers, xyz(-0.5, 0.25, 0), xyz(0, 0.25, 0), xyz(0.5, 0.25, 0));
    assert_alike(floor_with(slivers, emissive(lambert(1), 1e4f)), floor_with((test_shape){0}, lambert(1)), 1e-5);
}

static test_picture mapped_triangle(const float *normals, const float *tangents, const float *uvs, bool is_mapped) {
    rutile_scene *scene = lit_from_the_side();
    rutile_mesh_desc mesh = rutile_mesh_defaults();
    mesh.vertex_count = 3;
    mesh.triangle_count = 1;
    mesh.positions = (const float[]){-2, 0, -2, -2, 0, 6, 6, 0, -2};
    mesh.normals = normals;
    mesh.tangents = tangents;
    mesh.uvs[0] = uvs;
    mesh.material = add_material(scene, is_mapped ? leaning_normals(scene, plastic(0.5f), 160) : plastic(0.5f));
    rutile_id id;
    assert_ok(rutile_scene_add_mesh(scene, &mesh, &id, &test_error));
    place_mesh(scene, id, AFFINE_IDENTITY);
    return picture_of(scene, 4);
}

TEST(normals_and_tangents_of_no_length_count_as_absent) {
    const float zeros[12] = {0}, up[] = {0, 1, 0, 0, 1, 0, 0, 1, 0}, uvs[] = {0, 0, 0, 1, 1, 0};
    assert_alike(mapped_triangle(zeros, NULL, uvs, true), mapped_triangle(NULL, NULL, uvs, true), 1e-5);
    assert_alike(mapped_triangle(up, zeros, uvs, true), mapped_triangle(NULL, NULL, uvs, true), 1e-5);
    assert_alike(mapped_triangle(up, NULL, zeros, true), mapped_triangle(up, NULL, zeros, false), 1e-5);
}

/* The shadow terminator: a triangle that faces away from the light is still lit where its vertex normals face it. */
TEST(a_coarse_ball_has_no_steps_where_its_light_ends) {
    rutile_scene *scene = lit_from_the_side();
    add_shape(scene, sphere_shape(3, true), lambert(0.1f), AFFINE_IDENTITY);
    test_shape ball = sphere_shape(3, true);
    int turned_away = 0;
    for (size_t i = 0; i < ball.positions.count / 3; i++) {
        const float *corners = ball.positions.items + i / 3 * 9;
        dvec3 a = dvec3_from(corners), b = dvec3_from(corners + 3), c = dvec3_from(corners + 6);
        dvec3 point = 0.15 * (a + b + c) + 0.55 * dvec3_from(ball.positions.items + 3 * i);
        double cosine = dvec3_dot(dvec3_unit(point), leaning(60));
        if (cosine < 0.02 || cosine > 0.3) continue;
        turned_away += dvec3_dot(dvec3_cross(b - a, c - a), leaning(60)) < 0;
        assert_color(radiance_along(scene, 2 * point, point, 64), 0.1 * 3 * cosine / M_PI, 0.03);
    }
    assert_true(turned_away >= 5);
    shape_free(&ball);
    rutile_scene_destroy(scene);
}

TEST(a_strong_normal_map_leaves_no_black_rim) {
    const rutile_material_desc materials[] = {metal(0), metal(0.3f), plastic(0.2f)};
    for (size_t i = 0; i < COUNT_OF(materials); i++)
        for (int degrees = -89; degrees <= 89; degrees += 22) {
            rutile_scene *scene = new_scene();
            set_uniform_sky(scene, 1);
            add_shape(scene, quad_shape(), leaning_normals(scene, materials[i], 240), AFFINE_IDENTITY);
            double seen = radiance_along(scene, leaning(degrees), 0, 2048).x;
            assert_true(seen > 0.8 && seen < 1.03);
            rutile_scene_destroy(scene);
        }
}

TEST(bad_texels_of_a_sky_are_black_and_large_ones_are_kept) {
    rutile_scene *scene = new_scene();
    set_sky_image(scene, 2, 1, (const float[]){1e6f, NAN, -1, 1e6f, INFINITY, -INFINITY}, 0);
    add_shape(scene, quad_shape(), lambert(1), AFFINE_IDENTITY);
    assert_color(radiance_along(scene, leaning(10), 0, 4096), xyz(1e6, 0, 0), 0.005);
    const rutile_scene_info *info;
    assert_ok(rutile_scene_describe(scene, &info, &test_error));
    assert_true(info->warning_count == 1 && strstr(info->warnings[0], "2 texels"));
    rutile_scene_destroy(scene);
}
