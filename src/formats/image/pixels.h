/* The pixels that are passed to an image encoder. */
#ifndef FORMATS_IMAGE_PIXELS_H
#define FORMATS_IMAGE_PIXELS_H

#include <stdbool.h>
#include <stdint.h>

/* RGBA, top row first. An encoder reads only the array that matches its output_encoding. */
typedef struct output_pixels {
    uint32_t width, height;
    const float *linear;                      /* premultiplied alpha */
    const uint8_t *srgb;                      /* straight alpha */
    const uint16_t *srgb16;                   /* replaces `srgb` for 16-bit output; only for OUTPUT_SRGB16 */
    bool is_data;                             /* the values are data such as depth, so write no colour space tag */
    uint32_t x, y, frame_width, frame_height; /* the crop's offset and the full frame's size; all 0 without a crop */
    uint32_t threads; /* that an encoder may use; 0 counts as 1. The file's bytes do not depend on it */
    uint32_t quality; /* of a lossy format, from 1 to 100; 0: the format's default */
} output_pixels;

typedef enum output_encoding { OUTPUT_LINEAR, OUTPUT_SRGB, OUTPUT_OPAQUE_SRGB, OUTPUT_SRGB16 } output_encoding;

#endif
