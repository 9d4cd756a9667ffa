/* Bins sampled directions, and integrates the pdf for their expected counts. */
#include "support/chi_square.h"

enum { RINGS = 16, SECTORS = 32, CELLS = RINGS * SECTORS, MIN_EXPECTED = 10 };
enum { MIN_POINTS = 64, MAX_POINTS = 65536 };

double chi_square_counts_score(const double *observed, const double *expected, size_t cells) {
    double statistic = 0, terms = 0, pool_observed = 0, pool_expected = 0;
    for (size_t i = 0; i < cells; i++) {
        assert_true(isfinite(expected[i]));
        if (expected[i] < MIN_EXPECTED) {
            pool_observed += observed[i];
            pool_expected += expected[i];
        } else {
            statistic += pow(observed[i] - expected[i], 2) / expected[i];
            terms++;
        }
    }
    assert_true(terms >= 2);
    statistic += pow(pool_observed - pool_expected, 2) / fmax(pool_expected, MIN_EXPECTED);
    double freedom = terms - (pool_expected < MIN_EXPECTED), variance = 2 / (9 * freedom);
    return (cbrt(statistic / freedom) - 1 + variance) / sqrt(variance); /* Wilson and Hilferty's approximation */
}

/* Cells are uniform in polar angle (from +Z) and in azimuth. */
static size_t cell_of(vec3 direction) {
    dvec3 d = to_dvec3(direction);
    assert_near(dvec3_length(d), 1, 1e-5);
    double down = atan2(hypot(d.x, d.y), d.z) / M_PI, around = atan2(d.y, d.x) / (2 * M_PI) + 0.5;
    return MIN((size_t)(down * RINGS), RINGS - 1) * SECTORS + (size_t)(around * SECTORS) % SECTORS;
}

/* Integrates the pdf over a cell with a golden-ratio lattice, which no straight edge of a pdf lines up with. */
static double cell_probability(direction_sampler sampler, size_t cell, int points) {
    size_t ring = cell / SECTORS, sector = cell % SECTORS;
    double top = cos(M_PI * (double)ring / RINGS), bottom = cos(M_PI * ((double)ring + 1) / RINGS);
    double sum = 0, across = 0.5;
    for (int i = 0; i < points; i++) {
        across += (sqrt(5) - 1) / 2;
        across -= floor(across);
        double z = top + (bottom - top) * (i + 0.5) / points, radius = sqrt(1 - z * z);
        double angle = 2 * M_PI * (((double)sector + across) / SECTORS - 0.5);
        sum += sampler.pdf(sampler.context, to_vec3(xyz(radius * cos(angle), radius * sin(angle), z)));
    }
    return sum / points * (top - bottom) * 2 * M_PI / SECTORS;
}

/* Refines the integral until its error is small compared with the count's noise. `observed` only guides the effort. */
static double expected_count(direction_sampler sampler, size_t cell, double sample_count, double observed) {
    int points = (int)fmax(MIN_POINTS, observed / 4);
    double coarse, fine = sample_count * cell_probability(sampler, cell, points);
    do {
        coarse = fine;
        points *= 3;
        fine = sample_count * cell_probability(sampler, cell, points);
    } while (points < MAX_POINTS &&
             (fabs(fine - coarse) > 0.2 * sqrt(fine + 1) || fabs(fine - observed) > 3 * sqrt(fine)));
    return fine;
}

double chi_square_directions_score(direction_sampler sampler, uint32_t sample_count) {
    double observed[CELLS + 1] = {0}, expected[CELLS + 1];
    random_stream random = {sample_count};
    for (uint32_t i = 0; i < sample_count; i++) {
        vec3 direction;
        observed[sampler.sample(sampler.context, &random, &direction) ? cell_of(direction) : CELLS]++;
    }
    double total = 0;
    for (size_t cell = 0; cell < CELLS; cell++)
        total += expected[cell] = expected_count(sampler, cell, sample_count, observed[cell]);

    /* The expected count of failed samples accumulates every cell's integration error, so allow for that. */
    double allowance = 0.5 * sqrt(sample_count), gap = sample_count - total - observed[CELLS];
    expected[CELLS] = fmax(observed[CELLS] + copysign(fmax(fabs(gap) - allowance, 0), gap), 0);
    return chi_square_counts_score(observed, expected, CELLS + 1);
}
