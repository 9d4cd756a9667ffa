/* Filtering, wrapping and placing of textures, as glTF defines them. */
#include "kernel/texture/texture.h"
#include "support/optics.h"
#include "support/scenes.h"
#include "support/shading.h"

enum { WIDTH = 5, HEIGHT = 3 };

static uint8_t texel_byte(int x, int y, int channel) {
    return (uint8_t)(37 * x * x + 101 * y + 59 * channel * (x + 1));
}

static rutile_id add_pattern(rutile_scene *scene) {
    uint8_t rgba[4 * WIDTH * HEIGHT];
    for (int i = 0; i < 4 * WIDTH * HEIGHT; i++) rgba[i] = texel_byte(i / 4 % WIDTH, i / 4 / WIDTH, i % 4);
    add_image(scene, 1, 1, rgba); /* so that the pattern does not start the arena of texels */
    return add_image(scene, WIDTH, HEIGHT, rgba);
}

static int wrapped(int index, int size, rutile_wrap wrap) {
    if (wrap == RUTILE_WRAP_CLAMP) return MIN(MAX(index, 0), size - 1);
    int in_two = (index % (2 * size) + 2 * size) % (2 * size);
    return wrap == RUTILE_WRAP_MIRROR && in_two >= size ? 2 * size - 1 - in_two : in_two % size;
}

static double texel_value(const rutile_texture *map, int x, int y, int channel, bool is_color) {
    double value = texel_byte(wrapped(x, WIDTH, map->wrap_u), wrapped(y, HEIGHT, map->wrap_v), channel) / 255.0;
    return is_color ? srgb_decoded(value) : value;
}

static double looked_up(const rutile_texture *map, double u, double v, int channel, bool is_color) {
    double cosine = cos(radians(map->rotation)), sine = sin(radians(map->rotation));
    double x = WIDTH * (map->offset[0] + cosine * map->scale[0] * u + sine * map->scale[1] * v);
    double y = HEIGHT * (map->offset[1] - sine * map->scale[0] * u + cosine * map->scale[1] * v);
    if (map->nearest) return texel_value(map, (int)floor(x), (int)floor(y), channel, is_color);
    double sum = 0;
    for (int row = (int)floor(y - 0.5); row < y + 0.5; row++)
        for (int column = (int)floor(x - 0.5); column < x + 0.5; column++)
            sum += (1 - fabs(x - column - 0.5)) * (1 - fabs(y - row - 0.5)) *
                   texel_value(map, column, row, channel, is_color);
    return sum;
}

static void check_every_input(rutile_texture map) {
    rutile_scene *scene = new_scene();
    map.image = add_pattern(scene);
    rutile_material_desc material = tinted(thin_glass(0.8f), 1, 0.5f, 1);
    material.metallic = 0.6f;
    material.base_color_texture = material.metallic_roughness_texture = material.transmission_texture = map;
    material.specular_texture = material.specular_color_texture = map;
    add_shape(scene, quad_shape(), material, pose_at(xyz(0.5, 0, 0.5), 0.5));
    test_stage stage = stage_for_test(scene, plain_render(1, 1, 1));
    random_stream random = {1};
    for (int i = 0; i < 300; i++) {
        double u = random_between(&random, 0, 1), v = random_between(&random, 0, 1);
        shading_inputs inputs = shading_along(&stage, xyz(u, 1, v), xyz(u, 0, v));
        for (int channel = 0; channel < 3; channel++) {
            double color = looked_up(&map, u, v, channel, true);
            assert_near(inputs.base_color[channel], material.base_color[channel] * color, 2e-5);
            assert_near(inputs.specular_color[channel], color, 2e-5);
        }
        assert_near(inputs.transmission, looked_up(&map, u, v, 0, false), 2e-5);
        assert_near(inputs.roughness, material.roughness * looked_up(&map, u, v, 1, false), 2e-5);
        assert_near(inputs.metallic, material.metallic * looked_up(&map, u, v, 2, false), 2e-5);
        assert_near(inputs.specular, looked_up(&map, u, v, 3, false), 2e-5);
    }
    test_stage_free(&stage);
}

static void check_every_wrap(bool nearest) {
    for (rutile_wrap wrap_u = RUTILE_WRAP_REPEAT; wrap_u <= RUTILE_WRAP_MIRROR; wrap_u++)
        for (rutile_wrap wrap_v = RUTILE_WRAP_REPEAT; wrap_v <= RUTILE_WRAP_MIRROR; wrap_v++)
            check_every_input((rutile_texture){
                .wrap_u = wrap_u, .wrap_v = wrap_v, .nearest = nearest, .offset = {-2, -2}, .scale = {5, 5}});
}

TEST(bilinear_filtering_in_every_wrap) { check_every_wrap(false); }
TEST(the_nearest_texel_in_every_wrap) { check_every_wrap(true); }

TEST(a_texture_is_scaled_then_turned_then_moved) {
    check_every_input((rutile_texture){.offset = {0.3f, -0.1f}, .scale = {2, -0.7f}, .rotation = 25});
}

