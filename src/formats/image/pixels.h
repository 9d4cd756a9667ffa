/* A picture on its way to a file. */
#ifndef FORMATS_IMAGE_PIXELS_H
#define FORMATS_IMAGE_PIXELS_H

#include <stdbool.h>
#include <stdint.h>

/* r, g, b, a, top row first. A writer reads the array of its own encoding. */
typedef struct output_pixels {
    uint32_t width, height;
    const float *linear;                      /* premultiplied */
    const uint8_t *srgb;                      /* straight alpha */
    const uint16_t *srgb16;                   /* instead, for 16 bits; only OUTPUT_SRGB16 takes them */
    bool is_data;                             /* the code values are numbers such as depths, and not colours */
    uint32_t x, y, frame_width, frame_height; /* where the pixels lie in the whole frame; all 0 if they are all of it */
} output_pixels;

typedef enum output_encoding { OUTPUT_LINEAR, OUTPUT_SRGB, OUTPUT_OPAQUE_SRGB, OUTPUT_SRGB16 } output_encoding;

#endif
