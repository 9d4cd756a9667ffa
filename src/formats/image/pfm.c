/* Encodes a Portable Float Map (.pfm): RGB floats, bottom row first. */
#include "formats/image/codecs.h"

#include "base/error.h"

#include <stdio.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "floats are written as they lie in memory");

enum { HEADER_CAPACITY = 40, PIXEL_SIZE = 3 * sizeof(float) };

rutile_status encode_pfm(const output_pixels *pixels, byte_array *file, rutile_error *error) {
    size_t width = pixels->width, height = pixels->height;
    if (!ARRAY_RESERVE(*file, HEADER_CAPACITY + width * height * PIXEL_SIZE)) return FAIL_MEMORY(error);
    /* A negative scale means little-endian. */
    file->count = (size_t)snprintf((char *)file->items, HEADER_CAPACITY, "PF\n%zu %zu\n-1.0\n", width, height);
    for (size_t y = height; y-- > 0;)
        for (size_t x = 0; x < width; x++, file->count += PIXEL_SIZE)
            memcpy(file->items + file->count, pixels->linear + 4 * (y * width + x), PIXEL_SIZE);
    return RUTILE_OK;
}
