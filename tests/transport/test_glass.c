/* Smooth slabs, whose inner reflections sum to a closed form. */
#include "support/optics.h"
#include "support/renders.h"
#include "support/scenes.h"

#define THICKNESS 0.2
#define PATHS 65536

static const double angles[] = {0, 30, 56, 75};

static void add_slab(rutile_scene *scene, rutile_material_desc material, double top, double bottom) {
    double width = 50 - top + bottom;
    add_shape(scene, box_shape(), material,
              pose_at(xyz(0, (top + bottom) / 2, 0), xyz(width, (top - bottom) / 2, width)));
}

static rutile_scene *scene_lit_from(double height) {
    rutile_scene *scene = new_scene();
    add_shape(scene, quad_shape(), emissive(lambert(0), 1), pose_at(xyz(0, height, 0), 40));
    return scene;
}

static double refraction_angle(double degrees, double ior) { return asin(sin(radians(degrees)) / ior); }

/* `transmittance` is that of one pass through the slab's interior. */
static dvec3 slab_transmittance(double reflectance, dvec3 transmittance) {
    return pow(1 - reflectance, 2) * transmittance / (1 - reflectance * reflectance * transmittance * transmittance);
}

static rutile_material_desc absorbing(float ior) {
    rutile_material_desc material = solid_glass(0, ior);
    material.attenuation_color[0] = 0.9f;
    material.attenuation_color[1] = 0.6f;
    material.attenuation_color[2] = 0.3f;
    material.attenuation_distance = 0.25f;
    return material;
}

static dvec3 left_after(double distance) {
    rutile_material_desc material = absorbing(1);
    dvec3 left = 0;
    for (int i = 0; i < 3; i++) left[i] = pow(material.attenuation_color[i], distance / material.attenuation_distance);
    return left;
}

TEST(a_clear_slab_passes_and_reflects_by_fresnels_laws) {
    const float iors[] = {1.33f, 1.5f, 2.42f};
    for (size_t i = 0; i < COUNT_OF(iors); i++) {
        rutile_scene *scene = scene_lit_from(-2);
        add_slab(scene, solid_glass(0, iors[i]), 0, -THICKNESS);
        for (size_t j = 0; j < COUNT_OF(angles); j++) {
            dvec3 passed = slab_transmittance(fresnel_reflectance(radians(angles[j]), iors[i]), 1);
            dvec3 underside = xyz(0, -THICKNESS, 0);
            assert_color(radiance_along(scene, leaning(angles[j]), 0, PATHS / 2), passed, 0.01);
            assert_color(1 - radiance_along(scene, underside - leaning(angles[j]), underside, PATHS / 2), passed, 0.01);
        }
        rutile_scene_destroy(scene);
    }
}

TEST(a_coloured_slab_follows_beers_law) {
    rutile_scene *scene = scene_lit_from(-2);
    add_slab(scene, absorbing(1.5f), 0, -THICKNESS);
    for (size_t i = 0; i < COUNT_OF(angles); i++) {
        dvec3 transmittance = left_after(THICKNESS / cos(refraction_angle(angles[i], 1.5)));
        assert_color(radiance_along(scene, leaning(angles[i]), 0, PATHS),
                     slab_transmittance(fresnel_reflectance(radians(angles[i]), 1.5), transmittance), 0.005);
    }
    rutile_scene_destroy(scene);
}

TEST(a_slab_shifts_a_ray_by_snells_law) {
    rutile_scene *scene = new_scene();
    add_slab(scene, solid_glass(0, 1.5f), 0, -THICKNESS);
    dvec3 exit = xyz(-THICKNESS * tan(refraction_angle(50, 1.5)), -THICKNESS, 0);
    add_shape(scene, quad_shape(), emissive(lambert(0), 1), pose_at(exit - leaning(50), 1e-3));
    assert_color(radiance_along(scene, leaning(50), 0, PATHS), pow(1 - fresnel_reflectance(radians(50), 1.5), 2),
                 0.003);
    rutile_scene_destroy(scene);
}

TEST(a_camera_inside_a_solid_sees_absorption_and_total_reflection) {
    rutile_scene *scene = scene_lit_from(-2);
    add_slab(scene, absorbing(1.5f), THICKNESS, 0);
    double reflectance = fresnel_reflectance(0, 1.5);
    dvec3 round_trip = reflectance * reflectance * left_after(2 * THICKNESS);
    assert_color(radiance_along(scene, 0.1 * leaning(0), 0, PATHS),
                 (1 - reflectance) * left_after(0.1) / (1 - round_trip), 0.003);
    assert_true(radiance_along(scene, 0.1 * leaning(43), 0, 1024).z == 0);
    rutile_scene_destroy(scene);
}

TEST(a_solid_inside_another_replaces_it) {
    rutile_scene *scene = scene_lit_from(-2);
    add_slab(scene, absorbing(1.5f), 0.1, -0.4);
    add_shape(scene, box_shape(), solid_glass(0, 1.5f), pose_at(xyz(0, -0.1, 0), xyz(5, 0.15, 5)));
    assert_color(radiance_along(scene, leaning(0), 0, PATHS),
                 slab_transmittance(fresnel_reflectance(0, 1.5), left_after(0.5 - 0.3)), 0.005);
    rutile_scene_destroy(scene);
}

