/* Encodes PNG. Bands of rows are filtered and deflated on several threads, and together form one zlib stream. libpng
 * writes the chunks, and reports a failure by longjmp. */
#include "formats/image/codecs.h"

#include "base/error.h"
#include "base/parallel.h"
#include "formats/image/color_profile.h"
#include "formats/image/software_tag.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum { BAND_BYTES = 1 << 17, ZLIB_HEAD_SIZE = 2, ZLIB_TAIL_SIZE = 4 };

/* The content of one IDAT chunk. */
typedef struct png_band {
    uint8_t *bytes; /* NULL if memory ran out */
    size_t size, filtered_size;
    uLong checksum; /* Adler-32 of the filtered rows */
} png_band;

typedef struct png_image_data {
    const output_pixels *pixels;
    size_t channels, pixel_size, row_size; /* in the file */
    size_t band_rows, band_count;
    png_band *bands;
} png_image_data;

/* Stores a row as the file has it, with the high byte of a 16-bit sample first. */
static void pack_row(const png_image_data *data, size_t y, uint8_t *row) {
    const output_pixels *pixels = data->pixels;
    for (size_t i = y * pixels->width; i < (y + 1) * pixels->width; i++) {
        for (size_t c = 0; c < data->channels; c++) {
            if (pixels->srgb16) *row++ = (uint8_t)(pixels->srgb16[4 * i + c] >> 8);
            *row++ = pixels->srgb16 ? (uint8_t)pixels->srgb16[4 * i + c] : pixels->srgb[4 * i + c];
        }
    }
}

static int paeth_predictor(int left, int above, int corner) {
    int from_left = abs(above - corner), from_above = abs(left - corner), from_corner = abs(left + above - 2 * corner);
    int nearer = from_above <= from_corner ? above : corner;
    return from_left <= MIN(from_above, from_corner) ? left : nearer;
}

/* `scratch` is zeroed, and holds two rows with room for a pixel before each. */
static void filter_rows(const png_image_data *data, size_t first, size_t count, uint8_t *scratch, uint8_t *filtered) {
    size_t size = data->row_size, step = data->pixel_size;
    uint8_t *rows[2] = {scratch, scratch + step + size};
    if (first > 0) pack_row(data, first - 1, rows[1] + step);
    for (size_t y = 0; y < count; y++, filtered += size) {
        uint8_t *row = rows[y % 2], *above = rows[1 - y % 2];
        pack_row(data, first + y, row + step);
        *filtered++ = PNG_FILTER_VALUE_PAETH;
        for (size_t i = 0; i < size; i++)
            filtered[i] = (uint8_t)(row[i + step] - paeth_predictor(row[i], above[i + step], above[i]));
    }
}

/* A render has few repeated strings, so zlib looks only for runs. Each band but the last ends with a sync flush, which
 * leaves the stream open on a byte boundary. The first band has the stream's header, and the last has room for its
 * checksum. */
static void deflate_band(uint8_t *filtered, bool is_first, bool is_last, png_band *band) {
    enum { RAW_WINDOW_BITS = -15, MEMORY_LEVEL = 8, FLUSH_SIZE = 16 };
    z_stream stream = {.next_in = filtered, .avail_in = (uInt)band->filtered_size};
    if (deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, RAW_WINDOW_BITS, MEMORY_LEVEL, Z_RLE) != Z_OK) return;
    stream.avail_out = (uInt)deflateBound(&stream, stream.avail_in) + FLUSH_SIZE;
    band->bytes = malloc(ZLIB_HEAD_SIZE + stream.avail_out + ZLIB_TAIL_SIZE);
    if (band->bytes) {
        memcpy(band->bytes, (uint8_t[]){0x78, 0x01}, ZLIB_HEAD_SIZE);
        stream.next_out = band->bytes + (is_first ? ZLIB_HEAD_SIZE : 0);
        deflate(&stream, is_last ? Z_FINISH : Z_SYNC_FLUSH);
        band->size = (size_t)(stream.next_out - band->bytes);
    }
    deflateEnd(&stream);
}

