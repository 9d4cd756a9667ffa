/* PNG in and out, through libpng, which reports a failure by longjmp. */
#include "formats/image/codecs.h"

#include "base/error.h"

#include <png.h>
#include <string.h>
#include <zlib.h>

static void fail_reading(png_structp png, const char *cause) {
    error_set(png_get_error_ptr(png), RUTILE_BAD_FILE, "bad PNG: %s", cause);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, const char *warning) {
    (void)png;
    (void)warning;
}

static void take_bytes(png_structp png, png_bytep bytes, size_t count) {
    byte_span *rest = png_get_io_ptr(png);
    if (count > rest->size) png_error(png, "the image is cut off");
    memcpy(bytes, rest->bytes, count);
    *rest = (byte_span){rest->bytes + count, rest->size - count};
}

static void read_header(png_structp png, png_infop info) {
    /* Only the chunks that hold pixels count: glTF says to ignore gamma and profiles. The others are skipped and never
     * stored, so they may have any size. The image's own size has Rutile's limit, with its better message. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1);
    png_set_chunk_malloc_max(png, 0);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_crc_action(png, PNG_CRC_ERROR_QUIT, PNG_CRC_ERROR_QUIT);
    png_read_info(png, info);
}

static void read_rows(png_structp png, png_infop info, const texture_pixels *pixels) {
    if (png_get_image_width(png, info) != pixels->width || png_get_image_height(png, info) != pixels->height)
        png_error(png, "the file changed while it was read");
    png_set_expand(png);
    png_set_scale_16(png);
    png_set_gray_to_rgb(png);
    png_set_add_alpha(png, 0xffff, PNG_FILLER_AFTER);
    int passes = png_set_interlace_handling(png);
    png_read_update_info(png, info);
    for (int pass = 0; pass < passes; pass++)
        for (size_t y = 0; y < pixels->height; y++) png_read_row(png, pixels->rgba + 4 * y * pixels->width, NULL);
    png_read_end(png, NULL);
}

static rutile_status read_image(png_structp png, png_infop info, texture_pixels *pixels) {
    if (setjmp(png_jmpbuf(png))) return RUTILE_BAD_FILE;
    read_header(png, info);
    if (pixels->rgba) read_rows(png, info, pixels);
    pixels->width = png_get_image_width(png, info);
    pixels->height = png_get_image_height(png, info);
    return RUTILE_OK;
}

rutile_status decode_png(byte_span data, texture_pixels *pixels, rutile_error *error) {
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, error, fail_reading, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_read_fn(png, &data, take_bytes);
    rutile_status status = info ? read_image(png, info, pixels) : FAIL_MEMORY(error);
    png_destroy_read_struct(&png, &info, NULL);
    return status;
}

/* The sizes have been checked, and the bytes go to memory, so only that can fail. */
static void fail_writing(png_structp png, const char *cause) {
    error_set(png_get_error_ptr(png), RUTILE_OUT_OF_MEMORY, "cannot be encoded as PNG: %s", cause);
    png_longjmp(png, 1);
}

static void append_bytes(png_structp png, png_bytep bytes, size_t count) {
    byte_array *file = png_get_io_ptr(png);
    if (!ARRAY_RESERVE(*file, count)) png_error(png, "out of memory");
    memcpy(file->items + file->count, bytes, count);
    file->count += count;
}

static void flush_nothing(png_structp png) { (void)png; }

static bool is_opaque(const output_pixels *pixels) {
    for (size_t i = 0; i < (size_t)pixels->width * pixels->height; i++)
        if (pixels->deep_srgb ? pixels->deep_srgb[4 * i + 3] != UINT16_MAX : pixels->srgb[4 * i + 3] != UINT8_MAX)
            return false;
    return true;
}

static rutile_status write_image(png_structp png, png_infop info, const output_pixels *pixels) {
    if (setjmp(png_jmpbuf(png))) return RUTILE_OUT_OF_MEMORY;
    bool opaque = is_opaque(pixels);
    png_set_IHDR(png, info, pixels->width, pixels->height, pixels->deep_srgb ? 16 : 8,
                 opaque ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT,
                 PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB_gAMA_and_cHRM(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    /* A render has few repeated strings, so zlib's search for them costs most of the time and gains little. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_PAETH);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    if (opaque) png_set_filler(png, 0, PNG_FILLER_AFTER); /* in a writer, this drops the fourth byte */
    png_set_swap(png);
    for (size_t row = 0; row < 4 * (size_t)pixels->width * pixels->height; row += 4 * (size_t)pixels->width)
        png_write_row(png, pixels->deep_srgb ? (const uint8_t *)(pixels->deep_srgb + row) : pixels->srgb + row);
    png_write_end(png, NULL);
    return RUTILE_OK;
}

rutile_status encode_png(const output_pixels *pixels, byte_array *file, rutile_error *error) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, fail_writing, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, file, append_bytes, flush_nothing);
    rutile_status status = info ? write_image(png, info, pixels) : FAIL_MEMORY(error);
    png_destroy_write_struct(&png, &info);
    return status;
}
