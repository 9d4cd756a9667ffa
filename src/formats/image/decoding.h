/* Helpers shared by the image decoders. */
#ifndef FORMATS_IMAGE_DECODING_H
#define FORMATS_IMAGE_DECODING_H

#include "base/file_changes.h"
#include "formats/image/codecs.h"

#define CUT_OFF "the image is cut off"

/* Reads an unsigned little-endian integer of up to four bytes. */
static inline uint32_t little_endian(const uint8_t *bytes, size_t count) {
    uint32_t value = 0;
    for (size_t i = 0; i < count; i++) value |= (uint32_t)bytes[i] << 8 * i;
    return value;
}

static inline uint8_t unorm8_from_unorm16(uint32_t sample) { return (uint8_t)((sample + 128) / 257); }

/* Both accept an empty span. EXIF data that cannot be read gives no orientation. */
rutile_status tags_set_icc_profile(image_tags *tags, byte_span profile, rutile_error *error);
rutile_status tags_parse_exif(image_tags *tags, byte_span exif, rutile_error *error);

/* Many programs write a fourth channel of zeros where there is no alpha. Such an image is made opaque. */
void fill_unused_alpha(const texture_pixels *pixels);

/* Turns premultiplied alpha into straight alpha. */
void unpremultiply_alpha(const texture_pixels *pixels);

#endif
