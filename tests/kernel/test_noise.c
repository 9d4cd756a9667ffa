/* Lattice noise: its range and statistics, and that its gradients are those of its values. */
#include "kernel/texture/noise.h"
#include "support/staged.h"

typedef vec4 noise_function(vec3 point, uint seed);

static vec3 point_within(random_stream *random, double reach) { return to_vec3(random_point(random) * reach); }

static void check_range_and_mean(noise_function *noise, double most) {
    enum { COUNT = 200000 };
    random_stream random = {1};
    double sum = 0, low = 1, high = 0;
    for (int i = 0; i < COUNT; i++) {
        double value = noise(point_within(&random, 1000), 7).w;
        sum += value, low = fmin(low, value), high = fmax(high, value);
    }
    assert_true(low >= 0 && low < 0.15 && high <= most && high > 0.85);
    assert_near(sum / COUNT, most / 2, 0.002);
}

TEST(noise_fills_its_range_about_its_middle) {
    check_range_and_mean(value_noise, 1);
    check_range_and_mean(facet_noise, 1);
    check_range_and_mean(fractal_noise, 0.55 * (1 + 0.5 + 0.25 + 0.125));
}

TEST(value_noise_blends_its_corners_by_smoothstep) {
    random_stream random = {2};
    for (int i = 0; i < 1000; i++) {
        vec3 point = point_within(&random, 20), cell = floor3(point);
        dvec3 t = to_dvec3(point) - to_dvec3(cell), weight = t * t * (3 - 2 * t);
        double expected = 0;
        for (int corner = 0; corner < 8; corner++) {
            dvec3 at = xyz(corner & 1, corner >> 1 & 1, corner >> 2), shares = at * weight + (1 - at) * (1 - weight);
            expected += shares.x * shares.y * shares.z * value_noise(cell + to_vec3(at), 3).w;
        }
        assert_near(value_noise(point, 3).w, expected, 1e-6);
    }
}

TEST(the_fractal_is_four_octaves) {
    random_stream random = {3};
    for (int i = 0; i < 1000; i++) {
        vec3 start = point_within(&random, 5);
        dvec3 point = to_dvec3(start);
        double expected = 0;
        for (int octave = 0; octave < 4; octave++, point = 2.07 * point + xyz(1.7, 9.2, 3.1))
            expected += 0.55 / (1 << octave) * value_noise(to_vec3(point), 5).w;
        assert_near(fractal_noise(start, 5).w, expected, 1e-5);
    }
}

/* Integrates the gradient along a line through several cells. A jump or a wrong gradient makes it miss the value. */
static void check_gradient(noise_function *noise, double tolerance) {
    enum { STEPS = 4096 };
    random_stream random = {4};
    for (int line = 0; line < 30; line++) {
        dvec3 start = 2 * random_point(&random), step = random_direction(&random) * (3.0 / STEPS);
        double value = noise(to_vec3(start), line).w;
        for (int i = 0; i < STEPS; i++) {
            value += dvec3_dot(to_dvec3(noise(to_vec3(start + step * (i + 0.5)), line).xyz), step);
            assert_near(noise(to_vec3(start + step * (i + 1.0)), line).w, value, tolerance);
        }
    }
}

TEST(noise_is_the_integral_of_its_gradient) {
    check_gradient(value_noise, 1e-5);
    check_gradient(fractal_noise, 1e-4);
    check_gradient(facet_noise, 5e-3); /* a step that holds a crease is off by up to its length */
}

TEST(neighbours_and_seeds_are_independent) {
    enum { SIDE = 40, COUNT = SIDE * SIDE * SIDE };
    const struct {
        vec3 offset;
        uint seed;
    } others[] = {{{1, 0, 0}, 0}, {{0, 1, 0}, 0}, {{0, 0, 1}, 0}, {{1, -1, 0}, 0}, {{1, 1, 1}, 0}, {{0, 0, 0}, 1}};
    for (size_t other = 0; other < COUNT_OF(others); other++) {
        double covariance = 0;
        for (int i = 0; i < COUNT; i++) {
            int x = i % SIDE, y = i / SIDE % SIDE, z = i / SIDE / SIDE;
            vec3 point = v3(x, y, z) - 0.5f * SIDE;
            covariance += (value_noise(point, 0).w - 0.5) *
                          (value_noise(point + others[other].offset, others[other].seed).w - 0.5);
        }
        assert_near(12 * covariance / COUNT, 0, 4 / sqrt(COUNT));
    }
}

TEST(noise_stays_in_range_at_any_distance) {
    for (float reach = 1e3f; reach < 1e30f; reach *= 100) {
        float value = fractal_noise(v3(reach, -reach, 0.3f), 0).w;
        assert_true(value >= 0 && value <= 2 * FRACTAL_MEAN);
    }
}
