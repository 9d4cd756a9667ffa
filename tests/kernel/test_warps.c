/* Warps are compared with their pdfs, and the chi-square test must reject samplers that are wrong. */
#include "kernel/material/ggx.h"
#include "kernel/sample/warp.h"
#include "support/chi_square.h"

enum { DRAWS = 200000 };

static bool cosine_direction(__attribute__((unused)) const void *context, random_stream *random, vec3 *direction) {
    *direction = sample_cosine(random_numbers(random).xy);
    return true;
}

typedef struct cosine_power {
    double exponent, total;
} cosine_power;

static double cosine_power_pdf(const void *context, vec3 direction) {
    const cosine_power *lobe = context;
    return lobe->total * (lobe->exponent + 1) / (2 * M_PI) * pow(fmax(direction.z, 0), lobe->exponent);
}

static double cosine_score(cosine_power claimed) {
    return chi_square_directions_score((direction_sampler){cosine_direction, cosine_power_pdf, &claimed}, DRAWS);
}

TEST(cosine_samples_follow_the_cosine) { assert_fits(cosine_score((cosine_power){1, 1})); }

TEST(the_chi_square_test_rejects_a_slightly_wrong_density) {
    assert_true(cosine_score((cosine_power){1.1, 1}) > CHI_SQUARE_LIMIT);
    assert_true(cosine_score((cosine_power){1, 0.99}) > CHI_SQUARE_LIMIT);
    assert_true(cosine_score((cosine_power){1, 1.04}) > CHI_SQUARE_LIMIT);
}

/* Cells on the long side are half inside the triangle. */
TEST(triangle_samples_are_uniform) {
    enum { SIDE = 24, CELLS = SIDE * SIDE };
    double observed[CELLS] = {0}, expected[CELLS];
    for (int cell = 0; cell < CELLS; cell++) {
        int steps_inside = SIDE - cell / SIDE - cell % SIDE;
        expected[cell] = (double)DRAWS / CELLS * MIN(MAX(steps_inside, 0), 2);
    }
    random_stream random = {1};
    for (int i = 0; i < DRAWS; i++) {
        vec3 weights = sample_triangle(random_numbers(&random).xy);
        assert_true(smallest(weights) >= 0);
        assert_near(weights.x + weights.y + weights.z, 1, 2e-7);
        observed[(int)(weights.y * SIDE) * SIDE + (int)(weights.z * SIDE)]++;
    }
    assert_fits(chi_square_counts_score(observed, expected, CELLS));
}

TEST(a_lane_is_chosen_by_its_weight_and_the_number_stays_uniform) {
    enum { BINS = 16 };
    vec4 weights = v4(0.5f, 0, 3, 1.5f);
    double observed[4][BINS] = {{0}}, expected[4][BINS];
    for (int i = 0; i < 4 * BINS; i++) expected[i / BINS][i % BINS] = DRAWS * weights[i / BINS] / sum4(weights) / BINS;
    random_stream random = {2};
    for (int i = 0; i < DRAWS; i++) {
        choice chosen = choose_lane(weights, random_numbers(&random).x);
        observed[chosen.lane][(int)(chosen.u * BINS)]++;
    }
    assert_fits(chi_square_counts_score((const double *)observed, (const double *)expected, 4 * BINS));
}

TEST(a_lane_without_weight_is_never_chosen) {
    random_stream random = {3};
    for (int i = 0; i < 10000; i++) {
        vec4 weights = random_numbers(&random) + 0.01f;
        for (int lane = 0; lane < 4; lane++) weights[lane] *= (float)((i % 15 + 1) >> lane & 1);
        assert_true(weights[choose_lane(weights, 0).lane] > 0 && weights[choose_lane(weights, BELOW_ONE).lane] > 0);
    }
}

typedef struct microfacet_lobe {
    vec2 alpha;
    vec3 wo;
} microfacet_lobe;

static bool visible_normal(const void *context, random_stream *random, vec3 *direction) {
    const microfacet_lobe *view = context;
    *direction = ggx_sample_visible(view->alpha, view->wo, random_numbers(random).xy);
    return true;
}

/* Heitz's definition: G1(wo) max(wo.h, 0) D(h) / cos(wo). */
static double visible_normal_pdf(const void *context, vec3 direction) {
    const microfacet_lobe *view = context;
    dvec3 h = to_dvec3(direction), wo = to_dvec3(view->wo), alpha = xyz(view->alpha.x, view->alpha.y, 1);
    if (h.z <= 0) return 0;
    double distribution = 1 / (M_PI * alpha.x * alpha.y * pow(dvec3_dot(h / alpha, h / alpha), 2));
    double lambda = (sqrt(1 + (pow(alpha.x * wo.x, 2) + pow(alpha.y * wo.y, 2)) / (wo.z * wo.z)) - 1) / 2;
    return distribution * fmax(dvec3_dot(wo, h), 0) / ((1 + lambda) * wo.z);
}

TEST(visible_ggx_normals_follow_their_definition) {
    const vec2 alphas[] = {{0.05f, 0.05f}, {0.3f, 0.3f}, {1, 1}, {0.1f, 0.6f}};
    const double angles[] = {0, 50, 88};
    random_stream random = {4};
    for (size_t i = 0; i < COUNT_OF(alphas) * COUNT_OF(angles); i++) {
        dvec3 lean = leaning(angles[i % COUNT_OF(angles)]);
        microfacet_lobe view = {alphas[i / COUNT_OF(angles)], to_vec3(xyz(0.6 * lean.x, -0.8 * lean.x, lean.y))};
        assert_fits(chi_square_directions_score((direction_sampler){visible_normal, visible_normal_pdf, &view}, DRAWS));
        for (int sampler = 0; sampler < 100; sampler++) {
            vec3 h;
            visible_normal(&view, &random, &h);
            assert_near(ggx_visible_density(view.alpha, view.wo, h) * dot3(view.wo, h) / visible_normal_pdf(&view, h),
                        1, 1e-3);
        }
    }
}
