/* Decoding TIFF textures. */
#include "images/damage.h"
#include "images/textures.h"
#include "support/optics.h"
#include "support/scratch.h"

#include <tiffio.h>
#include <unistd.h>

enum { WIDTH = 21, HEIGHT = 19, SIDE = 16 };

typedef struct tiff_kind {
    int photometric, bits, compression;
    bool has_alpha, is_premultiplied, is_tiled, is_planar, is_big_endian;
    int orientation;
} tiff_kind;

static uint8_t expected[HEIGHT][WIDTH][4];

static int colors_of(tiff_kind kind) {
    return kind.photometric == PHOTOMETRIC_RGB ? 3 : kind.photometric == PHOTOMETRIC_SEPARATED ? 4 : 1;
}

/* From 0 to 1. */
static double stored_value(tiff_kind kind, int x, int y, int sample) {
    const uint8_t *pixel = expected[MIN(y, HEIGHT - 1)][MIN(x, WIDTH - 1)];
    if (sample == colors_of(kind)) return pixel[3] / 255.0;
    double value = pixel[sample] / 255.0 * (kind.is_premultiplied ? pixel[3] / 255.0 : 1);
    return kind.photometric == PHOTOMETRIC_SEPARATED || kind.photometric == PHOTOMETRIC_MINISWHITE ? 1 - value : value;
}

static void write_block(TIFF *tiff, tiff_kind kind, int left, int top, int plane) {
    union {
        uint8_t bytes[4 * WIDTH * SIDE];
        uint16_t shorts[4 * WIDTH * SIDE];
        float floats[4 * WIDTH * SIDE];
    } block;
    int width = kind.is_tiled ? SIDE : WIDTH, step = kind.is_planar ? 1 : colors_of(kind) + kind.has_alpha;
    int count = step * width * (kind.is_tiled ? SIDE : MIN(SIDE, HEIGHT - top));
    for (int i = 0; i < count; i++) {
        double value = stored_value(kind, left + i / step % width, top + i / step / width, plane + i % step);
        if (kind.bits == 8) block.bytes[i] = (uint8_t)(255 * value + 0.5);
        if (kind.bits == 16) block.shorts[i] = (uint16_t)(65535 * value + 0.5);
        if (kind.bits == 32) block.floats[i] = (float)value;
    }
    assert_true(0 < (kind.is_tiled ? TIFFWriteTile(tiff, &block, left, top, 0, plane)
                                   : TIFFWriteEncodedStrip(tiff, TIFFComputeStrip(tiff, top, plane), &block,
                                                           count * kind.bits / 8)));
}

/* Also fills `expected`. The caller unmaps the file. */
static byte_span make_tiff(tiff_kind kind) {
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        uint8_t *pixel = expected[i / WIDTH][i % WIDTH];
        for (int c = 0; c < 3; c++) pixel[c] = (uint8_t)(7 * i + (colors_of(kind) > 1 ? 90 * c : 0));
        pixel[3] = !kind.has_alpha ? 255 : (uint8_t)(kind.is_premultiplied ? 1 + i % 255 : i);
    }
    const char *path = scratch_path("a.tif");
    unlink(path);
    TIFF *tiff = TIFFOpen(path, kind.is_big_endian ? "wb" : "wl");
    int samples = colors_of(kind) + kind.has_alpha;
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, WIDTH);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, HEIGHT);
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, kind.photometric);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, kind.bits);
    TIFFSetField(tiff, TIFFTAG_SAMPLEFORMAT, kind.bits == 32 ? SAMPLEFORMAT_IEEEFP : SAMPLEFORMAT_UINT);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, samples);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, kind.compression ? kind.compression : COMPRESSION_NONE);
    TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, kind.is_planar ? PLANARCONFIG_SEPARATE : PLANARCONFIG_CONTIG);
    uint16_t alpha = kind.is_premultiplied ? EXTRASAMPLE_ASSOCALPHA : EXTRASAMPLE_UNASSALPHA;
    if (kind.has_alpha) TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &alpha);
    if (kind.orientation) TIFFSetField(tiff, TIFFTAG_ORIENTATION, kind.orientation);
    if (kind.is_tiled) TIFFSetField(tiff, TIFFTAG_TILEWIDTH, SIDE);
    TIFFSetField(tiff, kind.is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, SIDE);
    for (int plane = 0; plane < (kind.is_planar ? samples : 1); plane++)
        for (int top = 0; top < HEIGHT; top += SIDE)
            for (int left = 0; left < WIDTH; left += kind.is_tiled ? SIDE : WIDTH)
                write_block(tiff, kind, left, top, plane);
    TIFFClose(tiff);
    byte_span file;
    assert_ok(file_read(path, &file, &test_error));
    return file;
}

