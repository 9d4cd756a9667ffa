/* Subsurface scattering by random walk. */
#include "support/renders.h"
#include "support/scenes.h"

static dvec3 seen_on(rutile_scene *scene, rutile_material_desc material, uint32_t inner_bounces) {
    set_uniform_sky(scene, 1);
    add_shape(scene, box_shape(), material, AFFINE_IDENTITY);
    rutile_render_desc desc = plain_render(1, 1, 32768);
    desc.inner_bounces = inner_bounces;
    dvec3 seen = radiance_under(desc, scene, 3 * leaning(20), leaning(0));
    rutile_scene_destroy(scene);
    return seen;
}

TEST(a_deep_solid_shows_its_colour) {
    assert_color(seen_on(new_scene(), with_subsurface(tinted(lambert(1), 0.8f, 0.5f, 0.2f), 0.01f), 1024),
                 xyz(0.8, 0.5, 0.2), 0.02);
}

TEST(a_texture_colours_it_too) {
    rutile_scene *scene = new_scene();
    rutile_material_desc wax = with_subsurface(lambert(0.6f), 0.01f);
    wax.base_color_texture.image = add_image(scene, 1, 1, (uint8_t[]){255, 188, 255, 255});
    assert_color(seen_on(scene, wax, 1024), xyz(0.6, 0.6 * 0.5029, 0.6), 0.02);
}

TEST(white_wax_vanishes_in_a_furnace_whatever_its_radii_and_its_limit) {
    rutile_material_desc wax = with_subsurface(plastic(0.3f), 0.5f);
    wax.subsurface_radius[2] = 0.2f;
    assert_color(seen_on(new_scene(), wax, 256), 1, 0.015);
    assert_color(seen_on(new_scene(), wax, 3), 1, 0.015);
    wax = with_subsurface(plastic(0.3f), 0);
    wax.subsurface = 0.4f;
    assert_color(seen_on(new_scene(), wax, 256), 1, 0.015);
}

/* With no scattering, diffuse light passes a slab by twice the third exponential integral of its optical depth. */
TEST(light_comes_through_a_thin_slab) {
    rutile_scene *scene = new_scene();
    add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, M_PI), pose_looking(-leaning(0), 0));
    add_shape(scene, box_shape(), with_subsurface(lambert(1e-4f), 0.2f), pose_at(0, xyz(20, 0.1, 20)));
    assert_color(radiance_along(scene, leaning(10), 0, 65536), 2 * 0.109692, 0.02);
    rutile_scene_destroy(scene);
}
