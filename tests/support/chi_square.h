/* Pearson's chi-square test, for counts and for direction samplers. A score is the statistic converted to a z-score, so
 * a correct sampler scores near 0 and a wrong one far above. */
#ifndef TESTS_CHI_SQUARE_H
#define TESTS_CHI_SQUARE_H

#include "support/staged.h"

/* A correct sampler exceeds this about three times in a million. */
#define CHI_SQUARE_LIMIT 4.5

#define assert_fits(score) check_near(fmax(score, 0), 0, CHI_SQUARE_LIMIT, #score, __FILE__, __LINE__)

/* Cells with a small expected count are pooled. */
double chi_square_counts_score(const double *observed, const double *expected, size_t cells);

/* `sample` returns false if it gives no direction. `pdf` is per solid angle, and integrates to the probability of
 * success. */
typedef struct direction_sampler {
    bool (*sample)(const void *context, random_stream *random, vec3 *direction);
    double (*pdf)(const void *context, vec3 direction);
    const void *context;
} direction_sampler;

/* Lobes and lights should be a degree or more across. */
double chi_square_directions_score(direction_sampler sampler, uint32_t sample_count);

#endif