static void compress_band(void *context, size_t first, size_t count) {
    const png_image_data *data = context;
    png_band *band = &data->bands[first / data->band_rows];
    band->filtered_size = count * (1 + data->row_size);
    uint8_t *filtered = array_zeroed(band->filtered_size + 2 * (data->pixel_size + data->row_size), 1);
    if (!filtered) return;
    filter_rows(data, first, count, filtered + band->filtered_size, filtered);
    band->checksum = adler32_z(1, filtered, band->filtered_size);
    deflate_band(filtered, first == 0, first + count == data->pixels->height, band);
    free(filtered);
}

static rutile_status compress_bands(png_image_data *data, rutile_error *error) {
    parallel_ranges(data->pixels->threads, data->pixels->height, data->band_rows, compress_band, data);
    uLong checksum = 1;
    for (const png_band *band = data->bands; band < data->bands + data->band_count; band++) {
        if (!band->bytes) return FAIL_MEMORY(error);
        checksum = adler32_combine(checksum, band->checksum, (z_off_t)band->filtered_size);
    }
    png_band *last = &data->bands[data->band_count - 1];
    png_save_uint_32(last->bytes + last->size, (png_uint_32)checksum);
    last->size += ZLIB_TAIL_SIZE;
    return RUTILE_OK;
}

/* The size has been checked and the output goes to memory, so an error or a warning can only be of a lack of memory. */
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

/* PNG forbids an sRGB chunk beside a profile. The gamma and the primaries serve readers that ignore profiles. */
static void set_color_space(png_structp png, png_infop info) {
    icc_profile profile;
    if (!srgb_profile_create(&profile)) png_error(png, "out of memory");
    png_set_iCCP(png, info, "sRGB", PNG_COMPRESSION_TYPE_BASE, profile.bytes, profile.size);
    chromaticities c = REC709_CHROMATICITIES;
    png_set_gAMA(png, info, 1 / 2.2);
    png_set_cHRM(png, info, c.white[0], c.white[1], c.red[0], c.red[1], c.green[0], c.green[1], c.blue[0], c.blue[1]);
}

static rutile_status write_chunks(png_structp png, png_infop info, const png_image_data *data) {
    if (setjmp(png_jmpbuf(png))) return RUTILE_OUT_OF_MEMORY;
    const output_pixels *pixels = data->pixels;
    png_set_IHDR(png, info, pixels->width, pixels->height, pixels->srgb16 ? 16 : 8,
                 data->channels == 3 ? PNG_COLOR_TYPE_RGB : PNG_COLOR_TYPE_RGBA, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (!pixels->is_data) set_color_space(png, info);
    png_set_text(png, info, &(png_text){PNG_TEXT_COMPRESSION_NONE, .key = "Software", .text = SOFTWARE_NAME}, 1);
    png_write_info(png, info);
    for (const png_band *band = data->bands; band < data->bands + data->band_count; band++)
        png_write_chunk(png, (png_const_bytep) "IDAT", band->bytes, band->size);
    png_write_chunk(png, (png_const_bytep) "IEND", NULL, 0);
    return RUTILE_OK;
}

static rutile_status write_file(const png_image_data *data, byte_array *file, rutile_error *error) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, error, fail_writing, fail_writing);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, file, append_bytes, flush_nothing);
    rutile_status status = info ? write_chunks(png, info, data) : FAIL_MEMORY(error);
    png_destroy_write_struct(&png, &info);
    return status;
}

rutile_status encode_png(const output_pixels *pixels, byte_array *file, rutile_error *error) {
    png_image_data data = {pixels, .channels = output_is_opaque(pixels) ? 3 : 4};
    data.pixel_size = data.channels * (pixels->srgb16 ? 2 : 1);
    data.row_size = data.pixel_size * pixels->width;
    data.band_rows = BAND_BYTES / data.row_size + 1;
    data.band_count = (pixels->height + data.band_rows - 1) / data.band_rows;
    data.bands = array_zeroed(data.band_count, sizeof *data.bands);
    if (!data.bands) return FAIL_MEMORY(error);
    rutile_status status = compress_bands(&data, error);
    if (status == RUTILE_OK) status = write_file(&data, file, error);
    for (size_t i = 0; i < data.band_count; i++) free(data.bands[i].bytes);
    free(data.bands);
    return status;
}
