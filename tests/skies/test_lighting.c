/* The lighting models for gems, against their closed forms. */
#include "looking.h"

static const dvec3 up = {0, 1, 0};

static double squared_sine(double degrees) { return pow(sin(radians(degrees)), 2); }

static void assert_seen(rutile_scene *scene, double azimuth, double elevation, dvec3 expected) {
    assert_near(dvec3_length(seen_at(scene, azimuth, elevation) - expected), 0, 1e-3 * (1 + expected.x));
}

static void assert_lights(rutile_sky_desc sky, dvec3 normal, dvec3 share_of_pi) {
    assert_near(dvec3_length(irradiance_under(sky, normal) / M_PI - share_of_pi), 0, 0.004);
}

TEST(iso_is_a_white_hemisphere) {
    assert_lights(sky_of(RUTILE_SKY_ISO), up, 1);
    assert_lights(sky_of(RUTILE_SKY_ISO), heading_for(70, 30), 0.75);
    assert_lights(sky_of(RUTILE_SKY_ISO), -up, 0);
}

TEST(cosine_falls_to_nothing_at_the_horizon) {
    assert_lights(sky_of(RUTILE_SKY_COSINE), up, 2.0 / 3);
    assert_lights(sky_of(RUTILE_SKY_COSINE), xyz(1, 0, 0), 2 / (3 * M_PI));
}

TEST(aset_has_three_zones) {
    assert_lights(sky_of(RUTILE_SKY_ASET), up, xyz(squared_sine(45) - squared_sine(15), 0.5, squared_sine(15)));
    rutile_scene *scene = scene_under(sky_of(RUTILE_SKY_ASET));
    assert_seen(scene, 10, -0.6, 0);
    assert_seen(scene, 50, 0.6, xyz(0, 1, 0));
    assert_seen(scene, 90, 44.4, xyz(0, 1, 0));
    assert_seen(scene, 130, 45.6, xyz(1, 0, 0));
    assert_seen(scene, 170, 74.4, xyz(1, 0, 0));
    assert_seen(scene, 210, 75.6, xyz(0, 0, 1));
    rutile_scene_destroy(scene);
}

TEST(the_tent_has_six_gaps_and_a_floor) {
    assert_lights(sky_of(RUTILE_SKY_TENT), up, 1 - 0.25 * squared_sine(75));
    assert_lights(sky_of(RUTILE_SKY_TENT), -up, 0.25);
    rutile_scene *scene = scene_under(sky_of(RUTILE_SKY_TENT));
    for (int gap = 30; gap < 360; gap += 180) {
        assert_seen(scene, gap - 6.5, 40, 0);
        assert_seen(scene, gap + 8.5, 40, 1);
        assert_seen(scene, gap, 76, 1);
    }
    rutile_scene_destroy(scene);
}

TEST(the_spots_light_a_table_as_iso_does) {
    assert_lights(sky_of(RUTILE_SKY_SPOTS), up, 1);
    double radiance = 1 / (8 * squared_sine(2) * (sin(radians(30)) + sin(radians(50)) + sin(radians(70))));
    rutile_scene *scene = scene_under(sky_of(RUTILE_SKY_SPOTS));
    for (int spot = 0; spot < 24; spot += 7) {
        assert_seen(scene, 15 * spot, 31.4 + 20 * (spot % 3), radiance);
        assert_seen(scene, 15 * spot, 32.6 + 20 * (spot % 3), 0);
    }
    rutile_scene_destroy(scene);
}

TEST(a_head_shadow_takes_its_disc_about_any_axis) {
    for (int trial = 0; trial < 7; trial += 2) {
        dvec3 axis = trial == 6 ? -up : heading_for(77 * trial, 90 - 33 * trial);
        rutile_sky_desc sky = sky_of(RUTILE_SKY_ISO);
        sky.head_shadow = 8 + 9 * (float)trial;
        for (int i = 0; i < 3; i++) sky.toward[i] = (float)(3 * axis[i]);
        assert_lights(sky, axis, 1 - squared_sine(sky.head_shadow));
        sky.kind = RUTILE_SKY_COSINE;
        assert_lights(sky, axis, 2.0 / 3 * pow(cos(radians(sky.head_shadow)), 3));
    }
}

TEST(a_pattern_leans_by_the_shortest_turn) {
    rutile_sky_desc sky = sky_of(RUTILE_SKY_TENT);
    sky.toward[0] = 1, sky.toward[1] = 0;
    rutile_scene *scene = scene_under(sky);
    for (int azimuth = 0; azimuth < 360; azimuth += 90) {
        dvec3 upright = heading_for(azimuth, 40);
        assert_near(radiance_along(scene, 0, xyz(upright.y, -upright.x, upright.z), 1).x, azimuth % 60 == 0, 1e-3);
    }
    rutile_scene_destroy(scene);
}

TEST(a_bad_axis_or_shadow_is_refused) {
    rutile_scene *scene = new_scene();
    rutile_sky_desc skies[] = {sky_of(RUTILE_SKY_ISO), sky_of(RUTILE_SKY_ISO), sky_of(RUTILE_SKY_ISO)};
    skies[0].toward[1] = 0;
    skies[1].toward[0] = NAN;
    skies[2].head_shadow = 91;
    for (size_t i = 0; i < COUNT_OF(skies); i++)
        assert_int_equal(rutile_scene_set_sky(scene, &skies[i], &test_error), RUTILE_BAD_ARGUMENT);
    rutile_scene_destroy(scene);
}
