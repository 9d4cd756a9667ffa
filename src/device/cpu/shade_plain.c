/* The shading stage, compiled with no optional feature. */
#define POSSIBLE_FEATURES 0u
#include "device/cpu/shading.h"

uint32_t shade_plain(const scene_view *scene, path_batch *batch) { return shade_batch(scene, batch); }
