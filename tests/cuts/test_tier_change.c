/* Changing one tier keeps the meeting points, the indices and the girdle. */
#include "support/check.h"

#include "base/file.h"
#include "base/os/file_info.h"
#include "formats/cut/cuts.h"
#include "scene/cut/meeting_points.h"
#include "scene/cut/tier_change.h"

#include <math.h>

static rutile_cut *opened(const char *name) {
    rutile_cut *cut;
    assert_ok(formats_open_cut(name, NULL, 0, &cut, &test_error));
    return cut;
}

static double girdle_of(const rutile_cut *cut) {
    return cut->info.ratios.depth - cut->info.ratios.crown - cut->info.ratios.pavilion;
}

/* How far the facets of one of the cut's points are from passing through one vertex of `changed`, at worst. */
static double worst_miss(const rutile_cut *cut, const rutile_cut *changed) {
    double miss = 0;
    meeting_points points;
    assert_true(meeting_points_find(cut, &points));
    for (const meeting_point *point = points.items; point < points.items + points.count; point++) {
        double least = INFINITY;
        for (size_t vertex = 0; vertex < changed->solid.vertices.count; vertex++) {
            double worst = 0;
            for (size_t i = 0; i < point->facets.count; i++) {
                const rutile_facet *facet = &changed->info.facets[point->facets.items[i]];
                worst = fmax(worst,
                             facet->distance - dvec3_dot(facet_normal(facet), changed->solid.vertices.items[vertex]));
            }
            least = fmin(least, worst);
        }
        miss = fmax(miss, least / cut->info.width);
    }
    meeting_points_free(&points);
    return miss;
}

/* Returns how many of its tiers could be made steeper. */
static uint32_t check_every_tier(const char *name, bool has_level_girdle) {
    rutile_cut *cut = opened(name), *changed;
    double tolerance = fmax(2 * worst_miss(cut, cut), 1e-6); /* a file's facets miss by its rounding */
    uint32_t count = 0;
    for (uint32_t tier = 0; tier < cut->info.tier_count; tier++) {
        if (cut_with_tiers_changed(cut, &(tier_step){tier, 0.5}, 1, &changed, NULL) != RUTILE_OK) continue;
        count++;
        const rutile_tier *was = cut->info.tiers, *is = changed->info.tiers;
        assert_int_equal(changed->info.tier_count, cut->info.tier_count);
        if (was[tier].angle != 0) assert_near(fabs(is[tier].angle), fabs(was[tier].angle) + 0.5, 1e-6);
        if (was[tier].angle == 0) assert_near(is[tier].distance, was[tier].distance - 0.005 * cut->info.width, 1e-9);
        for (uint32_t other = 0; other < cut->info.tier_count; other++)
            for (uint32_t i = 0; i < was[other].facet_count; i++)
                assert_near(is[other].indices[i], was[other].indices[i], 1e-6);
        assert_near(changed->info.width, cut->info.width, 1e-6);
        if (has_level_girdle) assert_near(girdle_of(changed), girdle_of(cut), 10 * tolerance);
        assert_near(worst_miss(cut, changed), 0, tolerance);
        cut_destroy(changed);
    }
    cut_destroy(cut);
    return count;
}

TEST(the_tiers_of_built_in_cuts) {
    assert_true(check_every_tier("round-brilliant", false) >= 3);
    assert_true(check_every_tier("emerald", true) >= 7);
    assert_true(check_every_tier("princess", true) >= 1);
}

TEST(the_tiers_of_real_designs) {
    if (!path_exists(SHARED_FOLDER "/cuts")) skip();
    assert_int_equal(check_every_tier(SHARED_FOLDER "/cuts/SRB.asc", true),
                     5); /* the mains would come too near the halves */
    assert_true(check_every_tier(SHARED_FOLDER "/cuts/astryx-star.asc", true) > 0);
    assert_int_equal(check_every_tier(SHARED_FOLDER "/cuts/Compear125.asc", true), 0); /* its points leave no freedom */
}

TEST(a_change_that_loses_a_facet_is_refused) {
    rutile_cut *cut = opened("emerald"), *changed;
    for (uint32_t tier = 0; tier < cut->info.tier_count; tier++) {
        if (cut->info.tiers[tier].angle <= 0 || cut->info.tiers[tier].angle > 35) continue; /* the upper crown steps */
        assert_int_equal(cut_with_tiers_changed(cut, &(tier_step){tier, 30}, 1, &changed, NULL), RUTILE_BAD_ARGUMENT);
        assert_null(changed);
    }
    cut_destroy(cut);
}
