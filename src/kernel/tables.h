/* The layout of the lookup tables in the array `tables`, which src/generate/ computes when the library is built. */
#ifndef KERNEL_TABLES_H
#define KERNEL_TABLES_H

#include "kernel/view.h"

/* The range of wavelengths that is traced, in nanometres. */
#define SHORTEST_WAVELENGTH 380.0f
#define LONGEST_WAVELENGTH 780.0f

/* The linear value of each 8-bit sRGB code. */
#define SRGB_TABLE 0u

/* Pairs for the albedo of GGX reflection, f0 * first + f90 * second. Indexed by roughness, then by sqrt(cosine). */
#define REFLECTION_TABLE 256u
#define REFLECTION_STEPS 32u

/* The same pairs for anisotropic GGX. Indexed by strength, view azimuth, roughness and sqrt(cosine). */
#define ANISOTROPIC_TABLE (REFLECTION_TABLE + 2u * REFLECTION_STEPS * REFLECTION_STEPS)
#define ANISOTROPIC_STRENGTHS 12u
#define ANISOTROPIC_AZIMUTHS 12u
#define ANISOTROPIC_STEPS 24u

/* Pairs for the albedo of GGX glass, reflection plus refraction: with Fresnel's terms, and with only total internal
 * reflection. Indexed by relative index, roughness and sqrt(cosine). */
#define GLASS_TABLE \
    (ANISOTROPIC_TABLE + 2u * ANISOTROPIC_STRENGTHS * ANISOTROPIC_AZIMUTHS * ANISOTROPIC_STEPS * ANISOTROPIC_STEPS)
#define GLASS_INDICES 33u
#define GLASS_STEPS 24u

/* The albedo of white sheen. Indexed by roughness and sqrt(cosine). */
#define SHEEN_TABLE (GLASS_TABLE + 2u * GLASS_INDICES * GLASS_STEPS * GLASS_STEPS)
#define SHEEN_STEPS 48u

/* The RGB of the spectrum cos(2 pi d / wavelength), for optical path differences d up to THIN_FILM_MAX_OPD nm. An entry
 * has four values. */
#define THIN_FILM_TABLE (SHEEN_TABLE + SHEEN_STEPS * SHEEN_STEPS)
#define THIN_FILM_STEPS 512u
#define THIN_FILM_MAX_OPD 4096.0f

/* Equally probable wavelengths for dispersion in RGB jobs. Each has an RGB weight, with a white mean, and its
 * dispersion_shift. */
#define RGB_WAVELENGTH_TABLE (THIN_FILM_TABLE + 4u * THIN_FILM_STEPS)
#define RGB_WAVELENGTH_STEPS 64u

/* For each of the BANDS of data.h, its entries in the first two rows of `spectra`. */
#define BAND_TABLE (RGB_WAVELENGTH_TABLE + 4u * RGB_WAVELENGTH_STEPS)

#define TABLES_SIZE (BAND_TABLE + 8u * BANDS)

/* The array `sobol`: four dimensions of the sequence, for each value of three 7-bit digits of an index. */
#define SOBOL_DIGITS 3u
#define SOBOL_DIGIT_VALUES 128u

#endif
