/* Reads a sky image, choosing the decoder by the file's extension. */
#include "formats/formats.h"

#include "base/error.h"
#include "formats/image/codecs.h"

#include <stdlib.h>

static sky_decoder *decoder_for(const char *path) {
    if (path_has_ending(path, ".hdr")) return decode_hdr;
    if (path_has_ending(path, ".exr")) return decode_exr;
    return NULL;
}

rutile_status formats_read_sky(const char *path, float_image *image, rutile_error *error) {
    *image = (float_image){0};
    sky_decoder *decode = decoder_for(path);
    if (!decode) return FAIL(error, RUTILE_BAD_FILE, "%s: a sky's file must end in .hdr or .exr", path);
    byte_span file;
    TRY(file_read(path, &file, error));
    rutile_status status = decode(file, path, image, error);
    file_free(&file);
    if (status != RUTILE_OK) {
        free(image->rgb);
        *image = (float_image){0};
    }
    return error_in_file(error, status, "%s", path);
}
