/* Fog and steam. */
#include "kernel/material/phase.h"
#include "kernel/volume/steam.h"
#include "support/chi_square.h"
#include "support/staged.h"
#include "transport/floor.h"

#include <string.h>

static rutile_material_desc fog(float extinction, float albedo, float anisotropy) {
    rutile_material_desc material = rutile_material_defaults();
    material.fog = extinction;
    material.fog_albedo[0] = material.fog_albedo[1] = material.fog_albedo[2] = albedo;
    material.fog_anisotropy = anisotropy;
    return material;
}

static bool sample_phase(const void *lobe, random_stream *random, vec3 *direction) {
    *direction = phase_sample(*(const phase_lobe *)lobe, random_numbers(random).xy).direction;
    return true;
}

static double phase_density(const void *context, vec3 direction) {
    const phase_lobe *lobe = context;
    double g = lobe->anisotropy,
           density = (1 - g * g) / (4 * M_PI * pow(1 + g * g - 2 * g * dot3(direction, lobe->forward), 1.5));
    assert_near(phase_evaluate(*lobe, direction).pdf / density, 1, 1e-3);
    return density;
}

TEST(particles_scatter_by_henyey_and_greenstein) {
    const float anisotropies[] = {-0.6f, 0, 1e-4f, 0.8f};
    for (size_t i = 0; i < COUNT_OF(anisotropies); i++) {
        phase_lobe lobe = {{0.6f, 0, 0.8f}, anisotropies[i], PARTICLE_FOG};
        assert_fits(chi_square_directions_score((direction_sampler){sample_phase, phase_density, &lobe}, 200000));
    }
}

TEST(a_slab_of_fog_transmits_by_beers_law_to_the_camera_and_to_the_floor) {
    rutile_scene *scene = floor_scene();
    add_shape(scene, box_shape(), fog(1.5f, 0, 0), pose_at(UP, xyz(3, 0.4, 3)));
    add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, 1), pose_looking(leaning(60), 0));
    assert_color(irradiance_at(scene, 0, 16), 0.5 * exp(-1.5 * 1.6), 0.005);
    rutile_scene_destroy(scene);

    scene = new_scene();
    set_uniform_sky(scene, 1);
    add_exact_shape(scene, ball_shape(0.4f), fog(1.5f, 0, 0), pose_at(UP, 1));
    assert_color(radiance_along(scene, 0, UP, 16384), exp(-1.5 * 0.8), 0.005);
    assert_color(radiance_along(scene, UP, 2 * UP, 16384), exp(-1.5 * 0.4), 0.005);
    rutile_scene_destroy(scene);
}

TEST(fog_that_stands_on_a_floor_dims_a_lamp_inside_it) {
    rutile_scene *scene = floor_scene();
    add_shape(scene, box_shape(), fog(0.5f, 0, 0), pose_at(UP, 1));
    add_light(scene, white_light(RUTILE_LIGHT_POINT, 1), pose_at(UP, 1));
    assert_color(radiance_along(scene, 3 * UP, 0, 16384), ALBEDO / M_PI * exp(-0.5 * 3), 0.005);
    rutile_scene_destroy(scene);
}

/* Light along the line of sight is scattered straight back, from each depth, after going there and back. */
TEST(single_scattering_follows_its_integral) {
    rutile_scene *scene = new_scene();
    add_shape(scene, box_shape(), fog(2, 0.01f, 0.3f), AFFINE_IDENTITY);
    add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, 1), pose_looking(UP, 0));
    double backwards = (1 - 0.09) / (4 * M_PI * pow(1.3, 3));
    assert_color(radiance_under(direct_light(65536), scene, xyz(0.2, 3, 0), xyz(0.2, 0, 0)),
                 0.01 * backwards * (1 - exp(-8)) / 2, 0.005);
    rutile_scene_destroy(scene);
}

static rutile_steam_desc plume(float albedo) {
    rutile_steam_desc steam = rutile_steam_defaults();
    steam.albedo[0] = steam.albedo[1] = steam.albedo[2] = albedo;
    steam.density = 2;
    steam.anisotropy = 0.5f;
    steam.time = 3;
    return steam;
}

static rutile_scene *with_steam(rutile_scene *scene, rutile_steam_desc steam) {
    assert_ok(rutile_scene_add_steam(scene, &steam, &test_error));
    return scene;
}

#define MIDDLE xyz(-0.005, 0.05, 0)
#define FRONT (MIDDLE + xyz(0, 0, 1))

TEST(media_that_do_not_absorb_vanish_in_a_furnace) {
    rutile_scene *scene = with_steam(new_scene(), plume(1));
    set_uniform_sky(scene, 1);
    assert_color(radiance_along(scene, FRONT, MIDDLE, 32768), 1, 0.01);
    add_shape(scene, box_shape(), fog(10, 1, -0.4f), pose_at(MIDDLE, 0.1));
    add_exact_shape(scene, ball_shape(0.03f), solid_glass(0, 1.5f), pose_at(MIDDLE, 1));
    assert_color(radiance_along(scene, FRONT, MIDDLE, 32768), 1, 0.015);
    rutile_scene_destroy(scene);
}

