/* Physical invariants of reflection and refraction at a crystal's facet, in random orientations. */
#include "base/array.h"
#include "kernel/optics/facet.h"
#include "support/check.h"
#include "support/poses.h"

#include <math.h>

#define TRIALS 20000

/* Below this cosine, a rounding error grows to its square root and can make a reflected wave evanescent. */
#define GRAZING_LIMIT 2e-3f

static const vec3 gems[] = {
    {2.4173f, 2.4173f, 2.4173f}, /* diamond, whose o and e are equal */
    {1.5f, 1.5f, 1.5000001f},    /* as they are where two dispersion curves cross */
    {1.6583f, 1.6583f, 1.4861f}, /* calcite */
    {1.5442f, 1.5442f, 1.5533f}, /* quartz */
    {2.6129f, 2.6129f, 2.9086f}, /* rutile */
    {1.606f, 1.609f, 1.616f},    /* topaz */
    {2.181f, 2.2953f, 2.3479f},  /* potassium niobate */
    {1.6f, 1.65f, 1.65f},        /* uniaxial about its first axis */
    {1.7f, 1.70001f, 1.72f},     /* nearly uniaxial */
};
enum { CALCITE = 2 };

typedef enum edge_case { ORDINARY, HEAD_ON, GRAZING, CRITICAL, ARRIVING_ON_AXIS, LEAVING_ON_AXIS, HARDSHIPS } edge_case;

static float probability(random_stream *random) { return random_between(random, 0, BELOW_ONE); }
static bool coin(random_stream *random) { return probability(random) < 0.5f; }

/* A random perturbation: 0, or from 1e-7 to 1e-2 of either sign. */
static double slight(random_stream *random) {
    return probability(random) < 0.15f ? 0 : pow(10, random_between(random, -7, -2)) * (coin(random) ? 1 : -1);
}

static vec3 any_direction(random_stream *random) {
    float z = random_between(random, -1, 1), turn = random_between(random, 0, 2 * PI);
    return v3(cosf(turn) * safe_sqrt(1 - z * z), sinf(turn) * safe_sqrt(1 - z * z), z);
}

static frame any_frame_around(random_stream *random, vec3 z) { return frame_along(z, any_direction(random)); }
static vec3 leaning_in(frame f, double angle) { return out_of_frame(f, v3((float)sin(angle), 0, (float)cos(angle))); }

/* Crystal axes that put an optic axis along `toward`, where both eigenmodes have the second index. */
static frame axes_with_optic_axis(random_stream *random, vec3 indices, vec3 toward) {
    vec3 excess = excess_inverse(indices);
    double lean = is_birefringent(&(crystal){.indices = indices}) ? asin(sqrt(excess.x / (excess.x - excess.z))) : 0;
    frame around = any_frame_around(random, toward);
    return (frame){leaning_in(around, M_PI / 2 - lean), around.y, leaning_in(around, -lean)};
}

static vec3 inverse_permittivity_times(const crystal *c, vec3 d) {
    return out_of_frame(c->axes, into_frame(c->axes, d) / (c->indices * c->indices));
}

/* Sets the ray and the field of one of the modes that have a wave normal, and gives its index. */
static float take_wave_normal(random_stream *random, facet_incidence *m, vec3 normal) {
    frame around = any_frame_around(random, normal);
    vec3 x = into_frame(m->gem.axes, around.x), y = into_frame(m->gem.axes, around.y);
    vec3 excess = excess_inverse(m->gem.indices);
    double turn = atan2(2 * dot3(excess, x * y), dot3(excess, x * x - y * y)) / 2 + coin(random) * M_PI / 2;
    vec3 d = around.x * (float)cos(turn) + around.y * (float)sin(turn), e = inverse_permittivity_times(&m->gem, d);
    m->light = polarised_along(unit(e));
    m->direction = unit(cross3(e, cross3(normal, e)));
    return 1 / sqrtf(dot3(d, e));
}

static void take_ray(random_stream *random, facet_incidence *m, vec3 ray) {
    m->direction = ray;
    m->light = m->is_inside && is_birefringent(&m->gem)
                   ? polarised_along(eigenmode_field(&m->gem, ray, coin(random)))
                   : polarisation_from(any_frame_around(random, ray).x, any_direction(random) * probability(random));
}

