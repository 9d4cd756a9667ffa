/* Cameras, lights, suns and skies. */
#include "scene_files/opening.h"

/* The radiance of a white floor at the origin, times pi. */
static dvec3 irradiance_from(const char *tables) {
    assert_ok(
        open_scene("render = {size = [8, 8], samples = 64, bounces = 0}\nmaterials.white = {base = 1, specular = 0}\n"
                   "camera = {projection = 'orthographic', at = [0, 0.5, 0], height = 0.001}\n"
                   "[[object]]\nshape = 'plane'\nmaterial = 'white'\n%s",
                   tables));
    return M_PI * render_mean(scene, render_settings());
}

#define LIGHT "[[light]]\nposition = [0, 2, 0]\nintensity = 8\n"

TEST(lights_give_their_closed_forms) {
    assert_color(irradiance_from(LIGHT "color = [1, 0.5, 0.25]"), xyz(2, 1, 0.5), 1e-4);
    assert_color(irradiance_from("[[light]]\nposition = [0, 50, 0]\nintensity = 5000"), 2, 1e-3);
    assert_color(irradiance_from(LIGHT "range = 3"), 2 * pow(1 - pow(2.0 / 3, 4), 2), 1e-4);
    double ramp = (cos(radians(40)) - cos(radians(45))) / (cos(radians(30)) - cos(radians(45)));
    assert_color(irradiance_from(LIGHT "kind = 'spot'\ndirection = [0.8390996, -1, 0]"), 2 * ramp * ramp, 5e-3);
    assert_color(irradiance_from(LIGHT "kind = 'disc'\nradius = 1"), 8.0 / (4 + 1), 5e-3);
    double side = 1 / sqrt(5);
    assert_color(irradiance_from(LIGHT "kind = 'rect'\nsize = 2\nlook_at = [0, 0, 0]"), 8 * side * atan(side), 5e-3);
    assert_color(irradiance_from("[[emitter]]\nposition = [0, 2, 0]\nintensity = 8\nradius = 0.5"), 2, 5e-3);
    assert_true(material_of(1)->shadow == RUTILE_SHADOW_NONE);
    assert_color(irradiance_from("[sun]\ntoward = [3, 4, 0]\nirradiance = 5"), 4, 1e-4);
    assert_color(irradiance_from("[sky]\ncolor = [1, 2, 3]\nintensity = 0.5"), xyz(0.5, 1, 1.5) * M_PI, 5e-3);
}

TEST(a_lighting_model_takes_an_axis_and_a_head_shadow) {
    assert_color(irradiance_from("[sky]\nkind = 'iso'\nhead_shadow = 30"), 0.75 * M_PI, 1e-2);
    assert_color(irradiance_from("[sky]\nkind = 'cosine'\ntoward = [0, 0, 5]"), 2.0 / 3, 1e-2);
    assert_color(irradiance_from("[sky]\nkind = 'spots'"), M_PI, 1e-2);
    assert_int_equal(open_scene("[sky]\nkind = 'tent'\ntoward = [0, 0, 0]"), RUTILE_BAD_FILE);
    assert_int_equal(open_scene("[sky]\nkind = 'studio'\nhead_shadow = 5"), RUTILE_BAD_FILE);
}

TEST(a_rect_is_upright_or_lies_along_x_and_z) {
    assert_ok(open_scene("light = [{kind = 'rect', visible = false, two_sided = true, shadow = false}, {kind = 'rect', "
                         "direction = [-1, 0, 0]}]"));
    const placed_light *lights = layout.lights.items;
    assert_true(!lights[0].light->visible && lights[0].light->two_sided && !lights[0].light->shadow &&
                lights[0].light->range == 0);
    assert_point(lights[0].to_world.x, xyz(1, 0, 0));
    assert_point(lights[0].to_world.z, xyz(0, 1, 0));
    assert_point(lights[1].to_world.y, xyz(0, 1, 0));
    assert_point(lights[1].to_world.z, xyz(1, 0, 0));
}

