/* The neutral view transform: Khronos PBR Neutral, and a form of it that is calibrated for a product studio. */
#include "finish/view_transform.h"

#include "base/array.h"
#include "kernel/math/vector.h"

#include <math.h>

/* The specification (KhronosGroup/ToneMapping) calls these constants F90, Ks and Kd. */
#define NEUTRAL_FRESNEL 0.04f                 /* the white that a common non-metal reflects on top of its colour */
#define NEUTRAL_KNEE (0.8f - NEUTRAL_FRESNEL) /* where highlights start to be compressed */
#define NEUTRAL_DESATURATION 0.15f            /* how fast they turn white */

/* In a studio, diffuse white is known to be 1, so compression starts later. White keeps more headroom than a pure
 * colour: it becomes code 248, which stands out from a white page. */
#define STUDIO_WHITE_KNEE 0.87f
#define STUDIO_COLOR_KNEE 0.97f
#define STUDIO_TOE 0.004f /* the slope at black */

static float least_of(const float rgb[3]) { return MIN(rgb[0], MIN(rgb[1], rgb[2])); }
static float peak_of(const float rgb[3]) { return MAX(rgb[0], MAX(rgb[1], rgb[2])); }

static void compress_highlights(float rgb[3], float knee) {
    float peak = peak_of(rgb);
    if (peak <= knee) return;
    float new_peak = 1 - (1 - knee) * (1 - knee) / (peak + 1 - 2 * knee);
    float saturation = 1 / (NEUTRAL_DESATURATION * (peak - new_peak) + 1);
    for (int c = 0; c < 3; c++) rgb[c] = new_peak * (1 - saturation * (1 - rgb[c] / peak));
}

void view_neutral(float rgb[3]) {
    float least = least_of(rgb);
    float offset = least <= 2 * NEUTRAL_FRESNEL ? least - least * least / (4 * NEUTRAL_FRESNEL) : NEUTRAL_FRESNEL;
    for (int c = 0; c < 3; c++) rgb[c] -= offset;
    compress_highlights(rgb, NEUTRAL_KNEE);
}

/* A smooth minimum of the two, so that subtracting it leaves no channel negative. */
static float studio_offset(float least, float specular) {
    double above = least - specular, root = sqrt(above * above + 4.0 * STUDIO_TOE * specular * least);
    return specular > 0 ? (float)(2 * (1 - STUDIO_TOE) * specular * least / (least + specular + root)) : 0;
}

void view_neutral_in_studio(float rgb[3], studio_calibration calibration) {
    for (int c = 0; c < 3; c++) rgb[c] *= calibration.gain;
    float offset = studio_offset(least_of(rgb), calibration.specular);
    for (int c = 0; c < 3; c++) rgb[c] = MAX(rgb[c] - offset, 0);
    if (peak_of(rgb) > STUDIO_WHITE_KNEE)
        compress_highlights(rgb, lerp(STUDIO_COLOR_KNEE, STUDIO_WHITE_KNEE, least_of(rgb) / peak_of(rgb)));
}
