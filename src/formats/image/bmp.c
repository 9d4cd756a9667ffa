/* Decodes Windows and OS/2 BMP, with palettes, bit fields and run-length encoding. stb_image is not used, because it
 * refuses run-length encoding and a gap before the pixels, and accepts truncated files. */
#include "formats/image/decoding.h"

#include "base/error.h"

#include <stdlib.h>

#define BAD_BMP(error, ...) FAIL(error, RUTILE_BAD_FILE, "bad BMP: " __VA_ARGS__)

enum { FILE_HEADER_SIZE = 14 };
/* Sizes of the DIB header's versions, in bytes. */
enum { CORE_SIZE = 12, INFO_SIZE = 40, V3_SIZE = 56, V5_SIZE = 124 };
enum { BI_RGB, BI_RLE8, BI_RLE4, BI_BITFIELDS, BI_ALPHABITFIELDS = 6 }; /* values of biCompression */

typedef struct bmp_image {
    uint32_t width, height, bits, compression;
    bool is_top_down;
    uint32_t masks[4]; /* of red, green, blue and alpha */
    uint8_t palette[256][4];
    byte_span rows, profile;
} bmp_image;

static bool is_rle(const bmp_image *image) { return image->compression == BI_RLE8 || image->compression == BI_RLE4; }
static size_t stride_of(const bmp_image *image) { return ((size_t)image->width * image->bits + 31) / 32 * 4; }

static bool has_valid_depth(const bmp_image *image) {
    uint32_t bits = image->bits;
    if (is_rle(image)) return bits == (image->compression == BI_RLE8 ? 8 : 4);
    if (image->compression == BI_BITFIELDS || image->compression == BI_ALPHABITFIELDS) return bits == 16 || bits == 32;
    return image->compression == BI_RGB && (bits == 24 || (bits <= 32 && __builtin_popcount(bits) == 1));
}

/* `header` is the DIB header, zero-padded from `size` to V5_SIZE bytes. `rest` is the data after it. */
static rutile_status read_masks(bmp_image *image, const uint8_t *header, size_t size, byte_span rest,
                                rutile_error *error) {
    static const uint32_t of_16_bits[4] = {0x7c00, 0x3e0, 0x1f, 0}, of_bytes[4] = {0xff0000, 0xff00, 0xff, 0xff000000};
    memcpy(image->masks, image->bits == 16 ? of_16_bits : of_bytes, sizeof image->masks);
    if (image->compression != BI_BITFIELDS && image->compression != BI_ALPHABITFIELDS) return RUTILE_OK;
    size_t count = size >= V3_SIZE || image->compression == BI_ALPHABITFIELDS ? 4 : 3;
    const uint8_t *masks = size > INFO_SIZE ? header + INFO_SIZE : span_take(&rest, 4 * count);
    if (!masks) return BAD_BMP(error, CUT_OFF);
    for (size_t c = 0; c < 4; c++) image->masks[c] = c < count ? little_endian(masks + 4 * c, 4) : 0;
    return RUTILE_OK;
}

/* An entry that the file lacks is black. */
static void read_palette(bmp_image *image, byte_span entries, size_t entry_size) {
    for (size_t i = 0; i < COUNT_OF(image->palette); i++) {
        const uint8_t *bgr = span_take(&entries, entry_size);
        for (int c = 0; bgr && c < 3; c++) image->palette[i][c] = bgr[2 - c];
        image->palette[i][3] = 255;
    }
}

static byte_span embedded_profile(byte_span file, const uint8_t *header) {
    size_t start = FILE_HEADER_SIZE + (size_t)little_endian(header + 112, 4), size = little_endian(header + 116, 4);
    bool is_there = memcmp(header + 56, "DEBM", 4) == 0 && start + size <= file.size;
    return is_there ? (byte_span){file.bytes + start, size} : (byte_span){0};
}

