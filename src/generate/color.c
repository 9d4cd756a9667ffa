/* Colour tables: sRGB decoding, thin-film interference, and the wavelengths that RGB jobs use for dispersion. */
#include "generate/generate.h"
#include "kernel/material/media.h"

enum { WAVELENGTHS = 400 };

static float wavelength_at(float step) { return lerp(SHORTEST_WAVELENGTH, LONGEST_WAVELENGTH, step / WAVELENGTHS); }

static void store(float *entry, vec3 color, float last) {
    for (int channel = 0; channel < 3; channel++) entry[channel] = color[channel];
    entry[3] = last;
}

static void fill_srgb(float *table) {
    for (uint code = 0; code < 255; code++) {
        float value = (float)code / 255;
        table[code] = value <= 0.04045f ? value / 12.92f : k_pow((value + 0.055f) / 1.055f, 2.4f);
    }
    table[255] = 1;
}

/* Fills THIN_FILM_TABLE, scaled so that a flat spectrum is white. The faint fringes of its last quarter are faded
 * out. */
static void fill_thin_film(float *table) {
    for (uint entry = 0; entry < THIN_FILM_STEPS; entry++) {
        float share = (float)entry / (THIN_FILM_STEPS - 1);
        vec3 sum = 0, white = 0;
        for (uint i = 0; i < WAVELENGTHS; i++) {
            float wavelength = wavelength_at((float)i + 0.5f);
            sum += wavelength_color(wavelength) * circle_point(share * THIN_FILM_MAX_OPD / wavelength).x;
            white += wavelength_color(wavelength);
        }
        store(table + 4 * entry, sum / white * saturate(4 * (1 - share)), 0);
    }
}

/* An RGB path cannot carry negative light, so a wavelength's colour is clipped to the gamut. */
static vec3 clipped_color(float wavelength) { return max3(wavelength_color(wavelength), splat3(0)); }

/* The inverse CDF of wavelengths, weighted by their mean RGB value. In nanometres. */
static float wavelength_quantile(float share) {
    float left = 0;
    for (uint i = 0; i < WAVELENGTHS; i++) left += share * average(clipped_color(wavelength_at((float)i + 0.5f)));
    for (uint i = 0; i < WAVELENGTHS; i++) {
        float light = average(clipped_color(wavelength_at((float)i + 0.5f)));
        if (left < light) return wavelength_at((float)i + left / light);
        left -= light;
    }
    return LONGEST_WAVELENGTH;
}

static void fill_rgb_wavelengths(float *table) {
    float wavelengths[RGB_WAVELENGTH_STEPS];
    vec3 colors[RGB_WAVELENGTH_STEPS], mean = 0;
    for (uint i = 0; i < RGB_WAVELENGTH_STEPS; i++) {
        wavelengths[i] = wavelength_quantile(((float)i + 0.5f) / RGB_WAVELENGTH_STEPS);
        colors[i] = clipped_color(wavelengths[i]) / average(clipped_color(wavelengths[i]));
        mean += colors[i] * (i == 0 || i == RGB_WAVELENGTH_STEPS - 1 ? 0.5f : 1) / (RGB_WAVELENGTH_STEPS - 1);
    }
    for (uint i = 0; i < RGB_WAVELENGTH_STEPS; i++)
        store(table + 4 * i, colors[i] / mean, dispersion_shift(wavelengths[i]));
}

void fill_color_tables(float tables[TABLES_SIZE]) {
    fill_srgb(tables + SRGB_TABLE);
    fill_thin_film(tables + THIN_FILM_TABLE);
    fill_rgb_wavelengths(tables + RGB_WAVELENGTH_TABLE);
}