static const tiff_kind kinds[] = {
    {PHOTOMETRIC_RGB, 8},
    {PHOTOMETRIC_RGB, 8, COMPRESSION_LZW, .has_alpha = true, .is_tiled = true},
    {PHOTOMETRIC_RGB, 16, COMPRESSION_ADOBE_DEFLATE, .is_planar = true, .is_big_endian = true},
    {PHOTOMETRIC_RGB, 16, .has_alpha = true, .is_tiled = true, .is_planar = true},
    {PHOTOMETRIC_RGB, 32},
    {PHOTOMETRIC_MINISBLACK, 16, COMPRESSION_PACKBITS, .has_alpha = true},
    {PHOTOMETRIC_MINISWHITE, 8},
    {PHOTOMETRIC_SEPARATED, 8, COMPRESSION_LZW},
};

TEST(every_kind_of_tiff_decodes_to_the_expected_pixels) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        byte_span file = make_tiff(kinds[i]);
        assert_texture(file, WIDTH, HEIGHT, expected, 0);
        file_free(&file);
    }
}

TEST(associated_alpha_is_divided_out_before_16_bits_become_8) {
    byte_span file = make_tiff((tiff_kind){PHOTOMETRIC_RGB, 16, .has_alpha = true, .is_premultiplied = true});
    assert_texture(file, WIDTH, HEIGHT, expected, 1);
    file_free(&file);
}

TEST(floats_are_linear_where_they_are_a_colour) {
    byte_span file = make_tiff((tiff_kind){PHOTOMETRIC_RGB, 32});
    rutile_scene *scene;
    assert_ok(read_texture(file, &scene));
    const uint8_t *srgb = scene_image_rgba(scene, scene_srgb_image(scene, 0));
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++)
        assert_near(255 * srgb_decoded(srgb[4 * i] / 255.0), ((const uint8_t *)expected)[4 * i], 1.2);
    scene_destroy(scene);
    file_free(&file);
}

TEST(a_tiff_is_turned_by_its_orientation) {
    for (int photometric = PHOTOMETRIC_MINISWHITE; photometric <= PHOTOMETRIC_RGB; photometric++) {
        byte_span file = make_tiff((tiff_kind){photometric, 8, .orientation = ORIENTATION_LEFTBOT});
        uint8_t turned[WIDTH][HEIGHT][4];
        for (int i = 0; i < WIDTH * HEIGHT; i++)
            memcpy(turned[WIDTH - 1 - i % WIDTH][i / WIDTH], expected[i / WIDTH][i % WIDTH], 4);
        assert_texture(file, HEIGHT, WIDTH, turned, 0);
        file_free(&file);
    }
}

TEST(a_damaged_tiff_is_read_or_refused_and_nothing_is_printed) {
    FILE *printed = fopen(scratch_path("stderr"), "w");
    int usual = dup(STDERR_FILENO), refused = 0;
    dup2(fileno(printed), STDERR_FILENO);
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        byte_span file = make_tiff(kinds[i]);
        assert_fails(try_texture((byte_span){file.bytes, file.size / 2}), RUTILE_BAD_FILE,
                     "bad TIFF: the image is cut off");
        refused += count_refused_mutations(file, try_texture, TEXTURE_PLACE, 100);
        file_free(&file);
    }
    dup2(usual, STDERR_FILENO);
    close(usual);
    assert_true(refused > 50 && lseek(fileno(printed), 0, SEEK_END) == 0);
    fclose(printed);
}
