/* JPEG in, through libjpeg-turbo, whose error handler must not return. */
#include "formats/image/codecs.h"

#include "base/error.h"
#include "formats/image/decoding.h"

#include <setjmp.h>
#include <stdio.h>

#include <jerror.h>
#include <jpeglib.h>

enum { EXIF_MARKER = JPEG_APP0 + 1, PROFILE_MARKER = JPEG_APP0 + 2 };

typedef struct jpeg_reader {
    struct jpeg_decompress_struct library;
    struct jpeg_error_mgr handler;
    jmp_buf escape;
    bool in_pixels; /* past the header */
    bool is_at_end; /* of the file's bytes */
    rutile_error *error;
} jpeg_reader;

static void fail(j_common_ptr library) {
    jpeg_reader *reader = library->client_data;
    char cause[JMSG_LENGTH_MAX];
    reader->handler.format_message(library, cause);
    error_set(reader->error, RUTILE_BAD_FILE, "bad JPEG: %s", reader->is_at_end ? CUT_OFF : cause);
    longjmp(reader->escape, 1);
}

/* The library only warns of lost pixels, and fills them with grey. An odd header and stray bytes cost no pixel.
 * Nor does a missing end marker after a single scan, whose lost pixels get a warning of their own. */
static void fail_on_damage(j_common_ptr library, int level) {
    jpeg_reader *reader = library->client_data;
    int code = reader->handler.msg_code;
    bool warning = level < 0, is_harmless = code == JWRN_NOT_SEQUENTIAL || code == JWRN_EXTRANEOUS_DATA;
    if (code == JWRN_JPEG_EOF) {
        reader->is_at_end = true;
        if (!reader->in_pixels || jpeg_has_multiple_scans(&reader->library)) fail(library);
    } else if (warning && reader->in_pixels && !is_harmless) {
        fail(library);
    }
}

static void read_rows(j_decompress_ptr library, const texture_pixels *pixels) {
    bool is_cmyk = library->out_color_space == JCS_CMYK;
    if (!is_cmyk) library->out_color_space = JCS_EXT_RGBA;
    jpeg_start_decompress(library);
    for (size_t y = 0; y < pixels->height; y++) {
        JSAMPROW row = pixels->rgba + 4 * y * pixels->width;
        jpeg_read_scanlines(library, &row, 1);
        if (is_cmyk && library->saw_Adobe_marker) /* such files store the light that an ink leaves */
            for (size_t i = 0; i < 4 * (size_t)pixels->width; i++) row[i] ^= 255;
    }
    jpeg_finish_decompress(library);
}

static rutile_status read_tags(jpeg_reader *reader, image_tags *tags) {
    unsigned size;
    if (jpeg_read_icc_profile(&reader->library, &tags->profile.items, &size)) tags->profile.count = size;
    tags->is_grey = reader->library.jpeg_color_space == JCS_GRAYSCALE;
    for (jpeg_saved_marker_ptr marker = reader->library.marker_list; marker; marker = marker->next) {
        byte_span content = {marker->data, marker->data_length};
        if (marker->marker == EXIF_MARKER && span_starts_with(content, "Exif"))
            return tags_take_exif(tags, content, reader->error);
    }
    return RUTILE_OK;
}

static rutile_status read_image(jpeg_reader *reader, byte_span data, texture_pixels *pixels) {
    if (setjmp(reader->escape)) return RUTILE_BAD_FILE;
    j_decompress_ptr library = &reader->library;
    jpeg_create_decompress(library);
    jpeg_mem_src(library, data.bytes, data.size);
    if (!pixels->rgba && pixels->tags) {
        jpeg_save_markers(library, EXIF_MARKER, UINT16_MAX);
        jpeg_save_markers(library, PROFILE_MARKER, UINT16_MAX);
    }
    jpeg_read_header(library, TRUE);
    if (!pixels->rgba) {
        pixels->width = library->image_width;
        pixels->height = library->image_height;
        pixels->is_cmyk = library->out_color_space == JCS_CMYK;
        return pixels->tags ? read_tags(reader, pixels->tags) : RUTILE_OK;
    }
    if (library->image_width != pixels->width || library->image_height != pixels->height)
        return FAIL(reader->error, RUTILE_BAD_FILE, FILE_CHANGED);
    reader->in_pixels = true;
    read_rows(library, pixels);
    return RUTILE_OK;
}

rutile_status decode_jpeg(byte_span data, texture_pixels *pixels, rutile_error *error) {
    jpeg_reader reader = {.library.client_data = &reader, .error = error};
    reader.library.err = jpeg_std_error(&reader.handler);
    reader.handler.error_exit = fail;
    reader.handler.emit_message = fail_on_damage;
    rutile_status status = read_image(&reader, data, pixels);
    jpeg_destroy_decompress(&reader.library);
    return status;
}
