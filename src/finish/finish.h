/* Post-processing of a rendered picture. Pixels are linear, premultiplied RGBA, and are changed in place. */
#ifndef FINISH_FINISH_H
#define FINISH_FINISH_H

#include "kernel/math/vector.h"
#include "scene/raster.h"
#include "stage/stage.h"

/* Scales r, g and b by 2^stops. At 0 nothing changes. */
void finish_expose(float *rgba, size_t pixel_count, float stops);

/* Chromatic adaptation that makes a black body of this temperature white. */
void finish_white_balance(float *rgba, size_t pixel_count, float kelvins);

/* Applies the view transform. NaN and negative values count as 0, and infinity as very bright. */
void finish_view_transform(float *rgba, size_t pixel_count, rutile_view view, studio_calibration calibration);

/* One colour and alpha, both at most 1, for a pixel that shows `color` plus the page times `page`. It is exact over
 * white where sRGB codes are blended, as in a browser. Over a darker page, reflections stay as bright as they are, and
 * a caustic is a white glow. */
vec4 finish_merge_for_display(vec3 color, vec3 page);

/* The same for a pixel of a floor reflection, where `glass` is the share of the page that the reflection lets through.
 * The reflection keeps its own colour however faint it is, so that it also suits a dark page. */
vec4 finish_merge_reflection_for_display(vec4 rgba, vec3 page, vec3 glass);

/* Composites `overlay` over a picture that is `width` pixels wide. */
void finish_overlay(float *rgba, uint32_t width, const raster *overlay);

/* Composites the picture over an opaque colour. */
void finish_background(float *rgba, size_t pixel_count, const float color[3]);

/* Gives exactly this colour to the pixels that round to its 8-bit code, so that dither leaves the background flat. */
void finish_flatten_background(float *rgba, size_t pixel_count, const float color[3]);

/* Encode as sRGB with straight alpha. The dither pattern is anchored to the full frame, so crop windows match. */
void finish_to_srgb8(const float *rgba, rutile_window window, bool dither, uint8_t *out);
void finish_to_srgb16(const float *rgba, size_t pixel_count, uint16_t *out);

#endif
