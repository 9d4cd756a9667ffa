/* The shading stage, compiled for every feature of RGB transport. */
#define POSSIBLE_FEATURES RGB_FEATURES
#include "device/cpu/shading.h"

uint32_t shade_rgb(const scene_view *scene, path_batch *batch) { return shade_batch(scene, batch); }