TEST(coordinates_that_overflow_stay_inside_the_image) {
    for (rutile_wrap wrap = RUTILE_WRAP_REPEAT; wrap <= RUTILE_WRAP_MIRROR; wrap++) {
        rutile_scene *scene = new_scene();
        rutile_material_desc material = lambert(1);
        material.base_color_texture =
            (rutile_texture){.image = add_image(scene, 1, 1, (const uint8_t[]){255, 0, 255, 255}),
                             .wrap_u = wrap,
                             .wrap_v = wrap,
                             .offset = {3e38f, -3e38f},
                             .scale = {3e38f, -3e38f}};
        add_shape(scene, quad_shape(), material, AFFINE_IDENTITY);
        test_stage stage = stage_for_test(scene, plain_render(1, 1, 1));
        assert_color(to_dvec3(shading_along(&stage, leaning(0), 0).base_color), xyz(1, 0, 1), 0);
        test_stage_free(&stage);
    }
}

TEST(the_second_coordinates_and_vertex_colours_are_interpolated) {
    rutile_scene *scene = new_scene();
    add_shape(scene, box_shape(), lambert(1), pose_at(xyz(0, -3, 0), 1)); /* so that the mesh's vertices start later */
    rutile_material_desc material = lambert(1);
    material.base_color_texture = (rutile_texture){.image = add_pattern(scene), .uv_set = 1, .scale = {1, 1}};
    rutile_mesh_desc mesh = rutile_mesh_defaults();
    mesh.vertex_count = 3;
    mesh.triangle_count = 1;
    mesh.positions = (const float[]){0, 0, 0, 0, 0, 1, 1, 0, 0};
    mesh.uvs[0] = (const float[]){0, 0, 0, 1, 1, 0};
    mesh.uvs[1] = (const float[]){0, 0, 1, 0, 0, 1};
    mesh.colors = (const float[]){1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1};
    mesh.material = add_material(scene, material);
    rutile_id id;
    assert_ok(rutile_scene_add_mesh(scene, &mesh, &id, &test_error));
    place_mesh(scene, id, AFFINE_IDENTITY);
    test_stage stage = stage_for_test(scene, plain_render(1, 1, 1));
    dvec3 weights = xyz(0.45, 0.35, 0.2), spot = xyz(weights.z, 0, weights.y);
    shading_inputs inputs = shading_along(&stage, spot + leaning(0), spot);
    for (int channel = 0; channel < 3; channel++)
        assert_near(inputs.base_color[channel],
                    weights[channel] * looked_up(&material.base_color_texture, spot.z, spot.x, channel, true), 2e-5);
    test_stage_free(&stage);
}

/* Between an opaque red texel and a green one of that alpha, with the same in another image for the specular colour. */
static shading_inputs between_red_and_green(rutile_alpha_mode mode, float cutoff, uint8_t alpha) {
    rutile_scene *scene = new_scene();
    rutile_material_desc material = lambert(1);
    const uint8_t rgba[] = {255, 0, 0, 255, 0, 255, 0, alpha};
    material.base_color_texture.image = add_image(scene, 2, 1, rgba);
    material.specular_color_texture.image = add_image(scene, 2, 1, rgba);
    material.alpha_mode = mode;
    material.alpha_cutoff = cutoff;
    add_shape(scene, quad_shape(), material, pose_at(xyz(0.5, 0, 0.5), 0.5));
    test_stage stage = stage_for_test(scene, plain_render(1, 1, 1));
    mesh_point point = {.uv = v2(0.5f, 0.5f)};
    shading_inputs inputs = {0};
    const material_data *staged = stage.staged.materials.items;
    for (uint map = staged->first_texture; map < staged->first_texture + staged->texture_count; map++) {
        vec3 color = texture_at(&stage.view, map, point, AS_COLOR).xyz;
        if (stage.staged.textures.items[map].role == ROLE_BASE_COLOR) inputs.base_color = color;
        if (stage.staged.textures.items[map].role == ROLE_SPECULAR_COLOR) inputs.specular_color = color;
    }
    test_stage_free(&stage);
    return inputs;
}

TEST(colour_is_weighted_by_alpha_only_where_alpha_is_coverage) {
    const struct {
        rutile_alpha_mode mode;
        float cutoff;
        uint8_t alpha;
        double green;
    } cases[] = {
        {RUTILE_ALPHA_BLEND, 0, 0, 0},  {RUTILE_ALPHA_BLEND, 0, 85, 0.25},   {RUTILE_ALPHA_MASK, 0.4f, 0, 0},
        {RUTILE_ALPHA_MASK, 0, 0, 0.5}, {RUTILE_ALPHA_OPAQUE, 0.4f, 0, 0.5},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        shading_inputs inputs = between_red_and_green(cases[i].mode, cases[i].cutoff, cases[i].alpha);
        assert_near(inputs.base_color.x, 1 - cases[i].green, 1e-6);
        assert_near(inputs.base_color.y, cases[i].green, 1e-6);
        assert_near(inputs.specular_color.y, 0.5, 1e-6);
    }
}
