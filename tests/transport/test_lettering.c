/* Glyphs on surfaces, from outlines that are made here. */
#include "kernel/texture/lettering.h"
#include "scene/scene.h"
#include "support/staged.h"
#include "transport/floor.h"

#include <string.h>

#define UNCLIPPED \
    { -INFINITY, -INFINITY, INFINITY, INFINITY }

static void add_curve(scene_lettering *lettering, vec2 from, vec2 control, vec2 to) {
    assert_true(ARRAY_PUSH(lettering->curves, (glyph_curve){{from.x, from.y}, {control.x, control.y}, {to.x, to.y}}));
    lettering->outlines.items[0].curve_count++;
}

static void add_square(scene_lettering *lettering, vec2 low, float side, bool is_hole) {
    const vec2 corners[] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}, {0, 0}};
    for (int i = 0; i < 4; i++) {
        vec2 from = low + corners[i + is_hole] * side, to = low + corners[i + !is_hole] * side;
        add_curve(lettering, from, 0.5f * (from + to), to);
    }
}

static scene_lettering one_outline(void) {
    scene_lettering lettering = {0};
    assert_true(ARRAY_PUSH(lettering.outlines, (glyph_outline){0}));
    return lettering;
}

/* A parabolic arch over 0..1 with a square hole, and a square that overlaps its foot. */
static bool in_arch(double x, double y) {
    bool in_hole = x > 0.4 && x < 0.6 && y > 0.3 && y<0.5, in_foot = x> 0.8 && x < 1.2 && y > -0.2 && y < 0.2;
    return (y > 0 && y < 4 * x * (1 - x) && !in_hole) || in_foot;
}

static rutile_content_desc content_of(rutile_scene *scene, scene_lettering lettering) {
    rutile_content_desc content = rutile_content_defaults();
    assert_ok(scene_add_lettering(scene, &lettering, &content.lettering, &test_error));
    return content;
}

TEST(the_grid_and_the_bands_find_every_glyph) {
    enum { GLYPHS = 60 };
    scene_lettering lettering = one_outline();
    add_curve(&lettering, v2(0, 0), v2(0.5f, 0), v2(1, 0));
    add_curve(&lettering, v2(1, 0), v2(0.5f, 2), v2(0, 0));
    add_square(&lettering, v2(0.4f, 0.3f), 0.2f, true);
    add_square(&lettering, v2(0.8f, -0.2f), 0.4f, false);
    random_stream random = {1};
    placed_glyph glyphs[GLYPHS];
    for (int i = 0; i < GLYPHS; i++) {
        vec4 u = random_numbers(&random);
        glyphs[i] = (placed_glyph){0,
                                   {10 * u.x, 5 * u.y},
                                   i == 7 ? 6 : 0.3f + u.z,
                                   i % 2 ? 360 * u.w : 0,
                                   {u.x, u.y, 1, i % 3 ? 1 : 0.5f},
                                   UNCLIPPED,
                                   false};
        if (i % 5 == 0) glyphs[i].clip[2] = glyphs[i].position[0] + 0.3f;
        assert_true(ARRAY_PUSH(lettering.glyphs, glyphs[i]));
    }
    rutile_scene *scene = new_scene();
    rutile_material_desc material = lambert(1);
    material.content = add_content(scene, content_of(scene, lettering));
    add_material(scene, material);
    test_stage stage = stage_for_test(scene, plain_render(1, 1, 1));
    int misses = 0, inked = 0;
    for (int trial = 0; trial < 100000; trial++) {
        vec2 p = random_numbers(&random).xy * v2(12, 7) - 1;
        double red = 0;
        for (const placed_glyph *g = glyphs; g < glyphs + GLYPHS; g++) {
            double x = (p.x - g->position[0]) / g->size, y = (p.y - g->position[1]) / g->size,
                   c = cos(radians(g->turn)), s = sin(radians(g->turn));
            if (p.x < g->clip[2] && in_arch(c * x + s * y, c * y - s * x)) red += (g->color[0] - red) * g->color[3];
        }
        misses += fabs(text_color_at(&stage.view, 0, p).x - red) > 1e-5;
        inked += red > 0;
    }
    assert_true(inked > 20000);
    assert_in_range(misses, 0, 3); /* on an edge, to rounding */
    test_stage_free(&stage);
}

/* Red, from 0.1 to 0.5 in x and y. */
static rutile_content_desc red_square(rutile_scene *scene, rutile_mapping mapping, float alpha) {
    scene_lettering lettering = one_outline();
    add_square(&lettering, v2(0, 0), 1, false);
    assert_true(
        ARRAY_PUSH(lettering.glyphs, (placed_glyph){0, {0.1f, 0.1f}, 0.4f, 0, {1, 0, 0, alpha}, UNCLIPPED, false}));
    rutile_content_desc content = content_of(scene, lettering);
    content.mapping = mapping;
    return content;
}

static rutile_material_desc unlit_with(rutile_scene *scene, rutile_content_desc content) {
    rutile_material_desc material = lambert(1);
    material.unlit = true;
    material.content = add_content(scene, content);
    return material;
}

