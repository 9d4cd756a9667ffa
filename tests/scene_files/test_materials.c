/* From a scene file's keys to the one material model, and what that looks like. */
#include "scene_files/opening.h"

static const rutile_material_desc *material(const char *keys) {
    assert_ok(open_scene("materials.m = {%s}\n" BALL "material = 'm'", keys));
    return material_of(0);
}

/* Straight down on a table 100 wide under a white sky, through any glass. */
static dvec3 table_under(const char *options, const char *table, const char *glass, const char *object,
                         uint32_t samples) {
    assert_ok(open_scene("render = {quality = 'reference', size = [16, 16], samples = %u%s}\nsky.color = 1\n"
                         "camera = {projection = 'orthographic', at = [0, 60, 0], height = 0.1}\n"
                         "materials = {table = {%s}, glass = {base = 1, transmission = 1, roughness = 0.02, %s}}\n"
                         "[[object]]\nshape = 'plane'\nsize = 100\nmaterial = 'table'\n%s%s",
                         samples, options, table, glass, *object ? "[[object]]\nmaterial = 'glass'\n" : "", object));
    return render_mean(scene, render_settings());
}

TEST(the_defaults_are_a_half_rough_grey) {
    const rutile_material_desc *m = material("family = 'paper'");
    assert_three(m->base_color, 0.5, 0.5, 0.5);
    assert_true(m->roughness == 0.5f && m->metallic == 0 && m->ior == 1.5f && m->specular == 1 &&
                m->specular_color[0] == 1);
    assert_true(m->clearcoat_roughness == 0.05f && m->double_sided && !m->solid && scene->warnings.count == 0);
}

TEST(specular_is_the_reflectance_head_on_whatever_the_index) {
    const struct {
        const char *keys;
        double reflectance;
    } cases[] = {{"", 0.04},
                 {", ior = 2", 0.04},
                 {", specular = 0.01", 0.01},
                 {", specular = 0.5, ior = 1", 0.5},
                 {", specular = 1, ior = 1.2", 1},
                 {", ior = 2, specular_factor = 1", 1.0 / 9}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        char keys[100];
        snprintf(keys, sizeof keys, "base = 0, roughness = 0%s", cases[i].keys);
        assert_color(table_under("", keys, "ior = 1.5", "", 4), cases[i].reflectance, 2e-3);
    }
    assert_color(table_under("", "base = 0.3, specular = 0", "ior = 1.5", "", 16), 0.3, 2e-3);
}

TEST(glass_is_solid_and_keeps_the_reflectance_of_its_index) {
    const rutile_material_desc *m = material("transmission = 1, ior = 1.8");
    assert_true(m->solid && m->specular == 1 && m->specular_color[0] == 1);
    assert_false(material("transmission_factor = 1, thin = true")->solid);
}

TEST(absorption_acts_over_the_distance_travelled) {
    const char *slab = "shape = 'box'\nsize = [100, 2, 100]\nat = [0, 5, 0]",
               *lamp = "base = 0, specular = 0, emission = 1";
    dvec3 left = {exp(-3 * 0.15), exp(-3 * 0.3), exp(-3 * 0.4)};
    assert_color(
        table_under("", lamp, "ior = 1, absorption = 1.5, thickness = 9, subsurface_tint = [0.85, 0.7, 0.6]", slab, 4),
        left, 2e-3);
    const rutile_material_desc *m = material("transmission = 1, base = [1, 0.5, 0], absorption = 4");
    assert_three(m->base_color, 1, 1, 1);
    assert_three(m->attenuation_color, 1, exp(-0.5), exp(-1));
    assert_near(m->attenuation_distance, 0.25, 0);
    assert_three(material("base = [1, 0.5, 0], absorption = 4")->base_color, 1, 0.5, 0);
    assert_true(has_warning("line 2, column 36: absorption has no effect"));
}

TEST(dispersion_spreads_the_index_by_0_038) {
    const rutile_material_desc *m = material("transmission = 1, ior = 1.6, dispersion = 0.5");
    assert_near((m->ior - 1) * m->dispersion / 20, 0.019, 1e-7);
}

TEST(finishes_convert) {
    const rutile_material_desc *m =
        material("thin_film = 320, thin_film_amount = 0.5, sheen = 0.25, clearcoat = 1, subsurface = 0.75, "
                 "subsurface_tint = [1, 0.5, 0], subsurface_radius = 0.125, emission = [1, 2, 3]");
    assert_true(m->iridescence == 0.5f && m->iridescence_ior == 1.5f && m->iridescence_thickness[1] == 320);
    assert_true(m->sheen_color[2] == 0.25f && m->clearcoat == 1 && m->subsurface == 0.75f &&
                m->subsurface_radius[2] == 0.125f);
    assert_three(m->subsurface_color, 1, 0.5, 0);
    assert_three(m->emission, 1, 2, 3);
    material("fresnel_power = 3");
    assert_true(has_warning("fresnel_power has no effect"));
}

TEST(a_metal_is_polished_unless_told) {
    const rutile_material_desc *m = material("metal = 'gold'");
    assert_true(m->metallic == 1 && m->roughness == 0.1f);
    assert_three(m->base_color, 1, 0.728, 0.365);
    m = material("metal = 'chromium', roughness = 0.25");
    assert_true(m->roughness == 0.25f && m->base_color[1] == 0.556f);
}