static float any_outside(random_stream *random, vec3 indices) {
    const float choices[] = {1, 1, 1, 1.333f, indices.z + 0.2f, indices.x, indices.y, indices.z};
    return choices[random_bits(random) % COUNT_OF(choices)];
}

/* A critical angle of incidence, for the outside medium or for one of the principal indices. */
static double critical_angle(random_stream *random, const facet_incidence *m, float index) {
    float far = m->is_inside && coin(random) ? m->outside : m->gem.indices[random_bits(random) % 3];
    return asin(fmin(far / index, 1));
}

static facet_incidence any_meeting(random_stream *random, edge_case kind) {
    facet_incidence m = {.gem.indices = gems[random_bits(random) % COUNT_OF(gems)], .is_inside = coin(random)};
    m.outside = any_outside(random, m.gem.indices);
    do {
        frame facet = any_frame_around(random, any_direction(random));
        m.normal = -facet.z;
        m.gem.axes = any_frame_around(random, any_direction(random));
        double angle = random_between(random, 0, 1.5f), ratio = m.outside / m.gem.indices.y;
        if (kind == HEAD_ON) angle = slight(random);
        if (kind == GRAZING) angle = M_PI / 2 - fabs(slight(random));
        if (kind == ARRIVING_ON_AXIS || kind == LEAVING_ON_AXIS) {
            if (probability(random) < 0.1f) angle = coin(random) ? 0 : M_PI / 2 - random_between(random, 0, 0.1f);
            double inner = !m.is_inside              ? asin(fmin(sin(angle) * ratio, 1))
                           : kind == LEAVING_ON_AXIS ? M_PI - angle
                                                     : angle;
            frame around = any_frame_around(random, leaning_in(facet, inner));
            m.gem.axes = axes_with_optic_axis(random, m.gem.indices, leaning_in(around, slight(random)));
        }
        if (kind == CRITICAL && m.is_inside) { /* the facet is turned to suit the wave */
            facet = any_frame_around(random, any_direction(random));
            float index = take_wave_normal(random, &m, facet.z);
            m.normal = -leaning_in(facet, critical_angle(random, &m, index) + slight(random));
        } else if (m.is_inside && kind != GRAZING) {
            take_wave_normal(random, &m, leaning_in(facet, angle));
        } else {
            if (kind == CRITICAL) angle = critical_angle(random, &m, m.outside) + slight(random);
            take_ray(random, &m, leaning_in(facet, angle));
        }
    } while (dot3(m.direction, m.normal) >= 0);
    return m;
}

/* Maxwell's equations ask that k^2 E - (k.E) k be D. This is the residual, for a unit E. */
static double dispersion_error(const crystal *c, vec3 k, vec3 field) {
    return length3(inverse_permittivity_times(c, field * dot3(k, k) - k * dot3(k, field)) - field);
}

static double mode_error(const crystal *c, vec3 ray, vec3 field) {
    return dispersion_error(c, wave_vector_of(c, ray, field).xyz, field);
}

static vec3 wave_vector_in(const facet_incidence *m, bool is_inside, vec3 ray, vec3 field) {
    return is_inside ? wave_vector_of(&m->gem, ray, field).xyz : ray * m->outside;
}

static vec3 shares_of(const facet_waves *found) { return found->waves.powers / (3 * average(found->waves.powers)); }

TEST(what_leaves_is_a_wave_on_the_proper_side) {
    random_stream random = {1};
    for (int i = 0; i < TRIALS * HARDSHIPS; i++) {
        facet_incidence m = any_meeting(&random, i % HARDSHIPS);
        facet_result r = facet_sample(&m, v2(probability(&random), probability(&random)));
        bool ends_inside = r.crosses != m.is_inside;
        assert_near(length3(r.direction), 1, 1e-6);
        assert_near(length3(r.light.across), 1, 1e-6);
        assert_near(dot3(r.direction, r.light.across), 0, 2e-6);
        assert_near(k_max(1, length3(r.light.stokes)), 1, 1e-6);
        assert_near(k_min(0, dot3(r.direction, m.normal) * (r.crosses ? -1 : 1)), 0, 3e-7);
        if (ends_inside) assert_near(mode_error(&m.gem, r.direction, r.light.across), 0, 1e-5);
        vec3 change = wave_vector_in(&m, ends_inside, r.direction, r.light.across) -
                      wave_vector_in(&m, m.is_inside, m.direction, m.light.across);
        float cosine = -dot3(m.direction, m.normal);
        assert_near(length3(cross3(change, m.normal)), 0,
                    cosine < GRAZING_LIMIT ? GRAZING_LIMIT : 2e-5); /* Snell's law */
    }
}

