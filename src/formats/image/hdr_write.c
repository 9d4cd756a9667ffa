/* Encodes Radiance RGBE (.hdr), as flat scanlines without run-length encoding. */
#include "formats/image/codecs.h"

#include "base/error.h"
#include "formats/image/software_tag.h"

#include <math.h>
#include <stdio.h>

enum { HEADER_CAPACITY = 80 };

rutile_status encode_hdr(const output_pixels *pixels, byte_array *file, rutile_error *error) {
    size_t count = (size_t)pixels->width * pixels->height;
    if (!ARRAY_RESERVE(*file, HEADER_CAPACITY + 4 * count)) return FAIL_MEMORY(error);
    file->count = (size_t)snprintf((char *)file->items, HEADER_CAPACITY,
                                   "#?RADIANCE" HDR_SOFTWARE_TAG "FORMAT=32-bit_rle_rgbe\n\n-Y %u +X %u\n",
                                   pixels->height, pixels->width);
    for (const float *rgb = pixels->linear; rgb < pixels->linear + 4 * count; rgb += 4) {
        float most = fminf(fmaxf(fmaxf(rgb[0], rgb[1]), rgb[2]), 1e38f);
        int exponent = -128;
        if (most > 1e-32f) frexpf(most * (1 + 1 / 511.0f), &exponent); /* so that rounding cannot reach 256 */
        for (int c = 0; c < 3; c++)
            file->items[file->count++] =
                exponent == -128 ? 0 : (uint8_t)fminf(fmaxf(ldexpf(rgb[c], 8 - exponent), 0) + 0.5f, 255);
        file->items[file->count++] = (uint8_t)(exponent + 128);
    }
    return RUTILE_OK;
}
