/* From the colour space that an image's tags name to sRGB, through Little CMS. Colours beyond sRGB are clipped. */
#ifndef FORMATS_IMAGE_COLOR_PROFILE_H
#define FORMATS_IMAGE_COLOR_PROFILE_H

#include "formats/image/codecs.h"

typedef struct color_transform {
    void *lcms;     /* NULL if the pixels are sRGB already, or their profile is damaged or is for other pixels */
    bool is_16_bit; /* it takes 16 bits a sample, because 8 would leave bands in the shadows */
    bool is_cmyk;
} color_transform;

/* `header` is what a decoder gave, with its tags. */
color_transform color_transform_create(const texture_pixels *header);
void color_transform_destroy(color_transform *transform);

/* Keeps alpha. Unless the transform is deep, `stored` may be `srgb`. */
void color_transform_apply(const color_transform *transform, const void *stored, uint8_t *srgb, size_t count);

/* For CMYK without a profile: each ink takes away its share of the light. */
void cmyk_to_rgba(uint8_t *pixels, size_t count);

#endif
