/* The image formats, one to a file. Their errors give the cause; the caller adds the place. */
#ifndef FORMATS_IMAGE_CODECS_H
#define FORMATS_IMAGE_CODECS_H

#include "base/file.h"
#include "formats/image/pixels.h"
#include "scene/sky.h"

typedef ARRAY(uint8_t) byte_array;

/* The CIE x and y of a colour space's primaries and white. */
typedef struct chromaticities {
    double red[2], green[2], blue[2], white[2];
} chromaticities;

#define REC709_CHROMATICITIES ((chromaticities){{0.64, 0.33}, {0.3, 0.6}, {0.15, 0.06}, {0.3127, 0.329}})
#define XYZ_CHROMATICITIES ((chromaticities){{1, 0}, {0, 1}, {0, 0}, {1.0 / 3, 1.0 / 3}})

/* What a file says about how to show its pixels. A field that is 0 says nothing. */
typedef struct image_tags {
    unsigned orientation; /* EXIF's, from 1 to 8 */
    byte_array profile;   /* ICC; it overrides the next two */
    double gamma;         /* the power that makes a value linear */
    chromaticities primaries;
    bool is_grey;
} image_tags;

/* With `rgba` NULL, a decoder reads only the header: it sets the size, `is_cmyk` and `is_16_bit`, and fills `tags`
 * unless that is NULL. The caller frees the tags' profile, also after a failure.
 *
 * Otherwise it fills r, g, b, a of that size as they are stored, top row first, with straight alpha. */
typedef struct texture_pixels {
    uint32_t width, height;
    uint8_t *rgba;
    bool is_cmyk;   /* the four samples are amounts of ink */
    bool is_16_bit; /* a sample is a uint16_t. The caller may clear this to get bytes */
    image_tags *tags;
} texture_pixels;

typedef rutile_status texture_decoder(byte_span data, texture_pixels *pixels, rutile_error *error);
texture_decoder decode_png, decode_jpeg, decode_webp, decode_tiff, decode_bmp, decode_tga;

/* TGA has no signature, so this tests whether the header's fields are valid. */
bool looks_like_tga(byte_span data);

/* The caller frees `image->rgb`, also after a failure. */
typedef rutile_status sky_decoder(byte_span data, const char *path, float_image *image, rutile_error *error);
sky_decoder decode_hdr, decode_exr;

/* Fills an empty array, which the caller frees, also after a failure. */
typedef rutile_status picture_encoder(const output_pixels *pixels, byte_array *file, rutile_error *error);
picture_encoder encode_png, encode_jpeg, encode_webp, encode_exr, encode_pfm, encode_hdr;

#endif
