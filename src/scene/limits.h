/* The ranges of single values, for the API, the flags and the scene files alike. */
#ifndef SCENE_LIMITS_H
#define SCENE_LIMITS_H

#include <rutile/base.h>

/* The triangle test multiplies three coordinates in single precision. */
#define MAX_COORDINATE 1e12

#define MAX_BRIGHTNESS 1e20f
#define MAX_TINT 1e6f /* a colour or factor that multiplies a light */
#define MAX_NOISE_AMPLITUDE 100
#define MAX_NOISE_PARAM 1e4f
#define MAX_DEGREES 1e6f
#define MAX_LENGTH ((float)MAX_COORDINATE)
#define MIN_LENGTH 1e-12f
#define MAX_SECONDS 1e9f
#define MAX_IOR 1e4f
#define MAX_DISPERSION 1e3f
#define MAX_THIN_FILM_THICKNESS 1e9f /* nanometres */
#define MAX_PHASE_ANISOTROPY 0.999f
#define MAX_SPACING_EMS 1e3f /* line height and letter spacing */
#define MAX_STEAMS 256       /* plumes of steam in a scene */
#define MAX_UDIM_TILES 1000
#define MAX_GEM_IOR 5
#define MIN_BAND_CENTRE 100 /* of a gem's absorption band, in nanometres */
#define MAX_BAND_CENTRE 1e4f
#define MAX_BAND_WIDTH 1e6f
#define MAX_BAND_PEAK 1e4f
#define MAX_GEM_DENSITY 100 /* g/cm^3 */
#define MAX_GEM_SATURATION 1e3f
#define MAX_PATH_SCALE 1e9f /* multiplies path lengths for absorption in a gem */
#define MAX_GEM_WIDTH 1e3f
#define MAX_INCLUSIONS 1e3f /* mean scattering events across a gem */
#define MAX_STOPS 100.0f
#define MIN_FOV 1e-6f
#define MAX_FOV 179.9f
#define MIN_FOCUS 1e-9f
#define MAX_FOCUS 1e9f
#define MAX_OUTLINE_THICKNESS 100
#define MAX_FINISH_STRENGTH 10 /* of the shadow, bloom, glints, contrast and saturation */
#define MIN_GLINT_POINTS 2
#define MAX_GLINT_POINTS 16

static inline bool is_image_size(uint64_t width, uint64_t height) {
    return width >= 1 && height >= 1 && width <= RUTILE_MAX_SIDE && height <= RUTILE_MAX_SIDE &&
           width * height <= RUTILE_MAX_PIXELS;
}

#endif
