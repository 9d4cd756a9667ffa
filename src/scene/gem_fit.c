/* Fits a one-term Sellmeier formula to an index and a dispersion. */
#include "scene/gem_fit.h"

#include "scene/gem.h"

#define B_LINE 686.7
#define G_LINE 430.8

double gem_dispersion(const rutile_gem_desc *gem, uint32_t axis) {
    return gem_index(gem, axis, G_LINE) - gem_index(gem, axis, B_LINE);
}

static rutile_index_law one_pole(double index, double pole) {
    double squared = 1e-6 * D_LINE * D_LINE;
    return (rutile_index_law){.constant = 1, .terms = {{(index * index - 1) * (squared - pole) / squared, pole}}};
}

/* The dispersion rises with the pole, so bisection finds it. */
bool gem_fit_index(rutile_gem_desc *gem, uint32_t axis, double index, double dispersion) {
    const double limit = 1e-6 * RUTILE_SHORTEST_WAVELENGTH * RUTILE_SHORTEST_WAVELENGTH;
    double low = 0, high = limit;
    for (int step = 0; step < 48; step++) {
        double middle = 0.5 * (low + high);
        gem->indices[axis] = one_pole(index, middle);
        *(gem_dispersion(gem, axis) < dispersion ? &low : &high) = middle;
    }
    gem->indices[axis] = one_pole(index, low);
    return high < limit;
}
