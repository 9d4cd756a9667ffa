/* Writing a picture: the choice of format. */
#include "formats/formats.h"

#include "base/error.h"
#include "formats/image/codecs.h"

#include <stdio.h>
#include <stdlib.h>

typedef struct picture_format {
    const char *ending;
    output_encoding encoding;
    picture_encoder *encode;
} picture_format;

static const picture_format picture_formats[] = {
    {".png", OUTPUT_DEEP_SRGB, encode_png},     {".jpg", OUTPUT_OPAQUE_SRGB, encode_jpeg},
    {".jpeg", OUTPUT_OPAQUE_SRGB, encode_jpeg}, {".webp", OUTPUT_SRGB, encode_webp},
    {".exr", OUTPUT_LINEAR, encode_exr},        {".pfm", OUTPUT_LINEAR, encode_pfm},
    {".hdr", OUTPUT_LINEAR, encode_hdr},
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

rutile_status formats_encode_picture(const char *path, const output_pixels *pixels, void **bytes, size_t *size,
                                     rutile_error *error) {
    const picture_format *format;
    TRY(find_format(path, &format, error));
    byte_array file = {0};
    rutile_status status = error_in_file(error, format->encode(pixels, &file, error), "%s", path);
    if (status != RUTILE_OK) free(file.items);
    *bytes = status == RUTILE_OK ? file.items : NULL;
    *size = file.count;
    return status;
}
