/* The kernel's own elementary functions and frames, against libm in double precision. */
#include "kernel/math/elementary.h"
#include "kernel/math/frame.h"
#include "support/staged.h"

#include <float.h>

enum { TRIALS = 200000 };

#define FEW_ULP (3 * FLT_EPSILON)

static float any_magnitude(random_stream *random, float octaves) {
    return exp2f(random_between(random, -octaves, octaves)) * random_between(random, 1, 2);
}

TEST(cosine_and_sine) {
    random_stream random = {1};
    for (int i = 0; i < TRIALS; i++) {
        float turns = random_between(&random, -1, 1) * any_magnitude(&random, 20);
        double angle = 2 * M_PI * remainder(turns, 1);
        assert_near(circle_point(turns).x, cos(angle), FEW_ULP * fabs(cos(angle)) + 1e-15);
        assert_near(circle_point(turns).y, sin(angle), FEW_ULP * fabs(sin(angle)) + 1e-15);
    }
}

TEST(quarter_turns_are_exact) {
    for (int quarter = -8; quarter <= 8; quarter++) {
        vec2 point = circle_point(0.25f * (float)quarter);
        assert_true(point.x == round(cos(quarter * M_PI_2)) && point.y == round(sin(quarter * M_PI_2)));
    }
}

TEST(arc_tangent) {
    random_stream random = {2};
    for (int i = 0; i < TRIALS; i++) {
        vec3 point = to_vec3(random_point(&random)) * any_magnitude(&random, 60);
        if (i % 2) point.y *= any_magnitude(&random, 20);
        double turns = atan2(point.y, point.x) / (2 * M_PI);
        assert_near(atan2_turns(point.y, point.x), turns, FEW_ULP * fabs(turns));
    }
    assert_true(atan2_turns(0, 0) == 0 && atan2_turns(0, -1) == 0.5f && atan2_turns(-1, 0) == -0.25f);
}

TEST(exponential) {
    random_stream random = {3};
    for (int i = 0; i < TRIALS; i++) {
        float x = random_between(&random, -1, 1) * (i % 2 ? 125 : 1);
        assert_near(k_exp2(x) / exp2(x), 1, FEW_ULP);
    }
    assert_true(k_exp2(0) == 1 && k_exp2(-200) == 0 && k_exp2(-INFINITY) == 0 && isfinite(k_exp2(INFINITY)));
}

TEST(logarithm) {
    random_stream random = {4};
    for (int i = 0; i < TRIALS; i++) {
        float x = any_magnitude(&random, i % 2 ? 125 : 1);
        assert_near(k_log2(x), log2(x), FEW_ULP * fabs(log2(x)));
    }
    assert_true(k_log2(1) == 0 && k_log2(FLT_MIN) == -126);
}

/* The rounding error grows with the logarithm of the result. */
TEST(power) {
    random_stream random = {5};
    for (int i = 0; i < TRIALS; i++) {
        float x = any_magnitude(&random, 10), y = random_between(&random, -5, 5);
        assert_near(k_pow(x, y) / pow(x, y), 1, FEW_ULP * (1 + fabs(y * log2(x))));
    }
    assert_true(k_pow(0, 2.4f) == 0 && k_pow(1, 2.4f) == 1);
}

TEST(rough_inverse_square_root) {
    random_stream random = {6};
    for (int i = 0; i < TRIALS; i++) {
        float x = any_magnitude(&random, 100);
        assert_near(approx_inverse_sqrt4(splat4(x))[i % 4] * sqrt(x), 1, 0.002);
    }
}

TEST(the_exact_cross_product_survives_cancellation) {
    random_stream random = {7};
    for (int i = 0; i < TRIALS; i++) {
        vec3 a = to_vec3(random_point(&random)), b = a * random_between(&random, 0.5f, 2);
        dvec3 truth = dvec3_cross(to_dvec3(a), to_dvec3(b));
        for (int axis = 0; axis < 3; axis++)
            assert_near(exact_cross(a, b)[axis], truth[axis], 2 * FLT_EPSILON * fabs(truth[axis]));
    }
}

TEST(vectors_of_any_length_become_unit) {
    random_stream random = {8};
    for (int i = 0; i < TRIALS; i++) {
        dvec3 direction = random_direction(&random);
        vec3 result = unit_or(to_vec3(direction) * any_magnitude(&random, 115), splat3(0));
        assert_near(dvec3_length(to_dvec3(result) - direction), 0, FEW_ULP);
    }
    assert_true(unit_or(splat3(0), v3(0, 1, 0)).y == 1);
}

TEST(frames_are_orthonormal_and_right_handed) {
    random_stream random = {9};
    for (int i = 0; i < TRIALS; i++) {
        dvec3 normal = random_direction(&random);
        if (i % 2) normal = dvec3_unit(normal * xyz(1e-4, 1e-4, 1));
        frame f = frame_around(to_vec3(normal));
        assert_near(length3(f.x), 1, FEW_ULP);
        assert_near(dot3(f.x, f.y), 0, FEW_ULP);
        assert_near(dvec3_length(dvec3_cross(to_dvec3(f.x), to_dvec3(f.y)) - normal), 0, 2 * FEW_ULP);
    }
}