/* A biaxial axis has a cone of rays. If the facet cuts it, rounding decides which of its waves leave. */
static bool facet_cuts_cone(const facet_incidence *m, edge_case kind, vec3 k) {
    return kind >= ARRIVING_ON_AXIS && m->gem.indices.x != m->gem.indices.y &&
           length3(cross3(k, m->normal)) > 0.995f * m->gem.indices.y;
}

TEST(the_powers_sum_to_the_flux_that_arrives) {
    random_stream random = {2};
    for (int i = 0; i < TRIALS * HARDSHIPS; i++) {
        facet_incidence m = any_meeting(&random, i % HARDSHIPS);
        vec3 k = wave_vector_in(&m, m.is_inside, m.direction, m.light.across);
        float cosine = -dot3(m.direction, m.normal), flux = cosine * dot3(k, m.direction);
        if (!is_birefringent(&m.gem) || cosine < GRAZING_LIMIT || facet_cuts_cone(&m, i % HARDSHIPS, k)) continue;
        assert_near(3 * average(crystal_facet_waves(&m, probability(&random)).waves.powers), flux, 1e-4);
    }
}

/* The fraction of power that goes back along the incident ray of `m`, summed over both polarisations outside. */
static float fraction_returning(const facet_incidence *m, vec3 ray, vec3 field) {
    facet_incidence back = *m;
    back.normal = m->is_inside ? m->normal : -m->normal;
    back.direction = -ray;
    back.light = polarised_along(field);
    back.is_inside = true;
    facet_waves found = crystal_facet_waves(&back, 0);
    if (!m->is_inside) return shares_of(&found).z;
    vec3 wanted = into_frame(found.axes, m->light.across);
    float first = found.waves.first.flux > 0 ? k_abs(dot3(unit(found.waves.first.field), wanted)) : 0;
    float second = found.waves.second.flux > 0 ? k_abs(dot3(unit(found.waves.second.field), wanted)) : 0;
    return shares_of(&found)[second > first];
}

TEST(a_share_is_the_same_both_ways) {
    random_stream random = {3};
    for (int i = 0; i < TRIALS; i++) {
        facet_incidence m = any_meeting(&random, ORDINARY);
        if (!is_birefringent(&m.gem)) continue;
        facet_waves found = crystal_facet_waves(&m, 0), opposite = crystal_facet_waves(&m, BELOW_ONE);
        vec3 shares = shares_of(&found) + (m.is_inside ? 0 : shares_of(&opposite));
        for (int which = 0; which < 2; which++) {
            crystal_wave wave = which ? found.waves.second : found.waves.first;
            if (wave.flux == 0 || unit(wave.ray).z < 0.05f) continue;
            vec3 ray = unit(out_of_frame(found.axes, wave.ray)), field = unit(out_of_frame(found.axes, wave.field));
            assert_near(fraction_returning(&m, ray, field), shares[which], 1e-3);
        }
    }
}

TEST(a_ray_has_a_slow_and_a_fast_mode) {
    random_stream random = {4};
    for (int i = 0; i < TRIALS; i++) {
        facet_incidence m = any_meeting(&random, i % HARDSHIPS);
        vec3 ray = m.direction, slow = eigenmode_field(&m.gem, ray, true), fast = eigenmode_field(&m.gem, ray, false);
        assert_near(dot3(slow, fast), 0, 1e-6);
        for (int is_slow = 0; is_slow < 2; is_slow++) {
            vec3 field = is_slow ? slow : fast;
            vec4 k = wave_vector_of(&m.gem, ray, field);
            assert_near(dispersion_error(&m.gem, k.xyz, field), 0, 2e-6);
            assert_near(length3(unit(cross3(field, cross3(k.xyz, field))) - ray), 0, 2e-6);
            assert_near(k.w, dot3(k.xyz, k.xyz) - square(m.gem.indices.y), 1e-5);
        }
        assert_true(dot3(wave_vector_of(&m.gem, ray, slow).xyz - wave_vector_of(&m.gem, ray, fast).xyz, ray) > -1e-6f);
    }
}

