/* Surfaces that some rays do not see, and content. */
#include "transport/floor.h"

#include <string.h>

static rutile_scene *sunlit_floor(void) {
    rutile_scene *scene = floor_scene();
    add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, 1), pose_looking(UP, 0));
    return scene;
}

static dvec3 from_above(rutile_scene *scene, double x, double z) {
    return radiance_under(direct_light(16), scene, xyz(x, 4, z), xyz(x, 0, z)) * M_PI;
}

/* Under the sky the roof takes its form factor, however MIS divides the light between paths and shadow rays. */
TEST(a_shadow_is_whole_or_absent_under_every_kind_of_light) {
    const double hidden = 0.554126;
    for (rutile_shadow shadow = RUTILE_SHADOW_CAST; shadow <= RUTILE_SHADOW_NONE; shadow++) {
        rutile_scene *scene = sunlit_floor();
        set_uniform_sky(scene, 1);
        add_shape(scene, quad_shape(), with_shadow(lambert(0), shadow), pose_at(UP, 1));
        assert_color(irradiance_at(scene, 0, 32768), shadow == RUTILE_SHADOW_NONE ? 1 + M_PI : M_PI * (1 - hidden),
                     0.01);
        assert_color(radiance_along(scene, 0.5 * UP, UP, 4), shadow == RUTILE_SHADOW_ONLY, 1e-5);
        rutile_scene_destroy(scene);
    }
}

TEST(a_quad_half_a_millimetre_above_a_floor_shadows_it) {
    rutile_scene *scene = sunlit_floor();
    add_shape(scene, quad_shape(), with_shadow(lambert(1), RUTILE_SHADOW_ONLY), pose_at(0.0005 * UP, 1));
    assert_color(from_above(scene, 0.5, 0), 0, 0);
    assert_color(from_above(scene, 1.5, 0), ALBEDO, 1e-4);
    rutile_scene_destroy(scene);
}

TEST(a_null_surface_that_stands_on_the_floor_hides_none_of_it) {
    rutile_scene *scene = new_scene();
    add_shape(scene, box_shape(), with_shadow(lambert(1), RUTILE_SHADOW_ONLY), pose_at(UP, 1));
    add_shape(scene, quad_shape(), emissive(lambert(0), 1), AFFINE_IDENTITY);
    add_exact_shape(scene, ball_shape(0.5f), with_shadow(lambert(1), RUTILE_SHADOW_ONLY), pose_at(UP, 1));
    assert_color(radiance_along(scene, xyz(0.3, 4, 0.1), xyz(0.1, 0, 0.2), 256), 1, 1e-5);
    rutile_scene_destroy(scene);
}

TEST(a_camera_2600_metres_away_does_not_light_a_plane_with_itself) {
    rutile_scene *scene = sunlit_floor();
    assert_color(radiance_along(scene, 2600 * leaning(50), 0, 1024), ALBEDO / M_PI, 1e-4);
    rutile_scene_destroy(scene);
}

TEST(a_one_sided_wall_is_missing_from_behind_even_in_a_mirror_but_casts_its_shadow) {
    rutile_material_desc wall = lambert(0);
    wall.one_sided = true;
    rutile_scene *scene = sunlit_floor();
    add_shape(scene, quad_shape(), wall, pose_at(UP, 1));
    assert_color(irradiance_at(scene, 0, 64), 0, 0);
    set_uniform_sky(scene, 1);
    add_shape(scene, quad_shape(), metal(0), pose_at(0.1 * UP, 0.2));
    assert_color(radiance_along(scene, 0.5 * UP, UP, 4), 1, 1e-5);
    assert_color(radiance_along(scene, 0.5 * UP, 0, 4), 1, 1e-4);
    assert_color(radiance_along(scene, 2 * UP, 0, 4), 0, 0);
    rutile_scene_destroy(scene);
}

TEST(clip_planes_cut_a_surface_and_its_shadow_in_the_world) {
    rutile_material_desc roof = lambert(1);
    memcpy(roof.clip, (float[2][4]){{2, 0, 0, 6.5f}, {0, 0, -1, 0}}, sizeof roof.clip);
    rutile_scene *scene = sunlit_floor();
    add_shape(scene, shape_with_degenerate_triangles(quad_shape()), roof, pose_at(xyz(3, 1, 0), 1));
    assert_color(from_above(scene, 3.2, 0.1), 1, 1e-4);
    assert_color(from_above(scene, 3.3, 0.1), ALBEDO, 1e-4);
    assert_color(from_above(scene, 3.2, -0.1), ALBEDO, 1e-4);
    rutile_scene_destroy(scene);
}

