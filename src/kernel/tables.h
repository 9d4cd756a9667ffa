/* Where each table lies in the array `tables`, which src/generate/ computes when the library is built. */
#ifndef KERNEL_TABLES_H
#define KERNEL_TABLES_H

#include "kernel/view.h"

/* The light that is traced, in nanometres, from the first of these up to the second. */
#define SHORTEST_WAVELENGTH 380.0f
#define LONGEST_WAVELENGTH 780.0f

/* The linear value of each 8-bit sRGB code. */
#define SRGB_TABLE 0u

/* The albedo of GGX reflection is f0 * first + f90 * second. Pairs, by roughness and then by the root of the cosine. */
#define REFLECTION_TABLE 256u
#define REFLECTION_STEPS 32u

/* The same pairs for an anisotropic surface. By its strength, the view's azimuth, roughness and the root of the cosine.
 */
#define ANISOTROPIC_TABLE (REFLECTION_TABLE + 2u * REFLECTION_STEPS * REFLECTION_STEPS)
#define ANISOTROPIC_STRENGTHS 12u
#define ANISOTROPIC_AZIMUTHS 12u
#define ANISOTROPIC_STEPS 24u

/* The albedo of a GGX interface, reflection and refraction together. Pairs: with Fresnel's terms, and with total
 * reflection alone. By index, roughness and the root of the cosine. */
#define GLASS_TABLE \
    (ANISOTROPIC_TABLE + 2u * ANISOTROPIC_STRENGTHS * ANISOTROPIC_AZIMUTHS * ANISOTROPIC_STEPS * ANISOTROPIC_STEPS)
#define GLASS_INDICES 33u
#define GLASS_STEPS 24u

/* The albedo of white sheen, by roughness and the root of the cosine. */
#define SHEEN_TABLE (GLASS_TABLE + 2u * GLASS_INDICES * GLASS_STEPS * GLASS_STEPS)
#define SHEEN_STEPS 48u

/* The colour of the spectrum cos(2 pi d / wavelength), for path differences d up to THIN_FILM_MAX_OPD nm. Four values
 * each. */
#define THIN_FILM_TABLE (SHEEN_TABLE + SHEEN_STEPS * SHEEN_STEPS)
#define THIN_FILM_STEPS 512u
#define THIN_FILM_MAX_OPD 4096.0f

/* Equally likely wavelengths. Each has a colour, whose mean is white, and the multiple of a medium's spread that it
 * adds to the index. */
#define RGB_WAVELENGTH_TABLE (THIN_FILM_TABLE + 4u * THIN_FILM_STEPS)
#define RGB_WAVELENGTH_STEPS 64u

/* For each of the BANDS of data.h, its entries in the first two rows of `spectra`. */
#define BAND_TABLE (RGB_WAVELENGTH_TABLE + 4u * RGB_WAVELENGTH_STEPS)

#define TABLES_SIZE (BAND_TABLE + 8u * BANDS)

/* The array `sobol`: four dimensions of the sequence, for each value of three 7-bit digits of an index. */
#define SOBOL_DIGITS 3u
#define SOBOL_DIGIT_VALUES 128u

#endif