TEST(a_lens_is_given_as_a_photographer_would) {
    assert_ok(open_scene("[camera]\nat = [3, 0, 4]\nfocal = 50\nfstop = 2\nshift = [0, 0.25]\n" BALL));
    const rutile_camera_desc *camera = layout.cameras.items[0].camera;
    assert_near(radians(camera->fov), 2 * atan(12.0 / 50), 1e-6);
    assert_true(camera->focus == 5 && camera->shift[1] == 0.25f);
    assert_near(camera->aperture, 0.025, 1e-8);
    assert_point(layout.cameras.items[0].to_world.z, xyz(0.6, 0, 0.8));
    assert_ok(open_scene("[camera]\nfov = 90\nsensor = 36\nfstop = 1\nfocus = 2\n" BALL));
    assert_near(layout.cameras.items[0].camera->aperture, 0.018, 1e-8);
    assert_point(layout.cameras.items[0].to_world.origin, xyz(0, 0, 5));
}

TEST(an_absent_sky_is_black_if_anything_shines) {
    const char *lights[] = {"[[light]]", "[[emitter]]", "[sun]", "material = 'm'\n[materials.m]\nemission = 1"};
    for (size_t i = 0; i < COUNT_OF(lights); i++) {
        assert_ok(open_scene(BALL "%s", lights[i]));
        assert_int_equal(scene->sky.kind, RUTILE_SKY_NONE);
    }
    assert_ok(open_scene(BALL "[materials.unused]\nemission = 1"));
    assert_int_equal(scene->sky.kind, RUTILE_SKY_AUTO);
}

static dvec3 sky_towards(dvec3 direction) { return radiance_along(scene, 0, direction, 16); }

static dvec3 sky_of(const char *const *options, const char *tables, dvec3 direction) {
    assert_ok(open_with(options, "%s", tables));
    return sky_towards(direction);
}

TEST(the_analytic_sky_follows_the_sun) {
    const char *morning = "sun.hour = 8\nsky = {kind = 'analytic', turbidity = 2.5}";
    assert_color(sky_of(NULL, morning, xyz(1, 0.5, 0)), xyz(0.1190, 0.1560, 0.2770), 0.01);
    dvec3 toward = layout.lights.items[0].to_world.z;
    assert_true(layout.lights.count == 1 && toward.x > 0.5);

    char authored[200];
    snprintf(authored, sizeof authored, "sun.toward = [%g, %g, %g]\nsky.turbidity = 2.5", toward.x, toward.y, toward.z);
    assert_color(sky_of(NULL, authored, xyz(1, 0.5, 0)), xyz(0.1190, 0.1560, 0.2770), 0.01);

    dvec3 turned = sky_of(OPTIONS("env-rotate", "60", "env-strength", "2", "set", "sky.rotation_deg=30"), morning,
                          xyz(0, 0.5, -1));
    assert_color(turned, 2 * xyz(0.1190, 0.1560, 0.2770), 0.01);
    assert_point(layout.lights.items[0].to_world.z, xyz(toward.z, toward.y, -toward.x));
}

TEST(env_replaces_the_sky_and_brings_no_second_sun) {
    assert_ok(open_with(OPTIONS("env", "daylight"), "sun.hour = 8\nsky.path = 'none.hdr'"));
    assert_true(scene->sky.kind == RUTILE_SKY_DAYLIGHT && layout.lights.count == 1);
    assert_ok(open_with(OPTIONS("env", "daylight"), BALL));
    assert_int_equal(layout.lights.count, 1);
}

TEST(rooms_mixes_and_files) {
    const float grey[] = {4, 4, 4, 1, 4, 4, 4, 1};
    assert_ok(write_pixels(scratch_path("grey.exr"), &(output_pixels){2, 1, .linear = grey}, &test_error));
    const char *mix = "[[sky.layer]]\npath = 'grey.exr'\nprepare = {mean = 1, balance = true}\nweight = 0.5\n"
                      "[[sky.layer]]\nroom = {width = 256, floor = 0, wall = 0, ceiling = 0, lights = [{az = 90, power "
                      "= 3, color = [1, 0, 0]}]}";
    assert_color(sky_of(NULL, mix, xyz(1, 0, 0)), xyz(3.5, 0.5, 0.5), 1e-3);
    assert_color(sky_of(NULL, "render.env = 'grey.exr'\nrender.env_strength = 0.5", xyz(1, 0, 0)), 2, 1e-3);
}
