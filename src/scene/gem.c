/* Evaluates a gem's Sellmeier formula and absorption bands. */
#include "scene/gem.h"

#include "kernel/math/elementary.h"

#include <math.h>

double gem_index(const rutile_gem_desc *gem, uint32_t axis, double nanometres) {
    const rutile_index_law *law = &gem->indices[axis];
    double squared = 1e-6 * nanometres * nanometres, sum = law->constant + law->slope * squared;
    for (int i = 0; i < 4; i++)
        if (law->terms[i][0] != 0) sum += law->terms[i][0] * squared / (squared - law->terms[i][1]);
    return sqrt(law->pole[0] != 0 ? sum + law->pole[0] / (squared - law->pole[1]) : sum);
}

double gem_absorption(const rutile_gem_desc *gem, uint32_t axis, double nanometres) {
    double sum = 0;
    for (const rutile_gem_band *band = gem->bands; band < gem->bands + gem->band_count; band++) {
        float widths = (float)((1e7 / nanometres - 1e7 / band->centre) / band->width);
        if (band->axis == axis) sum += (double)band->peak * k_exp2(-4 * square(widths));
    }
    return sum;
}