/* The plume's formula, in doubles, with only the noise from the kernel. */
static double extinction_at(const rutile_steam_desc *steam, dvec3 p) {
    const rutile_plume_look *look = &steam->look;
    double h = p.y, t = steam->time, squared = 0;
    for (int i = 0; i < 2; i++) {
        const float *sway = look->sway[i];
        double wave = (i == 0 ? sin : cos)(sway[0] * h - sway[1] * t);
        squared += pow(
            p[2 * i] - (look->drift[i][0] * h + look->drift[i][1]) * h - sway[2] * (sway[3] + sway[4] * h) * wave, 2);
    }
    double column = exp(-squared / pow(steam->radius * (look->spread[0] + look->spread[1] * h), 2)) *
                    smooth_step(0, look->fade[0], (float)h) * (1 - smooth_step(look->fade[1], look->fade[2], (float)h));
    dvec3 q = (p - xyz(0, look->lift * t, 0)) * xyz(look->grain[0], look->grain[1], look->grain[0]);
    dvec3 warp = xyz(fractal_noise(to_vec3(q / 2 + xyz(look->warp[1] * t, 0, 0)), 0).w, 0,
                     fractal_noise(to_vec3(q / 2 + xyz(3.1, 0, look->warp[1] * t)), 0).w);
    float noise = fractal_noise(to_vec3(q + warp * (double)look->warp[0] - xyz(0, look->churn * t, 0)), 0).w;
    return column < 0.002 ? 0
                          : 90 * steam->density * column * smooth_step(look->threshold[0], look->threshold[1], noise);
}

static double transmittance(const rutile_steam_desc *steam, dvec3 from, dvec3 to) {
    enum { STEPS = 20000 };
    double depth = 0;
    for (int i = 0; i < STEPS; i++) depth += extinction_at(steam, from + (to - from) * ((i + 0.5) / STEPS));
    return exp(-depth * dvec3_length(to - from) / STEPS);
}

TEST(a_plume_hides_and_shadows_by_its_optical_depth) {
    rutile_steam_desc steam = plume(0);
    rutile_scene *scene = with_steam(new_scene(), steam);
    set_uniform_sky(scene, 1);
    double expected = transmittance(&steam, FRONT, 2 * MIDDLE - FRONT);
    assert_true(expected > 0.05 && expected < 0.8);
    assert_near(radiance_along(scene, FRONT, MIDDLE, 131072).x, expected, 0.005);
    rutile_scene_destroy(scene);

    scene = with_steam(floor_scene(), steam);
    dvec3 spot = xyz(0.1, 0, 0), toward = dvec3_unit(MIDDLE - spot);
    add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, 1), pose_looking(toward, 0));
    assert_near(irradiance_at(scene, spot, 65536).x / toward.y, transmittance(&steam, spot, spot + toward), 0.005);
    rutile_scene_destroy(scene);
}

TEST(no_steam_is_thicker_than_its_cells_bound) {
    random_stream random = {4};
    for (int trial = 0; trial < 20; trial++) {
        rutile_steam_desc steam = plume(1);
        steam.time = random_between(&random, 0, 100);
        steam.radius = random_between(&random, 0.002f, 0.1f);
        steam.look.sway[trial % 2][0] = random_between(&random, -200, 200);
        steam.look.threshold[0] = steam.look.threshold[1] = -1;
        test_stage stage = stage_for_test(with_steam(new_scene(), steam), plain_render(1, 1, 1));
        const steam_data *staged = stage.view.steams;
        for (int i = 0; i < 5000; i++) {
            vec3 cell = random_numbers(&random).xyz * (float)STEAM_CELLS;
            assert_true(steam_extinction(&stage.view, 0, staged->low.xyz + cell * staged->cell.xyz, 0) <=
                        steam_majorant(&stage.view, 0, floor3(cell)));
        }
        test_stage_free(&stage);
    }
}

static test_picture plume_at(float own_time, float pose_time) {
    rutile_steam_desc steam = plume(0.85f);
    steam.ambient = 1;
    steam.time = own_time;
    rutile_scene *scene = with_steam(new_scene(), steam);
    add_camera(scene, 12, pose_looking(FRONT, MIDDLE));
    assert_ok(rutile_scene_pose(scene, NULL, pose_time, &test_error));
    test_picture picture = render_picture(scene, plain_render(16, 16, 8));
    rutile_scene_destroy(scene);
    return picture;
}

TEST(the_same_time_gives_the_same_plume) {
    test_picture pictures[] = {plume_at(3, 0), plume_at(1, 2), plume_at(4, 0)};
    assert_true(picture_mean(&pictures[0]).x > 0.02);
    assert_string_equal(pictures[0].film_hash, pictures[1].film_hash);
    assert_string_not_equal(pictures[0].film_hash, pictures[2].film_hash);
    for (size_t i = 0; i < COUNT_OF(pictures); i++) picture_free(&pictures[i]);
}

TEST(a_box_limits_a_plume) {
    rutile_steam_desc steam = plume(0);
    memcpy(steam.box_lo, (double[]){-1, 0.06, -1}, sizeof steam.box_lo);
    memcpy(steam.box_hi, (double[]){1, 1, 1}, sizeof steam.box_hi);
    rutile_scene *scene = with_steam(new_scene(), steam);
    set_uniform_sky(scene, 1);
    assert_color(radiance_along(scene, FRONT, MIDDLE, 256), 1, 1e-6);
    steam.box_hi[1] = 0;
    assert_fails(rutile_scene_add_steam(scene, &steam, &test_error), RUTILE_BAD_ARGUMENT, "box_hi");
    rutile_scene_destroy(scene);
}
