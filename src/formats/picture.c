/* Chooses a picture's format by its extension, encodes it, and recognises pictures that Rutile wrote. */
#include "formats/formats.h"

#include "base/error.h"
#include "formats/image/codecs.h"
#include "formats/image/software_tag.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <webp/encode.h>

typedef struct picture_format {
    const char *ending;
    output_encoding encoding;
    picture_encoder *encode;
    uint32_t longest_side;
    byte_span signature, software_tag; /* PFM has no metadata, so its tag is empty */
    size_t signature_offset;
    byte_span other_signature;             /* of the other byte order */
    rutile_status (*load)(rutile_error *); /* loads the encoder's library; NULL if that is linked */
} picture_format;

#define BYTES(text) \
    { (const uint8_t *)(text), sizeof(text) - 1 }

#define TIFF_FORMAT                                                                                                 \
    OUTPUT_DEEP_SRGB, encode_tiff, RUTILE_MAX_SIDE, .signature = BYTES("II*\0"), .other_signature = BYTES("MM\0*"), \
                                                    .software_tag = BYTES(TIFF_SOFTWARE_TAG)

static const picture_format picture_formats[] = {
    {".png", OUTPUT_SRGB16, encode_png, RUTILE_MAX_SIDE, .signature = BYTES("\x89PNG"),
     .software_tag = BYTES(PNG_SOFTWARE_TAG)},
    {".jpg", OUTPUT_OPAQUE_SRGB, encode_jpeg, RUTILE_MAX_SIDE, .signature = BYTES("\xff\xd8\xff"),
     .software_tag = BYTES(EXIF_SOFTWARE_TAG)},
    {".jpeg", OUTPUT_OPAQUE_SRGB, encode_jpeg, RUTILE_MAX_SIDE, .signature = BYTES("\xff\xd8\xff"),
     .software_tag = BYTES(EXIF_SOFTWARE_TAG)},
    {".webp", OUTPUT_SRGB, encode_webp, WEBP_MAX_DIMENSION, .signature = BYTES("WEBP"),
     .software_tag = BYTES(EXIF_SOFTWARE_TAG), .signature_offset = 8},
    {".avif", OUTPUT_SRGB, encode_avif, RUTILE_MAX_SIDE, .signature = BYTES("ftypavi"),
     .software_tag = BYTES(EXIF_SOFTWARE_TAG), .signature_offset = 4, .load = load_avif_encoder},
    {".tif", TIFF_FORMAT},
    {".tiff", TIFF_FORMAT},
    {".exr", OUTPUT_LINEAR, encode_exr, RUTILE_MAX_SIDE, .signature = BYTES("\x76\x2f\x31\x01"),
     .software_tag = BYTES(EXR_SOFTWARE_TAG)},
    {".pfm", OUTPUT_LINEAR, encode_pfm, RUTILE_MAX_SIDE, .signature = BYTES("PF\n")},
    {".hdr", OUTPUT_LINEAR, encode_hdr, RUTILE_MAX_SIDE, .signature = BYTES("#?R"),
     .software_tag = BYTES(HDR_SOFTWARE_TAG)},
};

static rutile_status find_format(const char *path, const picture_format **format, rutile_error *error) {
    char known[8 * COUNT_OF(picture_formats)];
    for (size_t i = 0, length = 0; i < COUNT_OF(picture_formats); i++) {
        *format = &picture_formats[i];
        if (path_has_ending(path, (*format)->ending)) return RUTILE_OK;
        length += (size_t)snprintf(known + length, sizeof known - length, "%s%s", i ? ", " : "", (*format)->ending);
    }
    return FAIL(error, RUTILE_BAD_ARGUMENT, "%s: a picture's file must end in one of %s", path, known);
}

rutile_status formats_output_encoding(const char *path, output_encoding *encoding, rutile_error *error) {
    const picture_format *format;
    TRY(find_format(path, &format, error));
    *encoding = format->encoding;
    return RUTILE_OK;
}

static bool contains(byte_span part, byte_span software_tag) {
    return software_tag.size > 0 && memmem(part.bytes, part.size, software_tag.bytes, software_tag.size);
}

static bool holds_at(byte_span part, size_t offset, byte_span wanted) {
    return wanted.size > 0 && part.size >= offset + wanted.size &&
           memcmp(part.bytes + offset, wanted.bytes, wanted.size) == 0;
}

rutile_picture_origin formats_picture_origin(const char *path, byte_span head, byte_span tail) {
    const picture_format *format;
    if (find_format(path, &format, NULL) != RUTILE_OK ||
        !(holds_at(head, format->signature_offset, format->signature) ||
          holds_at(head, format->signature_offset, format->other_signature)))
        return RUTILE_PICTURE_NOT_OF_FORMAT;
    return contains(head, format->software_tag) || contains(tail, format->software_tag) ? RUTILE_PICTURE_OWN
                                                                                        : RUTILE_PICTURE_FOREIGN;
}

rutile_status formats_load_encoder(const char *path, rutile_error *error) {
    const picture_format *format;
    TRY(find_format(path, &format, error));
    return format->load ? error_at(error, format->load(error), "%s", path) : RUTILE_OK;
}

rutile_status formats_check_picture_size(const char *path, uint32_t width, uint32_t height, rutile_error *error) {
    const picture_format *format;
    TRY(find_format(path, &format, error));
    if (MAX(width, height) <= format->longest_side) return RUTILE_OK;
    return FAIL(error, RUTILE_WRITE_FAILED, "%s: a %s has at most %u pixels on a side", path, format->ending,
                format->longest_side);
}

rutile_status formats_encode_picture(const char *path, const output_pixels *pixels, void **bytes, size_t *size,
                                     rutile_error *error) {
    const picture_format *format;
    TRY(find_format(path, &format, error));
    TRY(formats_check_picture_size(path, pixels->width, pixels->height, error));
    TRY(formats_load_encoder(path, error));
    byte_array file = {0};
    rutile_status status = error_in_file(error, format->encode(pixels, &file, error), "%s", path);
    if (status != RUTILE_OK) free(file.items);
    *bytes = status == RUTILE_OK ? file.items : NULL;
    *size = file.count;
    return status;
}