static bool is_inked(rutile_scene *scene, dvec3 point, dvec3 outwards) {
    dvec3 seen = radiance_along(scene, point + 0.05 * outwards, point, 1);
    assert_near(seen.x, 1, 1e-5);
    return seen.y < 0.5;
}

static rutile_id add_projector(rutile_scene *scene, affine pose) {
    rutile_node_desc node = rutile_node_defaults();
    affine_to_matrix(&pose, node.matrix);
    rutile_id id;
    assert_ok(rutile_scene_add_node(scene, &node, &id, &test_error));
    return id;
}

TEST(text_shows_on_one_face_of_a_box_and_not_on_a_like_face_behind_it) {
    rutile_scene *scene = new_scene();
    rutile_content_desc text = red_square(scene, RUTILE_MAP_FLAT, 1);
    text.projector = add_projector(scene, pose_within(pose_at(xyz(1, 0, 0), 1), pose_turned(UP, 90)));
    text.reach = 0.5f;
    rutile_id box = add_shape(scene, box_shape(), unlit_with(scene, text), AFFINE_IDENTITY);
    place_mesh(scene, box, pose_at(xyz(-3, 0, 0), 1));
    for (int face = 0; face < 6; face++)
        for (int corner = 0; corner < 4; corner++) {
            dvec3 normal = 0, point = 0;
            point[face % 3] = normal[face % 3] = face < 3 ? 1 : -1;
            point[(face + 1) % 3] = corner & 1 ? 0.3 : -0.3;
            point[(face + 2) % 3] = corner & 2 ? 0.3 : -0.3;
            assert_int_equal(is_inked(scene, point, normal), face == 0 && corner == 1);
        }
    assert_false(is_inked(scene, xyz(-2, 0.3, -0.3), xyz(1, 0, 0)));
    rutile_scene_destroy(scene);
}

TEST(text_wraps_around_a_ring_or_reads_from_inside_it) {
    for (rutile_mapping mapping = RUTILE_MAP_AROUND; mapping <= RUTILE_MAP_WITHIN; mapping++) {
        rutile_scene *scene = new_scene();
        rutile_shape_desc ring = ball_shape(2);
        ring.kind = RUTILE_SHAPE_TORUS;
        ring.tube_radius = 1;
        rutile_content_desc text = red_square(scene, mapping, 1);
        text.offset[1] = 0.3f;
        add_exact_shape(scene, ring, unlit_with(scene, text), AFFINE_IDENTITY);
        const double arcs[] = {-0.3, 0.09, 0.11, 0.49, 0.51};
        for (size_t i = 0; i < COUNT_OF(arcs); i++) {
            dvec3 outer = xyz(sin(arcs[i] / 3), 0, cos(arcs[i] / 3)), inner = xyz(sin(arcs[i]), 0, -cos(arcs[i]));
            assert_int_equal(is_inked(scene, 3 * outer, outer), mapping == RUTILE_MAP_AROUND && i / 2 == 1);
            assert_int_equal(is_inked(scene, inner, -inner), mapping == RUTILE_MAP_WITHIN && i / 2 == 1);
        }
        rutile_scene_destroy(scene);
    }
}

TEST(an_engravings_walls_lean_towards_its_middle) {
    rutile_scene *scene = new_scene();
    rutile_content_desc text = red_square(scene, RUTILE_MAP_FLAT, 1);
    text.blend = RUTILE_BLEND_MULTIPLY;
    text.depth = 0.03f;
    text.bevel = 0.1f;
    text.projector = add_projector(scene, pose_turned(xyz(1, 0, 0), -90));
    rutile_material_desc material = lambert(1);
    material.content = add_content(scene, text);
    add_shape(scene, quad_shape(), material, AFFINE_IDENTITY);
    add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, M_PI), pose_looking(leaning(45), 0));
    const double places[] = {0.05, 0.15, 0.3, 0.45}, leans[] = {0, 0.3, 0, -0.3};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        assert_near(radiance_under(direct_light(4), scene, xyz(places[i], 1, -0.3), xyz(places[i], 0, -0.3)).x,
                    cos(M_PI / 4 - atan(leans[i])), 1e-4);
    rutile_scene_destroy(scene);
}

TEST(a_half_clear_sign_hides_and_shadows_by_its_alpha) {
    rutile_scene *scene = floor_scene();
    rutile_content_desc text = red_square(scene, RUTILE_MAP_UV, 0.25f);
    text.cutout = true;
    add_shape(scene, quad_shape(), with_alpha(unlit_with(scene, text), RUTILE_ALPHA_BLEND, 1), pose_at(UP, 1));
    add_light(scene, white_light(RUTILE_LIGHT_DIRECTIONAL, 1), pose_looking(UP, 0));
    assert_color(irradiance_at(scene, xyz(-0.4, 0, -0.3), 65536), 0.75, 0.01);
    assert_color(irradiance_at(scene, xyz(0.4, 0, -0.4), 16), 1, 1e-4);
    assert_color(radiance_along(scene, xyz(-0.4, 0.5, -0.3), xyz(-0.4, 1, -0.3), 65536), xyz(0.25, 0, 0), 0.02);
    rutile_scene_destroy(scene);
}
