/* Area lights: on a floor, in a mirror, and seen by the camera. */
#include "transport/floor.h"

static rutile_light_desc sized(rutile_light_kind kind, float intensity, float radius) {
    rutile_light_desc light = white_light(kind, intensity);
    light.radius = radius;
    return light;
}

/* The irradiance under one corner of a horizontal rectangle of radiance 1, at height 1, with sides x and z. */
static double corner_irradiance(double x, double z) {
    return 0.5 * (x / hypot(1, x) * atan(z / hypot(1, x)) + z / hypot(1, z) * atan(x / hypot(1, z)));
}

TEST(a_rect_follows_its_form_factor_and_shines_one_way) {
    rutile_scene *scene = floor_scene();
    rutile_light_desc light = white_light(RUTILE_LIGHT_RECT, 6);
    light.size[0] = 2;
    light.size[1] = 0.5f;
    add_light(scene, light, pose_looking(UP, 0));
    assert_color(irradiance_at(scene, 0, 8192), 6 * 4 * corner_irradiance(1, 0.25), 0.003);
    assert_color(irradiance_at(scene, xyz(1, 0, 0.25), 8192), 6 * corner_irradiance(2, 0.5), 0.003);
    assert_color(radiance_along(scene, xyz(0.9, 0.5, 0.2), xyz(0.9, 1, 0.2), 1), 6, 1e-5);
    assert_color(radiance_along(scene, xyz(0.9, 0.5, 0.3), xyz(0.9, 1, 0.3), 1), 0, 0);
    rutile_scene_destroy(scene);

    for (int two_sided = 0; two_sided < 2; two_sided++) {
        scene = floor_scene();
        light.two_sided = two_sided;
        light.visible = false;
        add_light(scene, light, pose_looking(UP, 2 * UP));
        assert_color(irradiance_at(scene, 0, 8192), two_sided * 6 * 4 * corner_irradiance(1, 0.25), 0.003);
        assert_color(radiance_along(scene, 0.5 * UP, UP, 1), 0, 0);
        rutile_scene_destroy(scene);
    }
}

TEST(a_disc_follows_its_form_factor) {
    rutile_scene *scene = floor_scene();
    double r = 0.8, h = 1.2;
    add_light(scene, sized(RUTILE_LIGHT_DISC, 3, (float)r), pose_looking(h * UP, 0));
    for (int step = 0; step < 4; step++) {
        double a = 0.5 * step, sum = h * h + a * a + r * r;
        double factor = 0.5 * (1 - (sum - 2 * r * r) / sqrt(sum * sum - 4 * r * r * a * a));
        assert_color(irradiance_at(scene, xyz(a, 0, 0), 8192), 3 / (r * r) * factor, 0.003);
    }
    rutile_scene_destroy(scene);
}

TEST(a_sphere_lights_a_floor_as_its_centre_would) {
    dvec3 centre = xyz(0.3, 1, 0), spot = xyz(-0.5, 0, 0.2);
    const float radii[] = {1e-4f, 0.05f, 0.9f};
    for (size_t i = 0; i < 2 * COUNT_OF(radii); i++) {
        rutile_scene *scene = floor_scene();
        float radius = radii[i / 2];
        if (i % 2)
            add_light(scene, sized(RUTILE_LIGHT_POINT, 2, radius), pose_at(centre, 1));
        else
            add_exact_shape(scene, ball_shape(radius), emissive(lambert(0), 2 / ((float)M_PI * radius * radius)),
                            pose_at(centre, 1));
        assert_color(irradiance_at(scene, spot, 8192), 2 * lamp_irradiance(centre, spot), 0.003);
        rutile_scene_destroy(scene);
    }
}

TEST(an_emissive_shape_lights_a_floor_as_its_mesh_does) {
    rutile_scene *exact = floor_scene(), *meshed = floor_scene();
    affine pose =
        pose_within(pose_at(UP, 1), pose_within(pose_turned(xyz(1, 0, 1), 30), pose_at(0, xyz(0.8, 0.2, 0.4))));
    add_exact_shape(exact, ball_shape(1), emissive(lambert(0), 3), pose);
    add_shape(meshed, sphere_shape(24, false), emissive(lambert(0), 3), pose);
    assert_color(irradiance_at(exact, 0, 32768), irradiance_at(meshed, 0, 131072), 0.01);
    rutile_scene_destroy(exact);
    rutile_scene_destroy(meshed);
}

TEST(a_spot_with_a_radius_keeps_its_cone_and_its_soft_range) {
    rutile_scene *scene = floor_scene();
    rutile_light_desc light = sized(RUTILE_LIGHT_SPOT, 5, 0.1f);
    light.inner_cone = 30;
    light.range = 2;
    light.soft_range = true;
    add_light(scene, light, pose_looking(UP, 0));
    dvec3 spot = xyz(0.75, 0, 0);
    double cone = (0.8 - cos(radians(45))) / (cos(radians(30)) - cos(radians(45))), window = 1 - pow(1.25 / 2, 4);
    assert_color(irradiance_at(scene, spot, 4096), 5 * pow(cone * window, 2) * lamp_irradiance(UP, spot), 0.003);
    rutile_scene_destroy(scene);
}

TEST(a_suns_disc_keeps_its_irradiance_and_darkens_to_its_rim) {
    const float radii[] = {0.27f, 5, 40};
    for (size_t i = 0; i < COUNT_OF(radii); i++) {
        rutile_scene *scene = floor_scene();
        rutile_light_desc sun = sized(RUTILE_LIGHT_DIRECTIONAL, 3, radii[i]);
        sun.limb_darkening = 0.6f;
        add_light(scene, sun, pose_looking(leaning(30), 0));
        assert_color(irradiance_at(scene, 0, 8192), 3 * cos(radians(30)), 0.003);
        double sine = sin(radians(radii[i])), r = sin(radians(0.8 * radii[i])) / sine;
        assert_color(radiance_along(scene, UP, UP + leaning(30 + 0.8 * radii[i]), 16),
                     3 * (0.4 + 0.6 * sqrt(1 - r * r)) / (0.8 * M_PI * sine * sine), 0.003);
        rutile_scene_destroy(scene);
    }
}

TEST(a_mirror_shows_each_of_many_lamps_and_the_camera_none) {
    rutile_scene *scene = new_scene();
    add_shape(scene, quad_shape(), metal(0), pose_at(0, 50));
    for (int i = 0; i < 100; i++) {
        int column = i % 10, row = i / 10;
        add_light(scene, sized(RUTILE_LIGHT_POINT, (float)(i + 1), 0.1f), pose_at(xyz(column, 2, row), 1));
    }
    for (int i = 0; i < 100; i += 7) {
        int column = i % 10, row = i / 10;
        assert_color(radiance_along(scene, xyz(4.3, 1, 4.6), xyz(column, -2, row), 1), (i + 1) / (M_PI * 0.01), 1e-3);
    }
    assert_color(radiance_along(scene, UP, 2 * UP, 1), 0, 0);
    rutile_scene_destroy(scene);
}

TEST(a_light_without_shadows_shines_through_a_roof) {
    rutile_scene *scene = floor_scene();
    rutile_light_desc light = sized(RUTILE_LIGHT_POINT, 2, 0.8f);
    light.shadow = false;
    add_light(scene, light, pose_at(2 * UP, 1));
    assert_color(irradiance_at(scene, 0, 4096), 0.5, 0.003);
    add_shape(scene, quad_shape(), lambert(0), pose_at(UP, 1));
    assert_color(irradiance_at(scene, 0, 4096), 0.5, 0.003);
    rutile_scene_destroy(scene);
}