/* Opaque red on the left; on the right green, with an alpha of 0.2. */
static rutile_content_desc two_texels(rutile_scene *scene, rutile_blend blend) {
    rutile_content_desc content = rutile_content_defaults();
    content.image = add_image(scene, 2, 1, (uint8_t[]){255, 0, 0, 255, 0, 255, 0, 51});
    content.blend = blend;
    return content;
}

static void add_card(rutile_scene *scene, rutile_content_desc content) {
    rutile_material_desc card = lambert(0.4f);
    card.content = add_content(scene, content);
    add_shape(scene, quad_shape(), card, pose_at(UP, 1));
}

TEST(content_covers_tints_or_emits) {
    const dvec3 left[] = {{1, 0, 0}, {0.8, 0, 0}, {0.4 + 2 * M_PI, 0.4, 0.4}};
    const dvec3 right[] = {{0.32, 0.52, 0.32}, {0.32, 0.48, 0.32}, {0.4, 0.4 + 0.4 * M_PI, 0.4}};
    for (rutile_blend blend = RUTILE_BLEND_OVER; blend <= RUTILE_BLEND_EMIT; blend++) {
        rutile_scene *scene = sunlit_floor();
        rutile_content_desc content = two_texels(scene, blend);
        content.strength = 2;
        add_card(scene, content);
        rutile_render_desc desc = direct_light(4096);
        assert_color(radiance_under(desc, scene, xyz(-0.8, 4, 0), xyz(-0.8, 0, 0)) * M_PI, left[blend], 0.002);
        assert_color(radiance_under(desc, scene, xyz(0.8, 4, 0), xyz(0.8, 0, 0)) * M_PI, right[blend], 0.002);
        rutile_scene_destroy(scene);
    }
}

TEST(content_is_placed_cropped_and_stacked) {
    rutile_scene *scene = sunlit_floor();
    rutile_content_desc top = two_texels(scene, RUTILE_BLEND_OVER), bottom = top;
    bottom.scale[0] = -1;
    bottom.offset[0] = 1;
    bottom.crop[3] = 0.5f;
    top.under = add_content(scene, bottom);
    add_card(scene, top);
    assert_color(from_above(scene, 0.8, -0.5), xyz(0.8, 0.2, 0), 1e-4);
    assert_color(from_above(scene, 0.8, 0.5), xyz(0.32, 0.52, 0.32), 1e-4);
    rutile_scene_destroy(scene);
}

TEST(a_screen_lights_only_what_its_face_looks_at) {
    for (rutile_face face = RUTILE_FACE_FRONT; face <= RUTILE_FACE_BACK; face++) {
        rutile_scene *scene = floor_scene();
        rutile_content_desc screen = rutile_content_defaults();
        screen.image = add_image(scene, 1, 1, (uint8_t[]){255, 255, 255, 255});
        screen.blend = RUTILE_BLEND_EMIT;
        screen.face = face;
        add_card(scene, screen);
        assert_color(irradiance_under(direct_light(8192), scene, 0), face == RUTILE_FACE_BACK ? 0.554126 * M_PI : 0,
                     0.005);
        rutile_scene_destroy(scene);
    }
}

TEST(a_cutout_keeps_only_its_content_and_that_shadow) {
    rutile_scene *scene = sunlit_floor();
    rutile_content_desc content = two_texels(scene, RUTILE_BLEND_OVER);
    content.cutout = true;
    content.face = RUTILE_FACE_FRONT;
    add_card(scene, content);
    assert_color(from_above(scene, -0.8, 0), xyz(1, 0, 0), 1e-4);
    assert_color(from_above(scene, 0.8, 0), ALBEDO, 1e-4);
    assert_color(irradiance_under(direct_light(16), scene, xyz(-0.8, 0, 0)), 0, 0);
    rutile_scene_destroy(scene);
}

/* Alpha falls by 0.8 towards +X, so raised content slopes down that way. */
TEST(embossing_tilts_the_normal_at_the_contents_edge) {
    rutile_scene *scene = new_scene();
    add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, 1), pose_looking(leaning(45), 0));
    rutile_content_desc content = two_texels(scene, RUTILE_BLEND_EMIT);
    content.strength = 0;
    content.emboss = 0.5f;
    content.crop[0] = -1;
    content.crop[1] = -2;
    content.crop[2] = content.crop[3] = 3;
    add_card(scene, content);
    assert_color(from_above(scene, 0, 0), 0.4 * cos(M_PI / 4 - atan(0.4)), 1e-3);
    rutile_scene_destroy(scene);
}
