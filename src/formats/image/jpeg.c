/* Decodes JPEG with libjpeg-turbo. Its error handler must not return, so it calls longjmp. */
#include "formats/image/codecs.h"

#include "base/error.h"
#include "formats/image/decoding.h"

#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

enum { EXIF_MARKER = JPEG_APP0 + 1, PROFILE_MARKER = JPEG_APP0 + 2 };

typedef struct jpeg_reader {
    struct jpeg_decompress_struct cinfo;
    struct jpeg_error_mgr handler;
    jmp_buf on_error;
    bool in_pixels; /* past the header */
    bool is_at_end; /* the decoder ran out of input */
    rutile_error *error;
} jpeg_reader;

static void fail(j_common_ptr cinfo) {
    jpeg_reader *reader = cinfo->client_data;
    char cause[JMSG_LENGTH_MAX];
    reader->handler.format_message(cinfo, cause);
    error_set(reader->error, RUTILE_BAD_FILE, "bad JPEG: %s", reader->is_at_end ? CUT_OFF : cause);
    longjmp(reader->on_error, 1);
}

/* libjpeg only warns about lost pixels and fills them with grey, so make those warnings errors. Unusual headers and
 * extraneous bytes are harmless. So is a missing EOI marker in a single-scan image, where lost pixels raise a separate
 * warning. */
static void fail_on_damage(j_common_ptr cinfo, int level) {
    jpeg_reader *reader = cinfo->client_data;
    int code = reader->handler.msg_code;
    bool warning = level < 0, is_harmless = code == JWRN_NOT_SEQUENTIAL || code == JWRN_EXTRANEOUS_DATA;
    if (code == JWRN_JPEG_EOF) {
        reader->is_at_end = true;
        if (!reader->in_pixels || jpeg_has_multiple_scans(&reader->cinfo)) fail(cinfo);
    } else if (warning && reader->in_pixels && !is_harmless) {
        fail(cinfo);
    }
}

static void read_rows(j_decompress_ptr cinfo, const texture_pixels *pixels) {
    bool is_cmyk = cinfo->out_color_space == JCS_CMYK;
    if (!is_cmyk) cinfo->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(cinfo);
    for (size_t y = 0; y < pixels->height; y++) {
        JSAMPROW row = pixels->rgba + 4 * y * pixels->width;
        jpeg_read_scanlines(cinfo, &row, 1);
        if (is_cmyk && cinfo->saw_Adobe_marker) /* Adobe files store inverted CMYK */
            for (size_t i = 0; i < 4 * (size_t)pixels->width; i++) row[i] ^= 255;
    }
    jpeg_finish_decompress(cinfo);
}

static rutile_status read_tags(jpeg_reader *reader, image_tags *tags) {
    unsigned size;
    if (jpeg_read_icc_profile(&reader->cinfo, &tags->profile.items, &size)) tags->profile.count = size;
    tags->is_grey = reader->cinfo.jpeg_color_space == JCS_GRAYSCALE;
    for (jpeg_saved_marker_ptr marker = reader->cinfo.marker_list; marker; marker = marker->next) {
        byte_span content = {marker->data, marker->data_length};
        if (marker->marker == EXIF_MARKER && span_starts_with(content, "Exif"))
            return tags_parse_exif(tags, content, reader->error);
    }
    return RUTILE_OK;
}

static rutile_status read_image(jpeg_reader *reader, byte_span data, texture_pixels *pixels) {
    if (setjmp(reader->on_error)) return RUTILE_BAD_FILE;
    j_decompress_ptr cinfo = &reader->cinfo;
    jpeg_create_decompress(cinfo);
    jpeg_mem_src(cinfo, data.bytes, data.size);
    if (!pixels->rgba && pixels->tags) {
        jpeg_save_markers(cinfo, EXIF_MARKER, UINT16_MAX);
        jpeg_save_markers(cinfo, PROFILE_MARKER, UINT16_MAX);
    }
    jpeg_read_header(cinfo, TRUE);
    if (!pixels->rgba) {
        pixels->width = cinfo->image_width;
        pixels->height = cinfo->image_height;
        pixels->is_cmyk = cinfo->out_color_space == JCS_CMYK;
        return pixels->tags ? read_tags(reader, pixels->tags) : RUTILE_OK;
    }
    if (cinfo->image_width != pixels->width || cinfo->image_height != pixels->height)
        return FAIL(reader->error, RUTILE_BAD_FILE, FILE_CHANGED);
    reader->in_pixels = true;
    read_rows(cinfo, pixels);
    return RUTILE_OK;
}

rutile_status decode_jpeg(byte_span data, texture_pixels *pixels, rutile_error *error) {
    jpeg_reader reader = {.cinfo.client_data = &reader, .error = error};
    reader.cinfo.err = jpeg_std_error(&reader.handler);
    reader.handler.error_exit = fail;
    reader.handler.emit_message = fail_on_damage;
    rutile_status status = read_image(&reader, data, pixels);
    jpeg_destroy_decompress(&reader.cinfo);
    return status;
}