static double interface_passing(double from, double to) { return 1 - fresnel_reflectance(0, to / from); }

/* The transmittance of a stack of clear interfaces, by Stokes' pile-of-plates formula. */
static double stack_transmittance(const double *iors, size_t count) {
    double resistance = 0;
    for (size_t i = 0; i + 1 < count; i++) resistance += 1 / interface_passing(iors[i], iors[i + 1]) - 1;
    return 1 / (1 + resistance);
}

TEST(a_liquid_that_overlaps_its_glass_meets_it_once_and_ice_floats_in_it) {
    rutile_scene *scene = scene_lit_from(-2);
    add_shape(scene, box_shape(), solid_glass(0, 2.4f), pose_at(xyz(0, -0.6, 0), xyz(9, 0.15, 9)));
    add_shape(scene, box_shape(), solid_glass(0, 1.33f), pose_at(xyz(0, -0.25, 0), xyz(8, 0.25, 8)));
    assert_color(radiance_along(scene, leaning(0), 0, PATHS), stack_transmittance((double[]){1, 1.33, 2.4, 1}, 4),
                 0.005);

    add_shape(scene, box_shape(), solid_glass(0, 2), pose_at(xyz(0, 0, 0), 0.1));
    assert_color(radiance_along(scene, leaning(0), 0, PATHS), stack_transmittance((double[]){1, 2, 1.33, 2.4, 1}, 5),
                 0.005);
    rutile_scene_destroy(scene);
}

TEST(a_camera_in_a_liquid_sees_ice_by_their_own_interface) {
    rutile_scene *scene = new_scene();
    add_shape(scene, box_shape(), absorbing(1.33f), pose_at(0, 5));
    add_shape(scene, box_shape(), solid_glass(0, 2), pose_at(xyz(0, -1, 0), 1));
    add_shape(scene, quad_shape(), emissive(lambert(0), 1), pose_at(xyz(0, -0.5, 0), 0.01));
    assert_color(radiance_along(scene, xyz(0, 0.3, 0), 0, PATHS), interface_passing(1.33, 2) * left_after(0.3), 0.005);
    rutile_scene_destroy(scene);
}

TEST(a_solid_may_be_made_of_several_meshes) {
    rutile_scene *scene = scene_lit_from(-2);
    add_shape(scene, quad_shape(), absorbing(1.5f), pose_at(0, 20));
    add_shape(scene, quad_shape(), absorbing(1.5f), pose_at(xyz(0, -THICKNESS, 0), xyz(10, -1, 10)));
    assert_color(radiance_along(scene, leaning(0), 0, PATHS),
                 slab_transmittance(fresnel_reflectance(0, 1.5), left_after(THICKNESS)), 0.005);
    rutile_scene_destroy(scene);
}

TEST(base_colour_tints_a_solid_by_its_root_at_each_crossing) {
    rutile_scene *scene = scene_lit_from(-0.1);
    add_slab(scene, tinted(solid_glass(0, 1.5f), 0.81f, 0.25f, 0.04f), 0, -THICKNESS);
    assert_color(radiance_along(scene, leaning(0), 0, PATHS), 0.96 * xyz(0.9, 0.5, 0.2), 0.005);
    rutile_scene_destroy(scene);
}

/* A lamp in the glass covers the refracted rays of all indices above `ior`. */
static dvec3 light_bent_more_than(double ior) {
    rutile_scene *scene = new_scene();
    add_shape(scene, quad_shape(), dispersive(solid_glass(0, 1.6f), 10), pose_at(0, 10));
    double edge = -tan(refraction_angle(60, ior));
    add_shape(scene, quad_shape(), emissive(lambert(0), 1), pose_at(xyz(edge + 1, -1, 0), 1));
    dvec3 seen = radiance_along(scene, leaning(60), 0, PATHS) / (1 - fresnel_reflectance(radians(60), 1.6));
    rutile_scene_destroy(scene);
    return seen;
}

/* An Abbe number of 10 puts Fraunhofer's C line (656 nm) at 1.582, d (588 nm) at 1.6 and F (486 nm) at 1.642. */
TEST(dispersion_follows_the_abbe_number) {
    assert_color(light_bent_more_than(1.56), 1, 0.015);
    dvec3 below_d = light_bent_more_than(1.6), below_f = light_bent_more_than(1.642);
    assert_true(below_d.x < 0.3 && below_d.y > 0.9 && below_d.z > 0.97);
    assert_true(below_f.x < 0.1 && below_f.y < 0.1 && below_f.z > 0.85);
    assert_true(light_bent_more_than(1.75).z == 0);
}

TEST(a_thin_wall_tints_a_ray_and_does_not_bend_it) {
    rutile_scene *scene = new_scene();
    add_shape(scene, quad_shape(), tinted(thin_glass(0), 0.9f, 0.5f, 0.2f), AFFINE_IDENTITY);
    add_shape(scene, quad_shape(), emissive(lambert(0), 1), pose_at(-leaning(60), 1e-3));
    double head_on = fresnel_reflectance(0, 1.5), schlick = head_on + (1 - head_on) * pow(1 - cos(radians(60)), 5);
    assert_color(radiance_along(scene, leaning(60), 0, PATHS), xyz(0.9, 0.5, 0.2) * (1 - schlick), 0.002);
    rutile_scene_destroy(scene);
}
