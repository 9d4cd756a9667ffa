/* The shading stage, compiled for every feature, spectral transport included. */
#define POSSIBLE_FEATURES ALL_FEATURES
#include "device/cpu/shading.h"

uint32_t shade_spectral(const scene_view *scene, path_batch *batch) { return shade_batch(scene, batch); }
