/* Decodes Truevision TGA: true-colour, grey or colour-mapped, raw or run-length encoded, with any origin. stb_image is
 * not used, because it accepts truncated files and ignores a right-hand origin. */
#include "formats/image/decoding.h"

#include "base/error.h"

enum { HEADER_SIZE = 18, LONGEST_RUN = 128 };
enum { PALETTE = 1, TRUE_COLOR = 2, GREY = 3, RUN_LENGTH_CODED = 8 }; /* image types */
enum { ALPHA_BITS = 15, FROM_RIGHT = 16, FROM_TOP = 32 };             /* bits of the image descriptor */

typedef struct tga_header {
    uint32_t id_size, has_palette, type, first_entry, entries, entry_bits, width, height, pixel_bits, descriptor;
    bool is_rle;
} tga_header;

static tga_header header_of(const uint8_t *bytes) {
    return (tga_header){
        .id_size = bytes[0],
        .has_palette = bytes[1],
        .type = bytes[2] & ~RUN_LENGTH_CODED,
        .is_rle = bytes[2] & RUN_LENGTH_CODED,
        .first_entry = little_endian(bytes + 3, 2),
        .entries = bytes[1] ? little_endian(bytes + 5, 2) : 0,
        .entry_bits = bytes[7],
        .width = little_endian(bytes + 12, 2),
        .height = little_endian(bytes + 14, 2),
        .pixel_bits = bytes[16],
        .descriptor = bytes[17],
    };
}

static bool is_color_depth(uint32_t bits) { return bits == 15 || bits == 16 || bits == 24 || bits == 32; }
static size_t bytes_of(uint32_t bits) { return (bits + 7) / 8; }

bool looks_like_tga(byte_span data) {
    if (data.size < HEADER_SIZE) return false;
    tga_header h = header_of(data.bytes);
    if (h.has_palette > 1 || h.width == 0 || h.height == 0) return false;
    if (h.type == TRUE_COLOR) return is_color_depth(h.pixel_bits);
    bool has_index_depth = h.pixel_bits == 8 || h.pixel_bits == 16;
    return has_index_depth && (h.type == GREY || (h.type == PALETTE && h.entries > 0 && is_color_depth(h.entry_bits)));
}

static void read_color(const tga_header *h, const uint8_t *stored, uint32_t bits, uint8_t rgba[4]) {
    if (bits > 16) {
        memcpy(rgba, (uint8_t[]){stored[2], stored[1], stored[0], bits == 32 ? stored[3] : 255}, 4);
        return;
    }
    uint32_t packed = little_endian(stored, 2);
    for (int c = 0; c < 3; c++) rgba[c] = (uint8_t)(((packed >> (10 - 5 * c) & 31) * 255 + 15) / 31);
    rgba[3] = bits == 16 && (h->descriptor & ALPHA_BITS) && !(packed >> 15) ? 0 : 255;
}

/* Returns false if a colour-mapped pixel's index is not in the palette. */
static bool read_pixel(const tga_header *h, const uint8_t *palette, const uint8_t *stored, uint8_t rgba[4]) {
    if (h->type == GREY) {
        memcpy(rgba, (uint8_t[]){*stored, *stored, *stored, h->pixel_bits == 16 ? stored[1] : 255}, 4);
    } else if (h->type == TRUE_COLOR) {
        read_color(h, stored, h->pixel_bits, rgba);
    } else {
        uint32_t entry = little_endian(stored, bytes_of(h->pixel_bits)) - h->first_entry;
        if (entry >= h->entries) return false;
        read_color(h, palette + entry * bytes_of(h->entry_bits), h->entry_bits, rgba);
    }
    return true;
}

/* A run may go on into the next row. */
static rutile_status read_rows(const tga_header *h, const uint8_t *palette, byte_span rest, uint8_t *rgba,
                               rutile_error *error) {
    size_t left_in_run = h->is_rle ? 0 : SIZE_MAX;
    const uint8_t *stored = NULL;
    bool repeats = false;
    for (size_t y = 0; y < h->height; y++) {
        uint8_t *row = rgba + 4 * (h->descriptor & FROM_TOP ? y : h->height - 1 - y) * h->width;
        for (size_t x = 0; x < h->width; x++, left_in_run--) {
            bool starts_run = left_in_run == 0;
            if (starts_run) {
                const uint8_t *code = span_take(&rest, 1);
                if (!code) return FAIL(error, RUTILE_BAD_FILE, "bad TGA: " CUT_OFF);
                repeats = *code >= LONGEST_RUN;
                left_in_run = *code % LONGEST_RUN + 1;
            }
            if (starts_run || !repeats) stored = span_take(&rest, bytes_of(h->pixel_bits));
            if (!stored) return FAIL(error, RUTILE_BAD_FILE, "bad TGA: " CUT_OFF);
            if (!read_pixel(h, palette, stored, row + 4 * (h->descriptor & FROM_RIGHT ? h->width - 1 - x : x)))
                return FAIL(error, RUTILE_BAD_FILE, "bad TGA: an index is not in the palette");
        }
    }
    return RUTILE_OK;
}

/* The footer of version 2 points to an extension area, whose last byte gives the kind of alpha. */
static bool is_premultiplied(byte_span file) {
    enum { FOOTER_SIZE = 26, EXTENSION_SIZE = 495, PREMULTIPLIED = 4 };
    static const char signature[] = "TRUEVISION-XFILE.";
    if (file.size < FOOTER_SIZE || memcmp(file.bytes + file.size - sizeof signature, signature, sizeof signature) != 0)
        return false;
    size_t start = little_endian(file.bytes + file.size - FOOTER_SIZE, 4);
    return start > 0 && start + EXTENSION_SIZE <= file.size && file.bytes[start + EXTENSION_SIZE - 1] == PREMULTIPLIED;
}

rutile_status decode_tga(byte_span data, texture_pixels *pixels, rutile_error *error) {
    byte_span rest = data;
    tga_header h = header_of(span_take(&rest, HEADER_SIZE));
    const uint8_t *id = span_take(&rest, h.id_size + h.entries * bytes_of(h.entry_bits));
    if (!id || rest.size < (size_t)h.width * h.height / LONGEST_RUN)
        return FAIL(error, RUTILE_BAD_FILE, "bad TGA: " CUT_OFF);
    if (!pixels->rgba) {
        pixels->width = h.width;
        pixels->height = h.height;
        return RUTILE_OK;
    }
    if (h.width != pixels->width || h.height != pixels->height) return FAIL(error, RUTILE_BAD_FILE, FILE_CHANGED);
    TRY(read_rows(&h, id + h.id_size, rest, pixels->rgba, error));
    fill_unused_alpha(pixels);
    if (is_premultiplied(data)) unpremultiply_alpha(pixels);
    return RUTILE_OK;
}
