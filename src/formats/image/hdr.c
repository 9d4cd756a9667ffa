/* Decodes Radiance RGBE (.hdr): a text header, then scanlines that are each flat or run-length encoded. stb_image is
 * not used, because it hangs on a truncated file and misreads one that mixes both kinds of scanline. As in other
 * renderers, EXPOSURE lines are ignored and 0.5 is not added to a mantissa. */
#include "formats/image/decoding.h"

#include "base/error.h"
#include "formats/image/orientation.h"
#include "formats/image/primaries.h"
#include "formats/text.h"
#include "scene/checks.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    RGBE_SIZE = 4,
    EXPONENT_BIAS = 136,      /* 128, plus the 8 bits of a mantissa */
    MIN_RLE_WIDTH = 8,        /* narrower rows are always flat */
    RUN = 128,                /* a count above this repeats one byte; any other precedes literal bytes */
    MAX_PIXELS_PER_BYTE = 16, /* at best, 127 pixels take two bytes in each of four components */
    LINE_SIZE = 128,          /* enough for every header line that is used */
};

#define RUN_TOO_LONG "the image is damaged: a run does not fit its row"

/* Reads one header line, truncated to LINE_SIZE. */
static rutile_status take_line(byte_span *rest, char line[LINE_SIZE], rutile_error *error) {
    const uint8_t *end = memchr(rest->bytes, '\n', rest->size);
    if (!end) return FAIL(error, RUTILE_BAD_FILE, "header: " CUT_OFF);
    if (end == rest->bytes + 1 && rest->bytes[0] == '\r') /* CR LF conversion corrupts the pixels too */
        return FAIL(error, RUTILE_BAD_FILE, "header: it ends in CR LF, so the file was converted as if it were text");
    size_t length = (size_t)(end - rest->bytes);
    snprintf(line, LINE_SIZE, "%.*s", (int)MIN(length, LINE_SIZE), (const char *)span_take(rest, length + 1));
    return RUTILE_OK;
}

typedef struct hdr_header {
    unsigned orientation;
    chromaticities primaries;
} hdr_header;

/* sscanf is avoided because its numbers depend on the locale. */
static void read_primaries(const char *numbers, chromaticities *primaries) {
    text_reader text = {.at = numbers, .end = numbers + strlen(numbers)};
    double values[8];
    if (text_leading_reals(&text, values, COUNT_OF(values)) == COUNT_OF(values))
        memcpy(primaries, values, sizeof values);
}

/* Parses the resolution string into the stored size and an EXIF orientation. The usual "-Y height +X width" means top
 * to bottom, left to right. */
static rutile_status read_resolution(const char *line, float_image *image, unsigned *orientation, rutile_error *error) {
    static const char *const axes_of_orientations[] = {"-Y+X", "-Y-X", "+Y-X", "+Y+X", "+X-Y", "-X-Y", "-X+Y", "+X+Y"};
    char axes[5] = "", rows[LINE_SIZE], columns[LINE_SIZE], more;
    *orientation = 0;
    if (sscanf(line, "%2c %63[0-9] %2c %63[0-9] %c", axes, rows, axes + 2, columns, &more) == 4)
        for (unsigned i = 0; i < COUNT_OF(axes_of_orientations); i++)
            if (strcmp(axes, axes_of_orientations[i]) == 0) *orientation = i + 1;
    if (*orientation == 0)
        return FAIL(error, RUTILE_BAD_FILE, "header: the size is not given as in \"-Y height +X width\"");
    uint64_t width = strtoull(columns, NULL, 10), height = strtoull(rows, NULL, 10);
    TRY(check_image_size(width, height, error));
    *image = (float_image){.width = (uint32_t)width, .height = (uint32_t)height};
    return RUTILE_OK;
}

static rutile_status read_header(byte_span *rest, float_image *image, hdr_header *header, rutile_error *error) {
    static const char primaries_key[] = "PRIMARIES=";
    if (!span_starts_with(*rest, "#?")) return FAIL(error, RUTILE_BAD_FILE, "not a Radiance HDR image");
    char line[LINE_SIZE], format[LINE_SIZE] = "32-bit_rle_rgbe";
    header->primaries = REC709_CHROMATICITIES;
    do {
        TRY(take_line(rest, line, error));
        if (sscanf(line, "FORMAT=%63s", format) != 1 && strncmp(line, primaries_key, strlen(primaries_key)) == 0)
            read_primaries(line + strlen(primaries_key), &header->primaries);
    } while (line[0]);
    if (strcmp(format, "32-bit_rle_xyze") == 0)
        header->primaries = XYZ_CHROMATICITIES;
    else if (strcmp(format, "32-bit_rle_rgbe") != 0)
        return FAIL(error, RUTILE_BAD_FILE, "header: the format is not 32-bit_rle_rgbe or 32-bit_rle_xyze");
    TRY(take_line(rest, line, error));
    return read_resolution(line, image, &header->orientation, error);
}

/* Decodes one of a scanline's four components into every fourth byte. Like the other row functions, it returns NULL or
 * the cause of a failure. */
