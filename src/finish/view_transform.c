/* The Khronos PBR Neutral view transform. */
#include "finish/view_transform.h"

#include "base/array.h"

/* The specification (KhronosGroup/ToneMapping) calls these constants F90, Ks and Kd. */
#define NEUTRAL_FRESNEL 0.04f                 /* the white that a common non-metal reflects on top of its colour */
#define NEUTRAL_KNEE (0.8f - NEUTRAL_FRESNEL) /* where highlights start to be compressed */
#define NEUTRAL_DESATURATION 0.15f            /* how fast they turn white */

void view_neutral(float rgb[3]) {
    float least = MIN(rgb[0], MIN(rgb[1], rgb[2]));
    float offset = least <= 2 * NEUTRAL_FRESNEL ? least - least * least / (4 * NEUTRAL_FRESNEL) : NEUTRAL_FRESNEL;
    for (int c = 0; c < 3; c++) rgb[c] -= offset;

    float peak = MAX(rgb[0], MAX(rgb[1], rgb[2]));
    if (peak <= NEUTRAL_KNEE) return;
    float new_peak = 1 - (1 - NEUTRAL_KNEE) * (1 - NEUTRAL_KNEE) / (peak + 1 - 2 * NEUTRAL_KNEE);
    float saturation = 1 / (NEUTRAL_DESATURATION * (peak - new_peak) + 1);
    for (int c = 0; c < 3; c++) rgb[c] = new_peak * (1 - saturation * (1 - rgb[c] / peak));
}