static rutile_status read_header(byte_span file, bmp_image *image, rutile_error *error) {
    if (file.size < FILE_HEADER_SIZE + CORE_SIZE) return BAD_BMP(error, CUT_OFF);
    size_t start = little_endian(file.bytes + 10, 4), size = little_endian(file.bytes + FILE_HEADER_SIZE, 4);
    if (start > file.size) return BAD_BMP(error, CUT_OFF);
    if (size < CORE_SIZE || FILE_HEADER_SIZE + size > start) return BAD_BMP(error, "the header has the wrong size");
    uint8_t header[V5_SIZE] = {0};
    memcpy(header, file.bytes + FILE_HEADER_SIZE, MIN(size, V5_SIZE));

    size_t side_size = size == CORE_SIZE ? 2 : 4;
    int64_t height = (int32_t)little_endian(header + 4 + side_size, side_size);
    *image = (bmp_image){
        .width = little_endian(header + 4, side_size),
        .height = (uint32_t)llabs(height),
        .is_top_down = height < 0,
        .bits = little_endian(header + 6 + 2 * side_size, 2),
        .compression = little_endian(header + 16, 4),
        .profile = embedded_profile(file, header),
    };
    if (!has_valid_depth(image))
        return FAIL(error, RUTILE_BAD_FILE, "a BMP of %u bits with compression %u is not supported", image->bits,
                    image->compression);
    size_t entry_size = size == CORE_SIZE ? 3 : 4, entries = little_endian(header + 32, 4);
    if (image->bits <= 8 && start == FILE_HEADER_SIZE + size) /* some programs omit the palette from bfOffBits */
        start += entry_size * (entries > 0 ? entries : 1u << image->bits);
    if (start > file.size) return BAD_BMP(error, CUT_OFF);
    image->rows = (byte_span){file.bytes + start, file.size - start};
    if (!is_rle(image) && image->height > 0 && image->rows.size / image->height < stride_of(image))
        return BAD_BMP(error, CUT_OFF);
    byte_span between = {file.bytes + FILE_HEADER_SIZE + size, start - FILE_HEADER_SIZE - size};
    read_palette(image, between, entry_size);
    return read_masks(image, header, size, between, error);
}

static uint8_t *row_of(const bmp_image *image, uint8_t *rgba, size_t y) {
    return rgba + 4 * (image->is_top_down ? y : image->height - 1 - y) * image->width;
}

/* Looks up pixel `place` in the palette. Indices are packed into bytes, most significant bits first. */
static const uint8_t *indexed_color(const bmp_image *image, const uint8_t *indices, size_t place) {
    size_t bit = place * image->bits;
    return image->palette[indices[bit / 8] >> (8 - image->bits - bit % 8) & ((1u << image->bits) - 1)];
}

static uint8_t masked(uint32_t pixel, uint32_t mask) {
    return mask == 0 ? 0 : (uint8_t)((255 * (uint64_t)(pixel & mask) + mask / 2) / mask);
}

static void read_uncompressed_rows(const bmp_image *image, uint8_t *rgba) {
    for (size_t y = 0; y < image->height; y++) {
        const uint8_t *stored = image->rows.bytes + y * stride_of(image);
        uint8_t *row = row_of(image, rgba, y);
        for (size_t x = 0; x < image->width; x++, row += 4) {
            if (image->bits <= 8) {
                memcpy(row, indexed_color(image, stored, x), 4);
                continue;
            }
            uint32_t pixel = little_endian(stored + x * image->bits / 8, image->bits / 8);
            for (int c = 0; c < 4; c++) row[c] = masked(pixel, image->masks[c]);
        }
    }
}

/* Decodes RLE4 or RLE8. Each pair of bytes is a count and a value, or 0 and an escape code. Skipped pixels are
 * transparent. */
static rutile_status read_rle_rows(const bmp_image *image, uint8_t *rgba, rutile_error *error) {
    enum { END_OF_ROW, END_OF_IMAGE, MOVE };
    memset(rgba, 0, 4 * (size_t)image->width * image->height);
    byte_span rest = image->rows;
    for (size_t x = 0, y = 0; y < image->height;) {
        const uint8_t *pair = span_take(&rest, 2);
        if (!pair) return BAD_BMP(error, CUT_OFF);
        bool repeats = pair[0] > 0;
        if (!repeats && pair[1] == END_OF_IMAGE) break;
        if (!repeats && pair[1] == END_OF_ROW) {
            x = 0;
            y++;
            continue;
        }
        bool moves = !repeats && pair[1] == MOVE;
        size_t count = pair[repeats ? 0 : 1];
        const uint8_t *data = repeats ? pair + 1 : span_take(&rest, (count * image->bits + 15) / 16 * 2);
        if (!data) return BAD_BMP(error, CUT_OFF);
        if (moves) {
            x += data[0];
            y += data[1];
            continue;
        }
        for (size_t i = 0; i < count && x < image->width; i++, x++)
            memcpy(row_of(image, rgba, y) + 4 * x, indexed_color(image, data, repeats ? i % (8 / image->bits) : i), 4);
    }
    return RUTILE_OK;
}

rutile_status decode_bmp(byte_span data, texture_pixels *pixels, rutile_error *error) {
    bmp_image image;
    TRY(read_header(data, &image, error));
    if (!pixels->rgba) {
        pixels->width = image.width;
        pixels->height = image.height;
        return pixels->tags ? tags_set_icc_profile(pixels->tags, image.profile, error) : RUTILE_OK;
    }
    if (image.width != pixels->width || image.height != pixels->height)
        return FAIL(error, RUTILE_BAD_FILE, FILE_CHANGED);
    if (is_rle(&image))
        TRY(read_rle_rows(&image, pixels->rgba, error));
    else
        read_uncompressed_rows(&image, pixels->rgba);
    fill_unused_alpha(pixels);
    return RUTILE_OK;
}