static const char *read_rle_component(byte_span *rest, size_t width, uint8_t *component) {
    for (size_t x = 0; x < width;) {
        const uint8_t *code = span_take(rest, 1);
        if (!code) return CUT_OFF;
        bool repeats = *code > RUN;
        size_t count = repeats ? *code - RUN : *code;
        if (count == 0 || count > width - x) return RUN_TOO_LONG;
        const uint8_t *values = span_take(rest, repeats ? 1 : count);
        if (!values) return CUT_OFF;
        for (size_t i = 0; i < count; i++) component[RGBE_SIZE * x++] = values[repeats ? 0 : i];
    }
    return NULL;
}

/* A new-style RLE scanline starts with 2, 2 and a 15-bit width. No pixel looks like that, since one of its mantissas is
 * at least 128. */
static bool starts_rle_row(byte_span rest, size_t width) {
    return width >= MIN_RLE_WIDTH && rest.size >= RGBE_SIZE && rest.bytes[0] == 2 && rest.bytes[1] == 2 &&
           rest.bytes[2] < 128;
}

/* Reads a flat scanline, with old-style RLE: a pixel of 1, 1, 1, N repeats the previous pixel N times. Consecutive such
 * pixels are the bytes of one count, least significant first. */
static const char *read_flat_row(byte_span *rest, size_t width, uint8_t *rgbe) {
    for (size_t x = 0, shift = 0; x < width;) {
        const uint8_t *pixel = span_take(rest, RGBE_SIZE);
        if (!pixel) return CUT_OFF;
        bool repeats = x > 0 && memcmp(pixel, "\1\1\1", 3) == 0;
        size_t count = repeats ? (size_t)pixel[3] << shift : 1;
        if (count > width - x || shift > 16) return RUN_TOO_LONG;
        shift = repeats ? shift + 8 : 0;
        for (; count > 0; count--, x++)
            memcpy(rgbe + RGBE_SIZE * x, repeats ? rgbe + RGBE_SIZE * (x - 1) : pixel, RGBE_SIZE);
    }
    return NULL;
}

static const char *read_row(byte_span *rest, size_t width, uint8_t *rgbe) {
    if (!starts_rle_row(*rest, width)) return read_flat_row(rest, width, rgbe);
    const uint8_t *start = span_take(rest, RGBE_SIZE);
    if (256u * start[2] + start[3] != width) return "the image is damaged: the row's width is not the image's";
    const char *cause = NULL;
    for (size_t c = 0; c < RGBE_SIZE && !cause; c++) cause = read_rle_component(rest, width, rgbe + c);
    return cause;
}

static rutile_status read_rows(byte_span rest, const float_image *image, uint8_t *rgbe, rutile_error *error) {
    float scales[256] = {0}; /* an exponent of 0 is black */
    for (int exponent = 1; exponent < 256; exponent++) scales[exponent] = ldexpf(1, exponent - EXPONENT_BIAS);
    float *rgb = image->rgb;
    for (uint32_t y = 0; y < image->height; y++) {
        const char *cause = read_row(&rest, image->width, rgbe);
        if (cause) return FAIL(error, RUTILE_BAD_FILE, "row %u of %u: %s", y + 1, image->height, cause);
        for (const uint8_t *pixel = rgbe; pixel < rgbe + RGBE_SIZE * (size_t)image->width; pixel += RGBE_SIZE)
            for (int c = 0; c < 3; c++) *rgb++ = (float)pixel[c] * scales[pixel[3]];
    }
    return RUTILE_OK;
}

static rutile_status apply_orientation(float_image *image, unsigned orientation, rutile_error *error) {
    if (!orientation_moves_pixels(orientation)) return RUTILE_OK;
    float *oriented = array_aligned((size_t)image->width * image->height, 3 * sizeof(float));
    if (!oriented) return FAIL_MEMORY(error);
    copy_with_orientation(image->rgb, image->width, image->height, 3 * sizeof(float), orientation, oriented);
    free(image->rgb);
    *image = orientation_swaps_sides(orientation) ? (float_image){image->height, image->width, oriented}
                                                  : (float_image){image->width, image->height, oriented};
    return RUTILE_OK;
}

rutile_status decode_hdr(byte_span data, const char *path, float_image *image, rutile_error *error) {
    (void)path;
    hdr_header header;
    TRY(read_header(&data, image, &header, error));
    size_t pixels = (size_t)image->width * image->height;
    size_t least = pixels / MAX_PIXELS_PER_BYTE;
    if (!starts_rle_row(data, image->width)) least = MIN(least, image->height); /* old-style RLE has longer runs */
    if (data.size < least)
        return FAIL(error, RUTILE_BAD_FILE, CUT_OFF ": %zu bytes cannot hold %ux%u pixels", data.size, image->width,
                    image->height);
    image->rgb = array_aligned(pixels, 3 * sizeof(float));
    uint8_t *rgbe = array_zeroed(image->width, RGBE_SIZE);
    rutile_status status = image->rgb && rgbe ? read_rows(data, image, rgbe, error) : FAIL_MEMORY(error);
    free(rgbe);
    TRY(status);
    convert_to_rec709(image, &header.primaries);
    return apply_orientation(image, header.orientation, error);
}