TEST(gltfs_keys_and_textures) {
    save_png("a.png", 1);
    const rutile_material_desc *m = material(
        "base_color_texture = 'a.png', emissive_texture = 'a.png', emissive_strength = 4, alpha_mode = 'blend', "
        "normal_texture = {file = 'a.png', scale = 8, wrap = 'mirror', uv_set = 1}, iridescence_factor = 1");
    assert_three(m->base_color, 1, 1, 1);
    assert_three(m->emission, 4, 4, 4);
    assert_true(m->base_color_texture.image == 0 && m->normal_texture.image == 0 &&
                m->alpha_mode == RUTILE_ALPHA_BLEND);
    assert_true(m->normal_texture.scale[1] == 8 && m->normal_texture.wrap_v == RUTILE_WRAP_MIRROR &&
                m->normal_texture.uv_set == 1);
    assert_true(m->iridescence_ior == 1.3f && m->iridescence_thickness[1] == 400);
    assert_ok(open_scene("materials.unused.normal_texture = 'none.png'\n" BALL));
}

TEST(noise_layers_take_params_by_place_or_by_name) {
    const rutile_noise_layer *layers =
        material("layers = [{kind = 'grime', params = [0, 1, 0, 2], seed = 7}, {kind = 'bark'},"
                 "{kind = 'fbm', amplitude = 0.5, color = 0, relief = 2, tint = [0, 0, 1]}]")
            ->noise;
    assert_true(layers[0].kind == RUTILE_NOISE_GRIME && layers[0].amplitude == 1 && layers[0].seed == 7 &&
                layers[0].params[RUTILE_NOISE_STRETCH] == 2);
    assert_true(layers[1].kind == RUTILE_NOISE_NONE && has_warning("are not drawn"));
    const float *params = layers[2].params;
    assert_true(params[RUTILE_NOISE_COLOR] < 0 && params[RUTILE_NOISE_RELIEF] == 2 &&
                params[RUTILE_NOISE_TINT + 2] == 1);
}

TEST(noise_layers_take_the_params_of_their_kind_if_asked) {
    const rutile_noise_layer *layers =
        material("layers = [{kind = 'fibre', params_order = 'kind', params = [900, 45, 2000, 30, 60, 8, 3, 3, 3, 3]},"
                 "{kind = 'plank_wood', params_order = 'kind', params = [0.125, 300]},"
                 "{kind = 'scratch', params_order = 'kind', params = [700]}]")
            ->noise;
    const float *fibre = layers[0].params;
    assert_true(layers[0].frequency == 900 && fibre[RUTILE_NOISE_STRETCH] == 20 && fibre[RUTILE_NOISE_AXIS] == 0 &&
                fibre[RUTILE_NOISE_AXIS + 1] == 1 && fibre[RUTILE_NOISE_TINT] == 0);
    assert_true(layers[1].frequency == 8 && layers[2].frequency == 14);
}

#define SHEET "shape = 'plane'\nsize = 100\nat = [0, 5, 0]"

/* Rendered by Cycles in Blender 5.2.1, with 4,096 samples. */
TEST(a_table_under_glass_is_as_bright_as_in_cycles) {
    static const struct {
        const char *object;
        double albedo, ior;
        const char *bounces;
        double radiance;
    } rows[] = {
        {SHEET, 1, 1.4, "16,4,8,12", 0.9506},
        {SHEET, 0.8, 1.4, "16,4,8,12", 0.6662},
        {SHEET, 0.5, 1.4, "16,4,8,12", 0.3547},
        {SHEET, 0.2, 1.4, "16,4,8,12", 0.1384},
        {SHEET, 1, 1.33, "16,4,8,12", 0.9686},
        {SHEET, 1, 1.5, "16,4,8,12", 0.9200},
        {SHEET, 1, 1.8, "16,4,8,12", 0.8122},
        {SHEET, 1, 1.4, "64", 0.9990},
        {SHEET, 0.5, 1.4, "64", 0.3581},
        {SHEET, 1, 1.8, "16,64,8,12", 0.9662},
        {SHEET, 1, 1.8, "16,2,8,12", 0.5702},
        {SHEET, 1, 1.8, "16,4,2,12", 0.7031},
        {SHEET, 1, 1.8, "6,4,8,12", 0.7024},
        {"shape = 'box'\nsize = [100, 1, 100]\nat = [0, 5.5, 0]", 0.8, 1.4, "16,4,8,12", 0.7875},
        {"shape = 'sphere'\nradius = 1\nat = [0, 1.5, 0]", 0.8, 1.5, "16,4,8,12", 0.8081},
    };
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        char options[64], table[64], glass[64];
        snprintf(options, sizeof options, ", bounces = '%s'", rows[i].bounces);
        snprintf(table, sizeof table, "base = %g, specular = 0", rows[i].albedo);
        snprintf(glass, sizeof glass, "ior = %g", rows[i].ior);
        double radiance = table_under(options, table, glass, rows[i].object, 256).y;
        print_message("%.4f, Cycles %.4f\n", radiance, rows[i].radiance);
        assert_near(radiance, rows[i].radiance, 0.01);
    }
}

TEST(every_listed_preset_can_be_added_in_any_colour) {
    rutile_scene *scene;
    assert_ok(rutile_scene_create(&scene, &test_error));
    uint32_t count = 0;
    for (const rutile_preset *preset; (preset = rutile_preset_get(count)); count++) {
        char name[100];
        snprintf(name, sizeof name, "%s:#ff0000", preset->name);
        rutile_id id;
        rutile_material_desc material = rutile_material_defaults();
        assert_ok(rutile_scene_add_preset(scene, name, &id, &test_error));
        assert_ok(rutile_scene_get_material(scene, id, &material, &test_error));
        assert_string_equal(material.name, name);
        assert_true(material.base_color[0] > 0.999f && material.base_color[1] == 0 && material.sheen_color[1] == 0);
    }
    assert_int_equal(count, 20);
    assert_int_equal(rutile_scene_add_preset(scene, "wod", NULL, &test_error), RUTILE_BAD_ARGUMENT);
    rutile_scene_destroy(scene);
}
