/* Converts an image from its tagged colour space to sRGB, with Little CMS. Out-of-gamut colours are clipped. Also makes
 * the profile that output pictures carry. */
#ifndef FORMATS_IMAGE_COLOR_PROFILE_H
#define FORMATS_IMAGE_COLOR_PROFILE_H

#include "formats/image/codecs.h"

typedef struct color_transform {
    void *lcms;     /* NULL if the pixels are already sRGB, or the profile is unusable */
    bool is_16_bit; /* the input has 16 bits per sample, because 8 would band in the shadows */
    bool is_cmyk;
} color_transform;

/* `header` is the result of a decoder's header pass, with its tags. */
color_transform color_transform_create(const texture_pixels *header);
void color_transform_destroy(color_transform *transform);

/* Alpha is preserved. For 8-bit input, `stored` and `srgb` may be the same array. */
void color_transform_apply(const color_transform *transform, const void *stored, uint8_t *srgb, size_t count);

/* Converts CMYK without a profile, in place: R = (1 - C)(1 - K), and so on. */
void cmyk_to_rgba(uint8_t *pixels, size_t count);

typedef struct icc_profile {
    uint8_t bytes[1024];
    uint32_t size;
} icc_profile;

/* An ICC profile of sRGB, of about 600 bytes, which are the same in every run. False when memory runs out. */
bool srgb_profile_create(icc_profile *profile);

#endif
