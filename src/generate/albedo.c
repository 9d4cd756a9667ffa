/* Directional albedo tables of the GGX, glass and sheen lobes, by numerical integration. */
#include "generate/generate.h"
#include "kernel/material/fresnel.h"
#include "kernel/material/ggx.h"
#include "kernel/material/sheen.h"
#include "kernel/sample/warp.h"

/* The integrals use the points of a Fibonacci lattice. */
enum { LATTICE_POINTS = 987, LATTICE_STEP = 610 };

/* Lattice point i in x and y, and its weight in z. Points are denser at steep microfacets, which lose the most
 * energy. */
static vec3 lattice_point(uint i) {
    float along = ((float)i + 0.5f) / LATTICE_POINTS;
    float around = ((float)(i * LATTICE_STEP % LATTICE_POINTS) + 0.5f) / LATTICE_POINTS;
    return v3(k_min(1 - square(along), BELOW_ONE), around, 2 * along / LATTICE_POINTS);
}

static float fraction_at(uint index, uint steps) { return (float)index / (float)(steps - 1); }

/* The view direction of a table's column. `along` is the cosine of its azimuth. */
static vec3 view_at(uint column, uint steps, float along) {
    float cosine = k_max(square(fraction_at(column, steps)), 1e-4f), sine = k_sqrt(1 - cosine * cosine);
    return v3(sine * along, sine * safe_sqrt(1 - along * along), cosine);
}

static vec2 alpha_at(uint row, uint steps) { return k_max(square(fraction_at(row, steps)), SMOOTH_ALPHA); }

/* The inverse of glass_table_position. */
static float eta_at(uint layer) {
    float root = 2 * (float)layer / (GLASS_INDICES - 1) - 1;
    float contrast = k_clamp(root * k_abs(root), -0.99f, 0.99f);
    return (1 + contrast) / (1 - contrast);
}

static vec2 integrate_reflection(vec3 wo, vec2 alpha) {
    vec2 sum = v2(0, 0);
    for (uint i = 0; i < LATTICE_POINTS; i++) {
        vec3 point = lattice_point(i), h = ggx_sample_visible(alpha, wo, point.xy), wi = mirrored(wo, h);
        float rise = schlick_weight(dot3(wo, h));
        if (wi.z > 0) sum += v2(1 - rise, rise) * (ggx_shadowing(alpha, wo, wi) * point.z);
    }
    return sum;
}

static vec2 integrate_glass(vec3 wo, vec2 alpha, float eta) {
    vec2 sum = v2(0, 0);
    for (uint i = 0; i < LATTICE_POINTS; i++) {
        vec3 point = lattice_point(i), h = ggx_sample_visible(alpha, wo, point.xy);
        float exact = fresnel_dielectric(dot3(wo, h), eta);
        vec2 reflectance = v2(exact, exact >= 1);
        vec3 back = mirrored(wo, h), through = refracted(wo, h, eta);
        if (back.z > 0) sum += reflectance * ggx_shadowing(alpha, wo, back) * point.z;
        if (through.z < 0) sum += (1 - reflectance) * ggx_shadowing(alpha, wo, through) * point.z;
    }
    return sum;
}

/* Smooth sheen is a narrow lobe near the horizon, so the rings crowd towards it. */
static float integrate_sheen(vec3 wo, float alpha) {
    enum { RINGS = 64, SPOKES = 64 };
    double sum = 0;
    for (uint ring = 0; ring < RINGS; ring++)
        for (uint spoke = 0; spoke < SPOKES; spoke++) {
            float along = ((float)ring + 0.5f) / RINGS;
            vec3 wi = sample_cap(v2(1 - square(along), ((float)spoke + 0.5f) / (2 * SPOKES)), 0);
            sum += sheen_brdf_cosine(alpha, wo, wi) * 2 * along;
        }
    return (float)(sum * 2 * PI / (RINGS * SPOKES));
}

static float *store_pair(float *to, vec2 pair) {
    to[0] = pair.x;
    to[1] = pair.y;
    return to + 2;
}

static void fill_reflection(float *to) {
    for (uint row = 0; row < REFLECTION_STEPS; row++)
        for (uint column = 0; column < REFLECTION_STEPS; column++)
            to = store_pair(
                to, integrate_reflection(view_at(column, REFLECTION_STEPS, 1), alpha_at(row, REFLECTION_STEPS)));
}

static void fill_anisotropic(float *to) {
    for (uint layer = 0; layer < ANISOTROPIC_STRENGTHS * ANISOTROPIC_AZIMUTHS; layer++) {
        float strength = fraction_at(layer / ANISOTROPIC_AZIMUTHS, ANISOTROPIC_STRENGTHS);
        float along = square(fraction_at(layer % ANISOTROPIC_AZIMUTHS, ANISOTROPIC_AZIMUTHS));
        for (uint row = 0; row < ANISOTROPIC_STEPS; row++)
            for (uint column = 0; column < ANISOTROPIC_STEPS; column++)
                to = store_pair(to,
                                integrate_reflection(view_at(column, ANISOTROPIC_STEPS, along),
                                                     anisotropic_alpha(fraction_at(row, ANISOTROPIC_STEPS), strength)));
    }
}

static void fill_glass(float *to) {
    for (uint layer = 0; layer < GLASS_INDICES; layer++)
        for (uint row = 0; row < GLASS_STEPS; row++)
            for (uint column = 0; column < GLASS_STEPS; column++)
                to = store_pair(
                    to, integrate_glass(view_at(column, GLASS_STEPS, 1), alpha_at(row, GLASS_STEPS), eta_at(layer)));
}

static void fill_sheen(float *to) {
    for (uint row = 0; row < SHEEN_STEPS; row++)
        for (uint column = 0; column < SHEEN_STEPS; column++)
            *to++ = integrate_sheen(view_at(column, SHEEN_STEPS, 1), sheen_alpha(fraction_at(row, SHEEN_STEPS)));
}

void fill_albedo_tables(float tables[TABLES_SIZE]) {
    fill_reflection(tables + REFLECTION_TABLE);
    fill_anisotropic(tables + ANISOTROPIC_TABLE);
    fill_glass(tables + GLASS_TABLE);
    fill_sheen(tables + SHEEN_TABLE);
}
