/* New angles for a cut's tiers, by name. */
#include "support/check.h"

#include "base/os/file_info.h"
#include "formats/cut/cuts.h"
#include "scene/cut/recut.h"
#include "scene/cut/retarget.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static rutile_cut *opened(const char *name) {
    rutile_cut *cut;
    assert_ok(formats_open_cut(name, NULL, 0, &cut, &test_error));
    return cut;
}

static void assert_same_planes(const rutile_cut *a, const rutile_cut *b, double tolerance) {
    assert_int_equal(a->info.facet_count, b->info.facet_count);
    for (uint32_t i = 0; i < a->info.facet_count; i++) {
        assert_near(dvec3_length(facet_normal(&a->info.facets[i]) - facet_normal(&b->info.facets[i])), 0, tolerance);
        assert_near(a->info.facets[i].distance, b->info.facets[i].distance, tolerance);
    }
}

static double angle_of(const rutile_cut *cut, const char *name) {
    for (uint32_t i = 0; i < cut->info.tier_count; i++)
        if (strcmp(cut->info.tiers[i].name, name) == 0) return cut->info.tiers[i].angle;
    return NAN;
}

TEST(a_main_tier_scales_its_side) {
    rutile_cut *cut = opened("round-brilliant"), *recut, *scaled;
    assert_ok(cut_recut(cut, &(rutile_tier_change){.tier = "pavilion", .angle = 47}, 1, &recut, &test_error));
    assert_ok(cut_with_main_angles(cut, 0, 47, &scaled, &test_error));
    assert_same_planes(recut, scaled, 0);
    cut_destroy(cut);
    assert_near(angle_of(recut->design, "pavilion"), -40.75, 1e-6); /* which it shares */
    cut_destroy(recut);
    cut_destroy(scaled);
}

TEST(every_tier_gets_its_angle_in_any_order) {
    rutile_tier_change changes[] = {{.tier = "star", .angle = 19},
                                    {.tier = "lower_girdle", .angle = -45},
                                    {.tier = "bezel", .angle = 33},
                                    {.tier = "pavilion", .angle = 42}};
    rutile_tier_change reversed[] = {changes[3], changes[2], changes[1], changes[0]};
    rutile_cut *cut = opened("round-brilliant"), *one, *other;
    assert_ok(cut_recut(cut, changes, 4, &one, &test_error));
    assert_ok(cut_recut(cut, reversed, 4, &other, &test_error));
    for (int i = 0; i < 4; i++) assert_near(fabs(angle_of(one, changes[i].tier)), fabs(changes[i].angle), 1e-6);
    assert_int_equal(one->solid.vertices.count, cut->solid.vertices.count);
    assert_same_planes(one, other, 0);
    cut_destroy(cut);
    cut_destroy(one);
    cut_destroy(other);
}

TEST(angles_with_distances_give_any_cut_of_the_same_tiers) {
    const char *const names[] = {"emerald", "heart", "princess", SHARED_FOLDER "/cuts/astryx-star.asc"};
    for (size_t n = 0; n < COUNT_OF(names) - !path_exists(SHARED_FOLDER "/cuts"); n++) {
        rutile_cut *cut = opened(names[n]), *wanted, *recut;
        assert_ok(cut_with_main_angles(cut, 30, 44, &wanted, &test_error));
        rutile_tier_change changes[128];
        char numbers[128][12];
        uint32_t count = 0;
        for (uint32_t i = 0; i < wanted->info.tier_count; i++) {
            const rutile_tier *tier = &wanted->info.tiers[i];
            snprintf(numbers[i], sizeof numbers[i], "#%u", i + 1);
            if (tier->side != RUTILE_SIDE_GIRDLE)
                changes[count++] = (rutile_tier_change){numbers[i], tier->angle, true, tier->distance};
        }
        assert_ok(cut_recut(cut, changes, count, &recut, &test_error));
        assert_same_planes(recut, wanted, 1e-9);
        cut_destroy(cut);
        cut_destroy(wanted);
        cut_destroy(recut);
    }
}

TEST(a_nearly_upright_tier_is_a_girdle_and_keeps_its_angle) {
    rutile_cut *box = opened("baguette"), *leaning, *deeper;
    rutile_facet facets[32];
    for (uint32_t i = 0; i < box->info.facet_count; i++) {
        facets[i] = box->info.facets[i];
        if (strcmp(facets[i].name, "girdle") == 0) facets[i].normal[2] = -3e-5;
    }
    assert_ok(cut_with_facets(box, facets, &leaning, &test_error));
    assert_int_equal(leaning->info.tiers[0].side, RUTILE_SIDE_GIRDLE);
    assert_near(leaning->info.tiers[0].angle, -89.998281, 1e-6);
    assert_near(leaning->info.ratios.crown, box->info.ratios.crown, 1e-4);
    assert_ok(cut_with_main_angles(leaning, 0, 50, &deeper, &test_error));
    assert_near(deeper->info.ratios.depth - deeper->info.ratios.crown - deeper->info.ratios.pavilion, 0.03, 1e-4);
    cut_destroy(box);
    cut_destroy(leaning);
    cut_destroy(deeper);
}
