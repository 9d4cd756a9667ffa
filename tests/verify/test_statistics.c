/* The picture test must raise no false alarm, even on noise far worse than that of the real scenes. */
#include "support/check.h"
#include "verify/statistics.h"

#include <math.h>

enum { SIDE = 32, WORDS = BATCHES * SIDE * SIDE };

static float fireflies(random_stream *random) { return 1 / random_between(random, 1e-7f, 1); } /* heavy-tailed */
static float rare_light(random_stream *random) { return random_bits(random) % 40 == 0; }
static float edge(random_stream *random) { return (float)(random_bits(random) & 1); }
static float even(random_stream *random) { return random_between(random, 0, 1); }

/* A real run has about 200 channels, so none of 1,000 may fail here, or come close to the limits. */
TEST(no_noise_comes_near_the_limits) {
    static uint64_t sums[2][WORDS];
    float (*const noises[])(random_stream *) = {fireflies, rare_light, edge, even};
    random_stream random = {1};
    staged_scene staged = {.job.film_channels = 1};
    double outliers = 0, expected = 0;
    for (int round = 0; round < 1000; round++) {
        for (int i = 0; i < 2 * WORDS; i++) sums[i % 2][i / 2] = (uint64_t)(1e6f * noises[round % 4](&random));
        rutile_image_result result = {.width = SIDE, .height = SIDE};
        assert_true(compare_batches(&(batch_pair){&staged, sums[0], sums[1]}, &result));
        assert_true(result.passed);
        assert_true(fabs(result.bias_z) < 4.5 && result.max_z < 5 && result.largest_cluster <= 3 &&
                    result.outliers <= 12);
        outliers += result.outliers;
        expected += result.expected_outliers;
    }
    assert_in_range(outliers, expected / 8, expected);
}
