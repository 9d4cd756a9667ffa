/* The sample counts, noise threshold and clamping of each quality preset. */
#ifndef SETTINGS_PRESETS_H
#define SETTINGS_PRESETS_H

#include <rutile/rutile.h>

/* Fills in every field of a checked description that says "as the quality says". */
rutile_render_desc preset_applied(rutile_render_desc desc);

/* A stone that fills the frame would take all the samples of `final`, in every pixel. If the description leaves the
 * sampling to that quality, this gives it fewer, which want denoising, and gives true. */
bool preset_shorten_for_stone(rutile_render_desc *desc);

#endif
