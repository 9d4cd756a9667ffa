/* JPEG out, through libjpeg-turbo, whose error handler must not return. */
#include "formats/image/codecs.h"

#include "base/error.h"
#include "formats/image/mark.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

enum { QUALITY = 95 };

static const char exif[] = "Exif\0\0" EXIF_MARK;

typedef struct jpeg_writer {
    struct jpeg_compress_struct library;
    struct jpeg_error_mgr handler;
    jmp_buf escape;
    rutile_error *error;
} jpeg_writer;

static void fail(j_common_ptr library) {
    jpeg_writer *writer = library->client_data;
    char cause[JMSG_LENGTH_MAX];
    writer->handler.format_message(library, cause);
    error_set(writer->error, RUTILE_WRITE_FAILED, "cannot be encoded as JPEG: %s", cause);
    longjmp(writer->escape, 1);
}

static rutile_status write_image(jpeg_writer *writer, const output_pixels *pixels, FILE *stream) {
    if (setjmp(writer->escape)) return RUTILE_WRITE_FAILED;
    j_compress_ptr library = &writer->library;
    jpeg_create_compress(library);
    jpeg_stdio_dest(library, stream);
    library->image_width = pixels->width;
    library->image_height = pixels->height;
    library->input_components = 4;
    library->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(library);
    jpeg_set_quality(library, QUALITY, TRUE);
    library->comp_info[0].h_samp_factor = library->comp_info[0].v_samp_factor = 1; /* colour at full resolution */
    jpeg_start_compress(library, TRUE);
    jpeg_write_marker(library, JPEG_APP0 + 1, (const JOCTET *)exif, sizeof exif - 1);
    for (size_t y = 0; y < pixels->height; y++)
        jpeg_write_scanlines(library, &(JSAMPROW){(JSAMPROW)pixels->srgb + 4 * y * pixels->width}, 1);
    jpeg_finish_compress(library);
    return RUTILE_OK;
}

rutile_status encode_jpeg(const output_pixels *pixels, byte_array *file, rutile_error *error) {
    FILE *stream = open_memstream((char **)&file->items, &file->count);
    if (!stream) return FAIL_MEMORY(error);
    jpeg_writer writer = {.library.client_data = &writer, .error = error};
    writer.library.err = jpeg_std_error(&writer.handler);
    writer.handler.error_exit = fail;
    rutile_status status = write_image(&writer, pixels, stream);
    jpeg_destroy_compress(&writer.library);
    return fclose(stream) == 0 || status != RUTILE_OK ? status : FAIL_MEMORY(error);
}
