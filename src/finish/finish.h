/* From the film's light to a picture. Pixels are linear, premultiplied r, g, b, a, and are changed in place. */
#ifndef FINISH_FINISH_H
#define FINISH_FINISH_H

#include "scene/raster.h"

/* Scales r, g and b by 2^stops. At 0 nothing changes. */
void finish_expose(float *rgba, size_t pixel_count, float stops);

/* Makes a black body of that temperature white. */
void finish_white_balance(float *rgba, size_t pixel_count, float kelvins);

/* NaN and negative values count as 0, and infinity as very bright. */
void finish_view_transform(float *rgba, size_t pixel_count, rutile_view view);

/* Lays a raster over a picture of that width. */
void finish_overlay(float *rgba, uint32_t width, const raster *overlay);

/* Lays a colour under it. */
void finish_background(float *rgba, size_t pixel_count, const float color[3]);

/* Both give sRGB with straight alpha. The dither's pattern is fixed to the full frame. */
void finish_to_srgb8(const float *rgba, rutile_window window, bool dither, uint8_t *out);
void finish_to_srgb16(const float *rgba, size_t pixel_count, uint16_t *out);

#endif
