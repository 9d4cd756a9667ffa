/* The table of wavelength bands: each band's wavelength, its RGB colour, and the basis spectra for RGB upsampling. */
#include "generate/generate.h"
#include "kernel/math/vector.h"

enum { FINE_STEPS = 8000, KNOTS = 80, ROUNDS = 30000 };

static float wavelength_at(float step, float steps) {
    return lerp(SHORTEST_WAVELENGTH, LONGEST_WAVELENGTH, step / steps);
}
static vec3 daylit_color(float wavelength) { return wavelength_color(wavelength) * d65_power(wavelength); }

/* The unnormalised pdf of wavelengths. The constant keeps some samples in the far red, for warm lights and red
 * stones. */
static float density_at(float wavelength) { return average(abs3(daylit_color(wavelength))) + 0.01f; }

static void choose_wavelengths(float wavelengths[BANDS]) {
    double total = 0, cumulative = 0;
    for (uint i = 0; i < FINE_STEPS; i++) total += density_at(wavelength_at((float)i + 0.5f, FINE_STEPS));
    for (uint i = 0, band = 0; i < FINE_STEPS; i++) {
        double own = density_at(wavelength_at((float)i + 0.5f, FINE_STEPS));
        for (; band < BANDS && (band + 0.5) * total / BANDS < cumulative + own; band++)
            wavelengths[band] =
                wavelength_at((float)(i + ((band + 0.5) * total / BANDS - cumulative) / own), FINE_STEPS);
        cumulative += own;
    }
}

/* Projects onto the simplex: the nearest three numbers that are not negative and sum to 1. */
static vec3 project_to_simplex(vec3 a) {
    float sum = 3 * average(a), level = k_max(k_max((sum - 1) / 3, (sum - smallest(a) - 1) / 2), largest(a) - 1);
    return max3(a - level, splat3(0));
}

/* Fits the smoothest three spectra that sum to 1 and appear red, green and blue under D65 (augmented Lagrangian
 * method). */
static void fit_basis(vec3 basis[KNOTS]) {
    const float step_size = 0.1f, penalty = 40;
    vec3 colors[KNOTS], white = 0, multipliers[3] = {0};
    for (int i = 0; i < KNOTS; i++) white += colors[i] = daylit_color(wavelength_at((float)i + 0.5f, KNOTS));
    for (int i = 0; i < KNOTS; i++) colors[i] /= white, basis[i] = 1.0f / 3;
    for (int round = 0; round < ROUNDS; round++) {
        vec3 gradients[3] = {{-1, 0, 0}, {0, -1, 0}, {0, 0, -1}};
        for (int channel = 0; channel < 3; channel++) {
            for (int i = 0; i < KNOTS; i++) gradients[channel] += basis[i] * colors[i][channel];
            multipliers[channel] += gradients[channel] * (0.01f * penalty);
            gradients[channel] = gradients[channel] * penalty + multipliers[channel];
        }
        for (int i = 0; i < KNOTS; i++) {
            vec3 curvature = 2 * basis[i] - basis[i > 0 ? i - 1 : i] - basis[i + 1 < KNOTS ? i + 1 : i];
            basis[i] = project_to_simplex(
                basis[i] - (curvature + combine(gradients[0], gradients[1], gradients[2], colors[i])) * step_size);
        }
    }
}

static vec3 basis_at(const vec3 basis[KNOTS], float wavelength) {
    float position = (wavelength - SHORTEST_WAVELENGTH) / (LONGEST_WAVELENGTH - SHORTEST_WAVELENGTH) * KNOTS - 0.5f;
    position = k_clamp(position, 0, KNOTS - 1.001f);
    return lerp3(basis[(int)position], basis[(int)position + 1], position - k_floor(position));
}

/* The band colours get a small linear correction, so that RGB to spectrum to RGB is exact up to rounding. */
void fill_band_table(float tables[TABLES_SIZE]) {
    float wavelengths[BANDS];
    vec3 basis[KNOTS], colors[BANDS], basis_colors[3] = {0};
    choose_wavelengths(wavelengths);
    fit_basis(basis);
    for (uint band = 0; band < BANDS; band++) {
        colors[band] = daylit_color(wavelengths[band]) / density_at(wavelengths[band]);
        for (int i = 0; i < 3; i++) basis_colors[i] += colors[band] * basis_at(basis, wavelengths[band])[i];
    }
    float scale = BANDS / dot3(basis_colors[0], cross3(basis_colors[1], basis_colors[2])), *entry = tables + BAND_TABLE;
    for (uint band = 0; band < BANDS; band++, entry += 8) {
        for (int i = 0; i < 3; i++) {
            entry[i] = basis_at(basis, wavelengths[band])[i];
            entry[4 + i] = dot3(cross3(basis_colors[(i + 1) % 3], basis_colors[(i + 2) % 3]), colors[band]) * scale;
        }
        entry[3] = wavelengths[band];
        entry[7] = d65_power(wavelengths[band]);
    }
}
