/* Encodes JPEG with libjpeg-turbo. Its error handler must not return, so it calls longjmp. */
#include "formats/image/codecs.h"

#include "base/error.h"
#include "formats/image/color_profile.h"
#include "formats/image/software_tag.h"

#include <setjmp.h>
#include <stdio.h>

#include <jpeglib.h>

enum { DEFAULT_QUALITY = 95 };

#define EXIF_HEAD "Exif\0\0"

typedef struct jpeg_writer {
    struct jpeg_compress_struct cinfo;
    struct jpeg_error_mgr handler;
    jmp_buf on_error;
    icc_profile profile; /* empty for data */
    rutile_error *error;
} jpeg_writer;

static void fail(j_common_ptr cinfo) {
    jpeg_writer *writer = cinfo->client_data;
    char cause[JMSG_LENGTH_MAX];
    writer->handler.format_message(cinfo, cause);
    error_set(writer->error, RUTILE_WRITE_FAILED, "cannot be encoded as JPEG: %s", cause);
    longjmp(writer->on_error, 1);
}

static rutile_status write_image(jpeg_writer *writer, const output_pixels *pixels, FILE *stream) {
    if (setjmp(writer->on_error)) return RUTILE_WRITE_FAILED;
    j_compress_ptr cinfo = &writer->cinfo;
    jpeg_create_compress(cinfo);
    jpeg_stdio_dest(cinfo, stream);
    cinfo->image_width = pixels->width;
    cinfo->image_height = pixels->height;
    cinfo->input_components = 4;
    cinfo->in_color_space = JCS_EXT_RGBX;
    jpeg_set_defaults(cinfo);
    jpeg_set_quality(cinfo, (int)pixels->quality ?: DEFAULT_QUALITY, TRUE);
    cinfo->comp_info[0].h_samp_factor = cinfo->comp_info[0].v_samp_factor = 1; /* 4:4:4, no subsampling */
    jpeg_start_compress(cinfo, TRUE);
    const char *exif = pixels->is_data ? EXIF_HEAD EXIF_OF_DATA : EXIF_HEAD EXIF_OF_SRGB;
    jpeg_write_marker(cinfo, JPEG_APP0 + 1, (const JOCTET *)exif, sizeof EXIF_HEAD - 1 + EXIF_SIZE);
    if (!pixels->is_data) jpeg_write_icc_profile(cinfo, writer->profile.bytes, writer->profile.size);
    for (size_t y = 0; y < pixels->height; y++)
        jpeg_write_scanlines(cinfo, &(JSAMPROW){(JSAMPROW)pixels->srgb + 4 * y * pixels->width}, 1);
    jpeg_finish_compress(cinfo);
    return RUTILE_OK;
}

rutile_status encode_jpeg(const output_pixels *pixels, byte_array *file, rutile_error *error) {
    jpeg_writer writer = {.cinfo.client_data = &writer, .error = error};
    if (!pixels->is_data && !srgb_profile_create(&writer.profile)) return FAIL_MEMORY(error);
    FILE *stream = open_memstream((char **)&file->items, &file->count);
    if (!stream) return FAIL_MEMORY(error);
    writer.cinfo.err = jpeg_std_error(&writer.handler);
    writer.handler.error_exit = fail;
    rutile_status status = write_image(&writer, pixels, stream);
    jpeg_destroy_compress(&writer.cinfo);
    return fclose(stream) == 0 || status != RUTILE_OK ? status : FAIL_MEMORY(error);
}
