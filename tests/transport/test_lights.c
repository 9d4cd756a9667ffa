/* Each kind of delta light, and emissive triangles, on a floor. */
#include "support/optics.h"
#include "support/staged.h"
#include "transport/floor.h"

static const dvec3 spots[] = {{0, 0, 0}, {0.5, 0, 0.2}, {-0.9, 0, 0.4}, {1.3, 0, -0.3}, {-3, 0, 2}};

TEST(a_point_light_falls_off_with_the_square_of_distance) {
    rutile_scene *scene = floor_scene();
    rutile_light_desc light = white_light(RUTILE_LIGHT_POINT, 7);
    light.color[1] = 0.5f;
    dvec3 lamp = xyz(0.2, 1.5, -0.1);
    add_light(scene, light, pose_at(lamp, 3));
    for (size_t i = 0; i < COUNT_OF(spots); i++)
        assert_color(irradiance_at(scene, spots[i], 16), xyz(7, 3.5, 7) * lamp_irradiance(lamp, spots[i]), 1e-4);
    rutile_scene_destroy(scene);
}

TEST(a_light_fades_out_at_its_range) {
    rutile_scene *scene = floor_scene();
    rutile_light_desc light = white_light(RUTILE_LIGHT_POINT, 1);
    light.range = 2;
    add_light(scene, light, pose_at(UP, 1));
    for (size_t i = 0; i < COUNT_OF(spots); i++) {
        double fade = fmax(1 - pow(dvec3_length(UP - spots[i]) / light.range, 4), 0);
        assert_color(irradiance_at(scene, spots[i], 16), fade * lamp_irradiance(UP, spots[i]), 1e-4);
    }
    rutile_scene_destroy(scene);
}

TEST(a_spot_light_fades_between_its_cones) {
    rutile_scene *scene = floor_scene();
    rutile_light_desc light = white_light(RUTILE_LIGHT_SPOT, 4);
    light.inner_cone = 15;
    light.outer_cone = 40;
    dvec3 lamp = xyz(0.3, 2, 0);
    add_light(scene, light, pose_looking(lamp, 0));
    double inner = cos(radians(light.inner_cone)), outer = cos(radians(light.outer_cone));
    for (size_t i = 0; i < COUNT_OF(spots); i++) {
        double cosine = dvec3_dot(dvec3_unit(lamp), dvec3_unit(lamp - spots[i]));
        double fade = pow(fmin(fmax((cosine - outer) / (inner - outer), 0), 1), 2);
        assert_color(irradiance_at(scene, spots[i], 16), 4 * fade * lamp_irradiance(lamp, spots[i]), 1e-4);
    }
    rutile_scene_destroy(scene);
}

TEST(a_directional_light_follows_the_cosine_law) {
    const double angles[] = {0, 30, 70, 89, 100};
    for (size_t i = 0; i < COUNT_OF(angles); i++) {
        rutile_scene *scene = floor_scene();
        add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, 3), pose_looking(leaning(angles[i]), 0));
        assert_color(irradiance_at(scene, spots[i], 16), 3 * fmax(cos(radians(angles[i])), 0), 1e-4);
        rutile_scene_destroy(scene);
    }
}

TEST(an_emissive_quad_follows_lamberts_formula_on_both_sides) {
    for (int degrees = 20; degrees < 360; degrees += 180) {
        rutile_scene *scene = floor_scene();
        affine pose = pose_within(pose_at(UP, 1), pose_within(pose_turned(xyz(1, 0, 1), degrees), pose_at(0, 0.7)));
        add_shape(scene, quad_shape(), emissive(lambert(0), 5), pose);
        for (size_t i = 0; i < COUNT_OF(spots); i++)
            assert_color(irradiance_at(scene, spots[i], 16384), 5 * quad_irradiance(pose, spots[i], UP), 0.003);
        rutile_scene_destroy(scene);
    }
}

TEST(a_textured_emitter_shines_only_where_it_is_bright) {
    rutile_scene *scene = floor_scene();
    rutile_material_desc material = emissive(lambert(0), 2);
    material.emission_texture.image = add_image(scene, 2, 1, (const uint8_t[]){0, 0, 0, 255, 255, 255, 255, 255});
    material.emission_texture.nearest = true;
    add_shape(scene, quad_shape(), material, pose_at(UP, 1));
    affine bright_half = pose_at(xyz(0.5, 1, 0), xyz(0.5, 1, 1));
    for (size_t i = 0; i < COUNT_OF(spots); i++)
        assert_color(irradiance_at(scene, spots[i], 16384), 2 * quad_irradiance(bright_half, spots[i], UP), 0.01);
    rutile_scene_destroy(scene);
}

TEST(many_lamps_add_up) {
    rutile_scene *scene = floor_scene();
    random_stream random = {1};
    double expected = 0;
    for (int i = 0; i < 300; i++) {
        dvec3 lamp = random_point(&random) * xyz(4, 1, 4) + 0.6 * UP; /* some are under the floor */
        float intensity = expf(random_between(&random, -4, 2));
        add_light(scene, white_light(RUTILE_LIGHT_POINT, intensity), pose_at(lamp, 1));
        expected += intensity * fmax(lamp_irradiance(lamp, spots[1]), 0);
    }
    assert_color(irradiance_at(scene, spots[1], 65536), expected, 0.005);
    rutile_scene_destroy(scene);
}

TEST(lights_of_every_kind_add_up) {
    rutile_scene *scene = floor_scene();
    affine panel = pose_at(xyz(0, 1, -1.2), 0.7);
    dvec3 lamp = xyz(1, 1, 1);
    set_uniform_sky(scene, 0.3f);
    add_shape(scene, quad_shape(), emissive(lambert(0), 4), panel);
    add_light(scene, white_light(RUTILE_LIGHT_POINT, 5), pose_at(lamp, 1));
    add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, 2), pose_looking(leaning(60), 0));
    add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, 0.5f), pose_looking(leaning(-20), 0));
    double covered = quad_irradiance(panel, 0, UP);
    double expected = 0.3 * (M_PI - covered) + 4 * covered + 5 * lamp_irradiance(lamp, 0) + 2 * cos(radians(60)) +
                      0.5 * cos(radians(20));
    assert_color(irradiance_at(scene, 0, 65536), expected, 0.003);
    rutile_scene_destroy(scene);
}

TEST(only_what_is_between_casts_a_shadow) {
    rutile_scene *scene = floor_scene();
    add_light(scene, white_light(RUTILE_LIGHT_POINT, 1), pose_at(UP, 1));
    add_shape(scene, quad_shape(), lambert(0), pose_at(0.5 * UP, 0.1));
    add_shape(scene, quad_shape(), lambert(0), pose_at(1.001 * UP, 1));
    assert_color(irradiance_at(scene, spots[0], 64), 0, 0);
    assert_color(irradiance_at(scene, spots[1], 64), lamp_irradiance(UP, spots[1]), 1e-4);
    rutile_scene_destroy(scene);
}
