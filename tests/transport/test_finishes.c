/* Coats, thin films, translucent walls, unlit materials and hidden back faces, against closed forms. */
#include "support/optics.h"
#include "support/renders.h"
#include "support/scenes.h"

#include <string.h>

#define PATHS 32768

static dvec3 under_even_sky(rutile_material_desc material, double degrees) {
    rutile_scene *scene = new_scene();
    set_uniform_sky(scene, 1);
    add_shape(scene, quad_shape(), material, AFFINE_IDENTITY);
    dvec3 seen = radiance_along(scene, leaning(degrees), 0, PATHS);
    rutile_scene_destroy(scene);
    return seen;
}

static double coat_reflectance(double degrees) { return 0.04 + 0.96 * pow(1 - cos(radians(degrees)), 5); }

TEST(a_coat_reflects_by_schlicks_curve_and_passes_the_rest) {
    for (int degrees = 0; degrees < 90; degrees += 20) {
        double reflected = coat_reflectance(degrees);
        assert_color(under_even_sky(coated(lambert(0.3f), 0), degrees), reflected + 0.3 * (1 - reflected), 0.003);
        assert_color(under_even_sky(coated(emissive(lambert(0), 5), 0), degrees), reflected + 5 * (1 - reflected),
                     0.003);
    }
}

/* Airy's formula, at normal incidence, for a thin film in air of index 2 on glass of index 1.5. */
static double airy_reflectance(const void *thickness, double wavelength) {
    double ior = 2, nanometres = *(const int *)thickness;
    double top = (1 - ior) / (1 + ior), bottom = (ior - 1.5) / (ior + 1.5);
    double beat = 2 * top * bottom * cos(4 * M_PI * ior * nanometres / wavelength);
    return (top * top + bottom * bottom + beat) / (1 + top * top * bottom * bottom + beat);
}

static dvec3 film_on_black_glass(float ior, float nanometres) {
    return under_even_sky(with_thin_film(tinted(plastic(0), 0, 0, 0), ior, nanometres), 0);
}

TEST(a_thin_film_follows_airys_formula) {
    for (int nanometres = 0; nanometres <= 700; nanometres += 35) {
        dvec3 seen = film_on_black_glass(2, (float)nanometres),
              expected = spectrum_color(airy_reflectance, &nanometres);
        for (int channel = 0; channel < 3; channel++) assert_near(seen[channel], fmax(expected[channel], 0), 0.004);
    }
    assert_true(film_on_black_glass(sqrtf(1.5f), 540 / (4 * sqrtf(1.5f))).y < 0.001);
}

TEST(a_thick_film_has_no_colour) {
    double top = fresnel_reflectance(0, 2), bottom = fresnel_reflectance(0, 0.75);
    assert_color(film_on_black_glass(2, 5000), (top + bottom - 2 * top * bottom) / (1 - top * bottom), 0.003);
}

TEST(a_translucent_wall_shines_with_the_light_behind_it) {
    rutile_material_desc leaf = translucent(lambert(0.5f), 0.4f);
    leaf.diffuse_transmission_color[2] = 0.25f;
    rutile_scene *scene = new_scene();
    add_shape(scene, quad_shape(), leaf, AFFINE_IDENTITY);
    add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, M_PI), pose_looking(leaning(120), 0));
    assert_color(radiance_along(scene, leaning(20), 0, 64), 0.5 * 0.4 * xyz(1, 1, 0.25), 1e-3);
    assert_color(radiance_along(scene, leaning(200), 0, 64), 0.5 * 0.6 * 0.5, 1e-3);
    rutile_scene_destroy(scene);
}

