/* White furnace tests: under a uniform sky, a surface that absorbs nothing is invisible. */
#include "kernel/sample/hash.h"
#include "support/scenes.h"
#include "support/shading.h"

#define FURNACE_TOLERANCE 0.01

static void check_plane(rutile_material_desc material) {
    rutile_scene *scene = new_scene();
    set_uniform_sky(scene, 1);
    add_shape(scene, quad_shape(), material, AFFINE_IDENTITY);
    const double angles[] = {0, 35, 60, 80, 87, 150, 110}; /* the last two from behind, or from inside a solid */
    for (size_t i = 0; i < COUNT_OF(angles); i++)
        assert_color(radiance_along(scene, leaning(angles[i]), 0, 32768), 1, FURNACE_TOLERANCE);
    rutile_scene_destroy(scene);
}

/* The sphere touches the frame's sides, and the sky in the corners is taken out of the mean. */
static dvec3 sphere_radiance(rutile_material_desc material, bool is_smooth) {
    rutile_scene *scene = new_scene();
    set_uniform_sky(scene, 1);
    add_shape(scene, sphere_shape(12, is_smooth), material, AFFINE_IDENTITY);
    add_camera(scene, 20, pose_looking(dvec3_unit(xyz(1, 2, 3)) / sin(radians(10)), 0));
    uint32_t samples = material.transmission * material.roughness > 0 ? 640 : 128; /* long paths inside are noisy */
    dvec3 mean = render_mean(scene, plain_render(16, 16, samples));
    rutile_scene_destroy(scene);
    return 1 + (mean - 1) / (M_PI / 4);
}

static void check_furnace(rutile_material_desc material) {
    check_plane(material);
    assert_color(sphere_radiance(material, false), 1, FURNACE_TOLERANCE);
    assert_color(sphere_radiance(material, true), 1, FURNACE_TOLERANCE);
}

static void check_roughnesses(rutile_material_desc material) {
    const float roughnesses[] = {0.1f, 0.45f, 1};
    for (size_t i = 0; i < COUNT_OF(roughnesses); i++) {
        material.roughness = roughnesses[i];
        check_furnace(material);
    }
}

TEST(white_lambert_vanishes) { check_furnace(lambert(1)); }
TEST(smooth_metal_vanishes) { check_furnace(metal(0)); }
TEST(rough_metal_vanishes) { check_roughnesses(metal(0)); }
TEST(a_smooth_dielectric_vanishes) { check_furnace(plastic(0)); }
TEST(a_rough_dielectric_vanishes) { check_roughnesses(plastic(0)); }
TEST(smooth_thin_glass_vanishes) { check_furnace(thin_glass(0)); }
TEST(rough_thin_glass_vanishes) { check_roughnesses(thin_glass(0)); }
TEST(rough_solid_glass_vanishes) { check_roughnesses(solid_glass(0, 1.5f)); }
TEST(rough_diamond_vanishes) { check_furnace(solid_glass(0.3f, 2.42f)); }

TEST(smooth_solid_glass_vanishes) {
    check_furnace(solid_glass(0, 1.5f));
    check_furnace(solid_glass(0, 2.42f));
    check_furnace(solid_glass(0, 1));
}

TEST(a_blend_of_all_lobes_vanishes) {
    rutile_material_desc blend = thin_glass(0.4f);
    blend.metallic = 0.3f;
    blend.transmission = 0.5f;
    blend.specular = 0.7f;
    check_furnace(blend);
    blend.solid = true;
    check_furnace(blend);
}

TEST(a_coat_vanishes) {
    check_roughnesses(coated(plastic(0), 0));
    check_furnace(coated(metal(0.5f), 0.2f));
    check_furnace(coated(lambert(1), 1));
    check_furnace(coated(solid_glass(0, 1.5f), 0.4f));
}

TEST(brushed_surfaces_vanish) {
    check_roughnesses(brushed(metal(0), 1, 30));
    check_roughnesses(brushed(metal(0), 0.5f, 90));
    check_furnace(brushed(plastic(0.2f), 0.8f, 0));
    check_furnace(brushed(thin_glass(0.3f), 0.6f, 60));
    check_furnace(brushed(solid_glass(0.2f, 1.5f), 0.6f, 60));
}

TEST(a_translucent_wall_vanishes) { check_furnace(translucent(plastic(0.4f), 0.6f)); }
TEST(a_dispersive_solid_vanishes) { check_furnace(dispersive(solid_glass(0, 1.7f), 10)); }

TEST(white_sheen_on_white_vanishes) {
    check_furnace(with_sheen(lambert(1), 0.4f));
    check_furnace(with_sheen(plastic(0.5f), 1));
}

/* The largest channel of the directional albedo, by quadrature. */
static double greatest_albedo(rutile_material_desc material, dvec3 wo) {
    enum { POINTS = 46368, STEP = 28657 };
    bsdf b = material_bsdf(material, wo, xyz(0, 1, 0));
    random_stream random = {1};
    dvec3 sum = 0;
    for (uint i = 0; i < POINTS; i++) {
        vec4 u = v4((i + 0.5f) / POINTS, (i * STEP % POINTS + 0.5f) / POINTS, unit_float(i * GOLDEN_STEP * 7),
                    random_numbers(&random).w);
        sum += to_dvec3(sample_bsdf(&every_feature, &b, u).weight);
    }
    return largest(to_vec3(sum / POINTS));
}

TEST(sheen_and_films_never_add_light) {
    random_stream random = {4};
    for (int i = 0; i < 60; i++) {
        vec4 u = random_numbers(&random);
        rutile_material_desc under = (rutile_material_desc[]){plastic(u.x), metal(u.x), solid_glass(u.x, 1.5f)}[i % 3];
        rutile_material_desc material =
            i % 2 ? with_sheen(under, u.y) : with_thin_film(under, 1.1f + u.y, 100 + 800 * u.z);
        assert_near(fmax(greatest_albedo(material, leaning(88 * u.w)), 1), 1, FURNACE_TOLERANCE);
    }
}

TEST(convex_lambert_shows_its_albedo) {
    assert_color(sphere_radiance(tinted(lambert(1), 0.8f, 0.6f, 0.4f), false), xyz(0.8, 0.6, 0.4), FURNACE_TOLERANCE);
}

TEST(light_that_bounces_in_a_deep_gap_is_kept) {
    rutile_scene *scene = new_scene();
    set_uniform_sky(scene, 1);
    add_shape(scene, quad_shape(), lambert(1), AFFINE_IDENTITY);
    add_shape(scene, quad_shape(), plastic(0.4f), pose_at(xyz(0, 0.3, 0), 1));
    assert_color(radiance_along(scene, xyz(0.1, 0.2, 0), 0, 65536), 1, FURNACE_TOLERANCE);
    rutile_scene_destroy(scene);
}