TEST(calcite_walks_off_by_6_232_degrees) {
    random_stream random = {5};
    for (int i = 0; i < 100; i++) {
        frame f = any_frame_around(&random, any_direction(&random));
        facet_incidence m = {.gem = {any_frame_around(&random, leaning_in(f, M_PI / 4)), gems[CALCITE]},
                             .outside = 1,
                             .normal = -f.z,
                             .direction = f.z,
                             .light = polarised_along(f.x)};
        assert_near(length3(facet_sample(&m, v2(0.5f, 0.5f)).direction - leaning_in(f, radians(-6.232))), 0,
                    radians(0.001));
        m.light = polarised_along(f.y);
        assert_near(length3(facet_sample(&m, v2(0.5f, 0.5f)).direction - f.z), 0, 1e-6);
    }
}

TEST(a_fresnel_rhomb_makes_light_circular) {
    /* Each reflection must shift the phase by 45 degrees, which is a quadratic in the sine's square. */
    double index = 1.51, shift = pow(tan(M_PI / 8), 2), sum = 1 + 1 / (index * index);
    double angle = asin(sqrt((sum + sqrt(sum * sum - 4 * (1 + shift) * (sum - 1))) / (2 * (1 + shift))));
    random_stream random = {6};
    for (int i = 0; i < 100; i++) {
        frame f = any_frame_around(&random, any_direction(&random));
        facet_incidence m = {.gem = {f, splat3((float)index)},
                             .outside = 1,
                             .normal = -f.z,
                             .direction = leaning_in(f, angle),
                             .light = polarisation_from(f.y, v3(0, 1, 0)),
                             .is_inside = true};
        for (int reflection = 0; reflection < 2; reflection++) {
            facet_result r = facet_sample(&m, v2(probability(&random), probability(&random)));
            m.direction = r.direction;
            m.light = r.light;
            m.normal = -m.normal;
        }
        assert_near(length3(m.light.stokes - v3(0, 0, -1)), 0, 1e-5);
    }
}

TEST(a_thousand_reflections_leave_a_true_mode) {
    random_stream random = {7};
    for (int chain = 0; chain < 100; chain++) {
        facet_incidence m = any_meeting(&random, ORDINARY);
        m.is_inside = true;
        m.outside = 1;
        take_ray(&random, &m, m.direction);
        for (int reflections = 0; reflections < 1000;) {
            m.normal = any_direction(&random);
            m.normal *= -sign_of(dot3(m.normal, m.direction));
            facet_result r = facet_sample(&m, v2(probability(&random), probability(&random)));
            if (r.crosses) continue;
            m.direction = r.direction;
            m.light = r.light;
            reflections++;
            assert_near(length3(m.direction), 1, 1e-6);
            assert_near(k_max(1, length3(m.light.stokes)), 1, 1e-6);
            assert_near(mode_error(&m.gem, m.direction, m.light.across), 0, 1e-5);
        }
    }
}

TEST(a_plate_keeps_the_tangent_over_a_thousand_reflections) {
    random_stream random = {8};
    for (int chain = 0; chain < 100; chain++) {
        frame f = any_frame_around(&random, any_direction(&random));
        facet_incidence m = any_meeting(&random, ORDINARY);
        m.is_inside = true;
        m.outside = 1;
        m.normal = -f.z;
        take_ray(&random, &m, leaning_in(f, random_between(&random, 0.9f, 1.3f)));
        vec3 start = wave_vector_of(&m.gem, m.direction, m.light.across).xyz;
        for (int reflection = 0; reflection < 1000; reflection++) {
            facet_result r = facet_sample(&m, v2(probability(&random), probability(&random)));
            assert_false(r.crosses);
            m.direction = r.direction;
            m.light = r.light;
            m.normal = -m.normal;
        }
        assert_near(length3(cross3(wave_vector_of(&m.gem, m.direction, m.light.across).xyz - start, f.z)), 0, 5e-4);
    }
}
