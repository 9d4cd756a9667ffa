/* A dispersion formula from the two figures that gemmologists quote: refractive index and dispersion. */
#ifndef SCENE_GEM_FIT_H
#define SCENE_GEM_FIT_H

#include <rutile/rutile.h>

/* Gemmological dispersion: the index at the Fraunhofer G line minus that at the B line. */
double gem_dispersion(const rutile_gem_desc *gem, uint32_t axis);

/* Gives the axis one Sellmeier term, with `index` at the D line. False if no pole in the ultraviolet disperses so much.
 */
bool gem_fit_index(rutile_gem_desc *gem, uint32_t axis, double index, double dispersion);

#endif
