/* Reflection and refraction at a smooth interface. */
#include "kernel/material/fresnel.h"
#include "support/optics.h"
#include "support/staged.h"

static const float etas[] = {1.01f, 1.33f, 1.5f, 2.42f, 1 / 1.33f, 1 / 1.5f, 1 / 2.42f};

TEST(reflectance_follows_the_sine_and_tangent_laws) {
    for (size_t i = 0; i < COUNT_OF(etas); i++) {
        assert_near(f0_from_eta(etas[i]), fresnel_reflectance(0, etas[i]), 1e-7);
        for (int degrees = 0; degrees <= 90; degrees++)
            assert_near(fresnel_dielectric((float)cos(radians(degrees)), etas[i]),
                        fresnel_reflectance(radians(degrees), etas[i]), 2e-5);
    }
}

TEST(reflection_is_total_beyond_the_critical_angle) {
    float eta = 1 / 2.42f;
    assert_true(fresnel_dielectric(cosf(asinf(eta) + 1e-3f), eta) == 1);
    assert_true(fresnel_dielectric(cosf(asinf(eta) - 1e-3f), eta) < 0.9f);
}

TEST(refraction_follows_snells_law) {
    for (size_t i = 0; i < COUNT_OF(etas); i++)
        for (int degrees = 0; degrees < 90 && sin(radians(degrees)) < etas[i]; degrees++) {
            dvec3 expected = -leaning(asin(sin(radians(degrees)) / etas[i]) / radians(1));
            vec3 direction = refracted(to_vec3(leaning(degrees)), v3(0, 1, 0), etas[i]);
            assert_near(dvec3_length(to_dvec3(direction) - expected), 0, 1e-5);
        }
}
