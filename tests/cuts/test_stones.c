/* Cuts as meshes. */
#include "scene/cut/stone.h"
#include "scene/scene.h"
#include "solids.h"

static rutile_scene *scene;

static const mesh_part *stone_of(const rutile_facet *facets, uint32_t count, rutile_stone_desc desc) {
    rutile_scene_destroy(scene);
    assert_ok(rutile_scene_create(&scene, &test_error));
    rutile_cut *cut = cut_of(facets, count);
    desc.cut = cut;
    assert_ok(rutile_scene_add_stone(scene, &desc, NULL, &test_error));
    rutile_cut_destroy(cut);
    return scene->meshes.items[0].parts.items;
}

static dvec3 vertex_of(const mesh_part *part, size_t vertex) { return dvec3_from(part->positions + 3 * vertex); }

static void assert_bounds(const mesh_part *part, dvec3 low, dvec3 high) {
    dbox box = DBOX_EMPTY;
    for (size_t i = 0; i < part->vertex_count; i++) dbox_grow(&box, vertex_of(part, i) / 0.0065);
    assert_near(dvec3_length(box.low - low) + dvec3_length(box.high - high), 0, 1e-6);
}

TEST(a_stone_has_its_table_up_and_its_girdle_round_its_origin) {
    rutile_facet facets[14];
    box_facets((dvec3){-1, -1, 3}, (dvec3){1, 3, 9}, facets);
    assert_bounds(stone_of(facets, 6, rutile_stone_defaults()), (dvec3){-0.5, -1.5, -1.5}, (dvec3){0.5, 1.5, 0.5});
    for (int side = 0; side < 4; side++) { /* a girdle from 7 to 8 */
        dvec3 out = facet_normal(&facets[side]), edge = out * facets[side].distance, up = {0, 0, 1};
        facets[6 + side] = facet_through(out + up / 2, edge + 8 * up, NULL);
        facets[10 + side] = facet_through(out - up / 8, edge + 7 * up, NULL);
    }
    assert_bounds(stone_of(facets, 14, rutile_stone_defaults()), (dvec3){-0.5, -2.25, -1.5}, (dvec3){0.5, 0.75, 0.5});
    box_facets((dvec3){5, 5, 5}, (dvec3){7, 9, 6}, facets);
    assert_bounds(stone_of(facets, 6, rutile_stone_defaults()), (dvec3){-0.5, -0.25, -1}, (dvec3){0.5, 0.25, 1});
}

/* A rod of curved sides between two flat ends, 2 wide and 2 long. */
static const mesh_part *rod_of(uint32_t sides) {
    rutile_facet facets[64] = {{{0, 0, 1}, 1}, {{0, 0, -1}, 1}};
    for (uint32_t i = 0; i < sides; i++)
        facets[2 + i] = (rutile_facet){{cos(2 * M_PI * i / sides), sin(2 * M_PI * i / sides)}, 1, .is_curved = true};
    return stone_of(facets, 2 + sides, rutile_stone_defaults());
}

TEST(triangles_cover_a_face_of_any_number_of_corners) {
    for (uint32_t sides = 3; sides <= 62; sides++) {
        const mesh_part *part = rod_of(sides);
        assert_int_equal(part->triangle_count, 4 * sides - 4);
        double volume = 0, unit = fabs(vertex_of(part, 0).y);
        for (const uint32_t *at = part->indices; at < part->indices + 3 * part->triangle_count; at += 3) {
            double share =
                dvec3_dot(vertex_of(part, at[0]), dvec3_cross(vertex_of(part, at[1]), vertex_of(part, at[2])));
            assert_true(share > 0);
            volume += share / 6;
        }
        assert_near(volume / (unit * unit * unit), 2 * sides * tan(M_PI / sides), 1e-5);
    }
}

TEST(curved_facets_share_normals_and_flat_ones_keep_theirs) {
    const mesh_part *part = rod_of(24);
    for (size_t i = 0; i < part->vertex_count; i++) {
        dvec3 outwards = vertex_of(part, i) * (i < 48 ? (dvec3){0, 1, 0} : (dvec3){1, 0, 1});
        assert_near(dvec3_length(dvec3_from(part->normals + 3 * i) - dvec3_unit(outwards)), 0, 1e-6);
    }
}

TEST(named_facets_take_the_stones_frosting) {
    rutile_facet facets[6];
    box_facets(-1, 1, facets);
    rutile_stone_desc desc = rutile_stone_defaults();
    assert_false(stone_of(facets, 6, desc)->uvs_hold_frosting);
    facets[0].frosting = facets[4].frosting = 0.5f;
    desc.frosted = (const char *[]){"girdle"};
    desc.frosted_count = 1;
    const mesh_part *part = stone_of(facets, 6, desc);
    assert_true(part->uvs_hold_frosting);
    for (size_t i = 0; i < 24; i++) assert_near(part->uvs[0][2 * i], i < 16 ? 0.35f : i < 20 ? 0.5f : 0, 0);
}

TEST(facets_are_given_in_the_stones_frame) {
    rutile_facet facets[6], *placed;
    box_facets((dvec3){-1, -1, 3}, (dvec3){1, 3, 9}, facets);
    rutile_stone_desc desc = rutile_stone_defaults();
    desc.cut = cut_of(facets, 6);
    assert_ok(stone_facets(&desc, &placed, &test_error));
    assert_near(placed[2].normal[2], -1, 0);
    assert_near(placed[2].distance, 1.5, 1e-8);
    assert_near(placed[4].normal[1], 1, 0);
    assert_near(placed[4].distance, 1.5, 1e-8);
    free(placed);
    rutile_cut_destroy((rutile_cut *)desc.cut);
}

TEST(a_bad_stone_is_refused) {
    rutile_facet facets[6];
    box_facets(-1, 1, facets);
    rutile_stone_desc desc = rutile_stone_defaults();
    stone_of(facets, 6, desc);
    assert_fails(rutile_scene_add_stone(scene, &desc, NULL, &test_error), RUTILE_BAD_ARGUMENT, "needs a cut");
    desc.cut = cut_of(facets, 6);
    desc.frosted = (const char *[]){"table", "gridle"};
    desc.frosted_count = 2;
    assert_fails(rutile_scene_add_stone(scene, &desc, NULL, &test_error), RUTILE_BAD_ARGUMENT, "nearest is \"girdle\"");
    desc.width = 0;
    assert_fails(rutile_scene_add_stone(scene, &desc, NULL, &test_error), RUTILE_BAD_ARGUMENT, "width");
    assert_int_equal(scene->meshes.count, 1);
    rutile_cut_destroy((rutile_cut *)desc.cut);
}
