/* The shading stage, compiled for the features that model files commonly need. */
#define POSSIBLE_FEATURES COMMON_FEATURES
#include "device/cpu/shading.h"

uint32_t shade_common(const scene_view *scene, path_batch *batch) { return shade_batch(scene, batch); }