TEST(an_unlit_material_shows_its_colour_in_a_mirror_too_and_lights_nothing) {
    rutile_material_desc sign = tinted(metal(0.5f), 0.8f, 0.4f, 0.1f);
    sign.unlit = true;
    rutile_scene *scene = new_scene();
    add_shape(scene, quad_shape(), sign, pose_at(xyz(0, 2, 0), 10));
    add_shape(scene, quad_shape(), metal(0), AFFINE_IDENTITY);
    add_shape(scene, quad_shape(), lambert(1), pose_at(xyz(3, 0, 0), 1));
    assert_color(radiance_along(scene, leaning(0), xyz(0, 2, 0), 16), xyz(0.8, 0.4, 0.1), 1e-4);
    assert_color(radiance_along(scene, leaning(30), 0, 16), xyz(0.8, 0.4, 0.1), 1e-4);
    assert_true(radiance_along(scene, leaning(0), xyz(3, 0, 0), 256).x == 0);
    rutile_scene_destroy(scene);
}

TEST(a_back_face_is_hidden_from_the_camera_and_still_casts_its_shadow) {
    for (int is_mirrored = 0; is_mirrored < 2; is_mirrored++) {
        rutile_material_desc roof = emissive(lambert(0), 1e-3f);
        roof.double_sided = false;
        rutile_scene *scene = new_scene();
        add_shape(scene, quad_shape(), roof, pose_at(xyz(0, 1, 0), xyz(is_mirrored ? -1 : 1, -1, 1)));
        add_shape(scene, quad_shape(), lambert(1), pose_at(0, 10));
        add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, M_PI), pose_looking(leaning(0), 0));
        assert_color(radiance_along(scene, xyz(-3, 2, 0), xyz(3, 0, 0), PATHS), 1, 0.001);
        assert_true(radiance_along(scene, xyz(3, 0.5, 0), 0, 256).x < 1e-3);
        assert_color(radiance_along(scene, xyz(0, 0.5, 0), xyz(0, 1, 0), 16), 1e-3, 0.01);
        rutile_scene_destroy(scene);
    }
}

TEST(an_instances_back_faces_are_hidden_whether_or_not_it_is_mirrored) {
    rutile_material_desc wall = emissive(lambert(0), 0);
    wall.double_sided = false;
    rutile_scene *scene = new_scene();
    set_uniform_sky(scene, 1);
    rutile_id room = add_mesh(scene, shape_with_degenerate_triangles(box_shape()), wall);
    for (int side = -1; side <= 1; side += 2) place_mesh(scene, room, pose_at(xyz(3 * side, 0, 0), xyz(side, 1, 1)));
    for (int side = -1; side <= 1; side += 2) {
        assert_color(radiance_along(scene, xyz(3 * side, 0, 0), xyz(3 * side, 0, 1), 16), 1, 1e-4);
        assert_true(radiance_along(scene, xyz(3 * side, 0, 5), xyz(3 * side, 0, 0), 16).x == 0);
    }
    rutile_scene_destroy(scene);
}

TEST(a_one_sided_solid_refracts_from_inside) {
    rutile_material_desc glass = solid_glass(0, 1.5f);
    glass.double_sided = false;
    rutile_scene *scene = new_scene();
    add_shape(scene, quad_shape(), glass, pose_at(0, 10));
    add_shape(scene, quad_shape(), emissive(lambert(0), 1), pose_at(xyz(0, 1, 0), 10));
    assert_color(radiance_along(scene, -leaning(30), 0, PATHS), 1 - fresnel_reflectance(radians(30), 1 / 1.5), 0.003);
    rutile_scene_destroy(scene);
}

TEST(a_finish_that_is_out_of_sight_changes_no_bit) {
    char hashes[2][32];
    for (int i = 0; i < 2; i++) {
        rutile_scene *scene = new_scene();
        set_uniform_sky(scene, 1);
        add_shape(scene, sphere_shape(4, true), solid_glass(0.2f, 1.5f), AFFINE_IDENTITY);
        add_shape(scene, quad_shape(), tinted(plastic(0.3f), 0.7f, 0.5f, 0.2f), pose_at(xyz(0, -1, 0), 2));
        if (i == 1) add_material(scene, with_sheen(coated(plastic(0), 0), 1));
        test_picture picture = render_picture(scene, plain_render(16, 16, 8));
        memcpy(hashes[i], picture.film_hash, sizeof hashes[i]);
        picture_free(&picture);
        rutile_scene_destroy(scene);
    }
    assert_string_equal(hashes[0], hashes[1]);
}
