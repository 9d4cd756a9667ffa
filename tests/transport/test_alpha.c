/* Masked and blended surfaces, for camera rays and for shadow rays. */
#include "support/optics.h"
#include "support/renders.h"
#include "support/scenes.h"

#define PATHS 131072

/* Black sheets above the origin: their transmittance of the sky, which must also be the fraction of a
 * sun's light that reaches a floor beneath. Destroys the scene. */
static void check_passing(rutile_scene *scene, dvec3 spot, double expected) {
    uint32_t paths = expected == 0 || expected == 1 ? 256 : PATHS;
    dvec3 eye = spot + xyz(0, 0.1, 0);
    set_uniform_sky(scene, 1);
    assert_color(radiance_along(scene, eye, eye + xyz(0, 1, 0), paths), expected, 0.015);
    set_uniform_sky(scene, 0);
    add_shape(scene, quad_shape(), lambert(1), AFFINE_IDENTITY);
    add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, M_PI), pose_looking(leaning(0), 0));
    assert_color(radiance_along(scene, eye, spot, paths), expected, 0.015);
    rutile_scene_destroy(scene);
}

static rutile_scene *sheets(rutile_alpha_mode mode, float alpha, int count) {
    rutile_scene *scene = new_scene();
    rutile_id sheet =
        add_mesh(scene, shape_with_degenerate_triangles(quad_shape()), with_alpha(lambert(0), mode, alpha));
    for (int i = 0; i < count; i++) place_mesh(scene, sheet, pose_at(xyz(0, 1 + i, 0), 1));
    return scene;
}

static const dvec3 off_the_diagonal = {0.4, 0, -0.2};

TEST(an_opaque_surface_ignores_its_alpha) { check_passing(sheets(RUTILE_ALPHA_OPAQUE, 0, 1), off_the_diagonal, 0); }

TEST(a_mask_is_solid_from_its_cutoff_up) {
    check_passing(sheets(RUTILE_ALPHA_MASK, 0.49f, 1), off_the_diagonal, 1);
    check_passing(sheets(RUTILE_ALPHA_MASK, 0.5f, 1), off_the_diagonal, 0);
}

TEST(a_blend_passes_what_it_does_not_cover) {
    check_passing(sheets(RUTILE_ALPHA_BLEND, 0, 1), off_the_diagonal, 1);
    check_passing(sheets(RUTILE_ALPHA_BLEND, 0.3f, 1), off_the_diagonal, 0.7);
    check_passing(sheets(RUTILE_ALPHA_BLEND, 1, 1), off_the_diagonal, 0);
}

TEST(instances_of_a_blend_are_independent) {
    check_passing(sheets(RUTILE_ALPHA_BLEND, 0.25f, 3), off_the_diagonal, pow(0.75, 3));
}

static rutile_scene *striped_sheet(rutile_alpha_mode mode) {
    rutile_scene *scene = new_scene();
    rutile_material_desc material = with_alpha(lambert(0), mode, 1);
    material.base_color_texture.image = add_image(scene, 2, 1, (const uint8_t[]){0, 0, 0, 51, 0, 0, 0, 255});
    add_shape(scene, quad_shape(), material, pose_at(xyz(0, 1, 0), 1));
    return scene;
}

TEST(alpha_comes_from_the_texture_and_is_linear) {
    check_passing(striped_sheet(RUTILE_ALPHA_MASK), xyz(-0.5, 0, 0), 1);
    check_passing(striped_sheet(RUTILE_ALPHA_MASK), xyz(0.5, 0, 0), 0);
    check_passing(striped_sheet(RUTILE_ALPHA_BLEND), xyz(-0.5, 0, 0), 1 - 51 / 255.0);
}

TEST(a_blended_emitter_shines_by_its_coverage) {
    rutile_scene *scene = new_scene();
    affine panel = pose_at(xyz(0, 1, 0), 1);
    add_shape(scene, quad_shape(), emissive(with_alpha(lambert(0), RUTILE_ALPHA_BLEND, 0.4f), 5), panel);
    add_shape(scene, quad_shape(), lambert(1), AFFINE_IDENTITY);
    assert_color(radiance_along(scene, 0.1 * leaning(20), 0, PATHS),
                 0.4 * 5 * quad_irradiance(panel, 0, leaning(0)) / M_PI, 0.01);
    rutile_scene_destroy(scene);
}

TEST(passing_through_is_not_a_bounce) {
    rutile_scene *scene = sheets(RUTILE_ALPHA_MASK, 0, 40);
    set_uniform_sky(scene, 1);
    add_camera(scene, 1, pose_looking(0, leaning(0)));
    rutile_render_desc desc = plain_render(4, 4, 4);
    desc.bounces = (rutile_bounces){0};
    assert_color(render_mean(scene, desc), 1, 1e-6);
    rutile_scene_destroy(scene);
}
