/* The scrambled Sobol points: stratified within a dimension, and independent between dimensions, pixels and seeds. */
#include "kernel/sample/sampler.h"
#include "stage/generated.h"
#include "support/chi_square.h"

#include <stdlib.h>

static const scene_view tables = {.sobol = generated_sobol};

static vec4 point_of(uint seed, uint pixel, uint index, uint dimension) {
    vec4 point = sampler_get_4d(&tables, sampler_start(seed, pixel, index), dimension);
    for (int lane = 0; lane < 4; lane++) assert_true(point[lane] >= 0 && point[lane] < 1);
    return point;
}

/* Each box of a grid with 2^bits[lane] steps along each lane holds the same number of the 2^count_bits points. */
static void check_strata(uint pixel, uint dimension, uint first, uint point_bits, uvec4 bits) {
    uint box_bits = bits.x + bits.y + bits.z + bits.w, *counts = calloc(1u << box_bits, sizeof *counts);
    assert_non_null(counts);
    for (uint index = first; index < first + (1u << point_bits); index++) {
        vec4 point = point_of(7, pixel, index, dimension);
        uint cell = 0;
        for (int lane = 0; lane < 4; lane++) cell = cell << bits[lane] | (uint)ldexpf(point[lane], (int)bits[lane]);
        counts[cell]++;
    }
    for (uint cell = 0; cell < 1u << box_bits; cell++) assert_int_equal(counts[cell], 1u << (point_bits - box_bits));
    free(counts);
}

TEST(every_lane_is_stratified_up_to_the_most_samples) {
    for (uint lane = 0; lane < 4; lane++)
        for (uint count = 0; 1u << count <= RUTILE_MAX_SAMPLES; count += 5) {
            uvec4 bits = 0;
            bits[lane] = count;
            check_strata(count, lane, 0, count, bits);
        }
}

TEST(the_first_two_lanes_are_a_net_in_every_aligned_run_of_samples) {
    for (uint count = 1; count <= 11; count++)
        for (uint across = 0; across <= count; across++)
            for (uint run = 0; run < 3; run++)
                check_strata(1000 * count, across, 5 * run << count, count, u4(across, count - across, 0, 0));
}

/* The polynomials have the degrees 1, 1, 2 and 3, which bounds the sequence's t by 3. */
TEST(all_four_lanes_are_a_net_with_eight_points_in_a_box) {
    enum { COUNT = 10, BOX_BITS = COUNT - 3 };
    for (uint x = 0; x <= BOX_BITS; x++)
        for (uint y = 0; x + y <= BOX_BITS; y++)
            for (uint z = 0; x + y + z <= BOX_BITS; z++)
                check_strata(x, y, 0, COUNT, u4(x, y, z, BOX_BITS - x - y - z));
}

/* One number from each of many pixels, against one that differs in a single argument. */
static double pairs_score(uint seed, uint pixel_step, uint dimension, int lane) {
    enum { SIDE = 16, CELLS = SIDE * SIDE, PIXELS = 50000 };
    double observed[CELLS] = {0}, expected[CELLS];
    for (int cell = 0; cell < CELLS; cell++) expected[cell] = (double)PIXELS / CELLS;
    for (uint pixel = 0; pixel < 2 * PIXELS; pixel += 2) {
        float first = point_of(0, pixel, 0, 0).x, second = point_of(seed, pixel + pixel_step, 0, dimension)[lane];
        observed[(int)(first * SIDE) * SIDE + (int)(second * SIDE)]++;
    }
    return chi_square_counts_score(observed, expected, CELLS);
}

TEST(seeds_pixels_dimensions_and_lanes_are_independent) {
    assert_fits(pairs_score(1, 0, 0, 0));
    assert_fits(pairs_score(0, 1, 0, 0));
    assert_fits(pairs_score(0, 0, 1, 0));
    for (int lane = 1; lane < 4; lane++) assert_fits(pairs_score(0, 0, 0, lane));
}

/* Dimensions that took their points in the same order would give 1/3 or 1/6 in every pixel. */
TEST(two_dimensions_of_one_pixel_are_not_correlated) {
    enum { SAMPLES = 1024, PIXELS = 200 };
    double squared_error = 0;
    for (uint pixel = 0; pixel < PIXELS; pixel++) {
        double mean = 0;
        for (uint i = 0; i < SAMPLES; i++) mean += point_of(0, pixel, i, 1).x * point_of(0, pixel, i, 2).x / SAMPLES;
        squared_error += pow(mean - 0.25, 2) / PIXELS;
    }
    double independent_points = (1.0 / 9 - 1.0 / 16) / SAMPLES;
    assert_true(squared_error < independent_points);
}
