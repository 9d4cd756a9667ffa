/* Decoding OpenEXR skies. */
#include "images/damage.h"
#include "images/skies.h"

#include <OpenEXR/ImfCRgbaFile.h>
#include <OpenEXR/openexr.h>
#include <math.h>
#include <stdio.h>

enum { COMPRESSION_COUNT = IMF_DWAB_COMPRESSION + 1 };

typedef struct exr_kind {
    int width, height, left, top;
    int channels, compression;
    int tile; /* the tile size; 0 for scanlines */
    bool bottom_first;
} exr_kind;

/* A gradient whose values are exact in half precision. */
static float slope(int x, int y, int component) { return 1 + (float)(x + 2 * y + 64 * component) / 256; }

static void write_tiles(const char *path, const ImfHeader *header, exr_kind kind, const ImfRgba *origin) {
    ImfTiledOutputFile *file =
        ImfOpenTiledOutputFile(path, header, kind.channels, kind.tile, kind.tile, IMF_ONE_LEVEL, IMF_ROUND_DOWN);
    assert_non_null(file);
    assert_true(ImfTiledOutputSetFrameBuffer(file, origin, 1, (size_t)kind.width));
    assert_true(
        ImfTiledOutputWriteTiles(file, 0, (kind.width - 1) / kind.tile, 0, (kind.height - 1) / kind.tile, 0, 0));
    assert_true(ImfCloseTiledOutputFile(file));
}

static void write_scanlines(const char *path, const ImfHeader *header, exr_kind kind, const ImfRgba *origin) {
    ImfOutputFile *file = ImfOpenOutputFile(path, header, kind.channels);
    assert_non_null(file);
    assert_true(ImfOutputSetFrameBuffer(file, origin, 1, (size_t)kind.width));
    assert_true(ImfOutputWritePixels(file, kind.height));
    assert_true(ImfCloseOutputFile(file));
}

static const char *write_halves(exr_kind kind) {
    ImfRgba *pixels = array_zeroed((size_t)kind.width * kind.height, sizeof *pixels);
    for (int i = 0; i < kind.width * kind.height; i++) {
        ImfHalf *halves[] = {&pixels[i].r, &pixels[i].g, &pixels[i].b, &pixels[i].a};
        for (int c = 0; c < 4; c++) ImfFloatToHalf(slope(i % kind.width, i / kind.width, c), halves[c]);
    }
    ImfHeader *header = ImfNewHeader();
    ImfHeaderSetDataWindow(header, kind.left, kind.top, kind.left + kind.width - 1, kind.top + kind.height - 1);
    ImfHeaderSetDisplayWindow(header, kind.left, kind.top, kind.left + kind.width - 1, kind.top + kind.height - 1);
    ImfHeaderSetCompression(header, kind.compression);
    ImfHeaderSetLineOrder(header, kind.bottom_first ? IMF_DECREASING_Y : IMF_INCREASING_Y);
    const char *path = scratch_path("halves.EXR");
    unlink(path);
    intptr_t offset = (kind.top * kind.width + kind.left) * (intptr_t)sizeof *pixels;
    (kind.tile ? write_tiles : write_scanlines)(path, header, kind, (const ImfRgba *)((intptr_t)pixels - offset));
    ImfDeleteHeader(header);
    free(pixels);
    return path;
}

static float grey_level(int x, int y) {
    return 0.2126f * slope(x, y, 0) + 0.7152f * slope(x, y, 1) + 0.0722f * slope(x, y, 2);
}

static void assert_reads_slopes(exr_kind kind) {
    bool grey = kind.channels == IMF_WRITE_Y || kind.channels == IMF_WRITE_YA;
    bool lossy = kind.compression >= IMF_B44_COMPRESSION || kind.channels == IMF_WRITE_YC;
    float *rgb = read_sky(write_halves(kind), (uint32_t)kind.width, (uint32_t)kind.height);
    for (int i = 0; i < 3 * kind.width * kind.height; i++) {
        int x = i / 3 % kind.width, y = i / 3 / kind.width;
        assert_near(rgb[i], grey ? grey_level(x, y) : slope(x, y, i % 3), lossy ? 0.04 : grey ? 0.002 : 0);
    }
    free(rgb);
}

TEST(every_compression_is_read_in_every_layout) {
    static const exr_kind layouts[] = {
        {1, 1, .channels = IMF_WRITE_RGB},
        {45, 70, .channels = IMF_WRITE_RGB},
        {45, 70, .channels = IMF_WRITE_RGBA, .bottom_first = true},
        {45, 70, .left = -7, .top = 1001, .channels = IMF_WRITE_RGBA},
        {45, 70, .left = 13, .top = -35, .channels = IMF_WRITE_RGB, .tile = 32},
        {45, 70, .channels = IMF_WRITE_Y},
        {45, 70, .channels = IMF_WRITE_YA, .tile = 16},
        {46, 70, .left = 4, .top = -10, .channels = IMF_WRITE_YC},
    };
    for (size_t i = 0; i < COUNT_OF(layouts); i++)
        for (exr_kind kind = layouts[i]; kind.compression < COMPRESSION_COUNT; kind.compression++)
            assert_reads_slopes(kind);
}

/* The caller frees the bytes. */
static byte_span copy_of_file(const char *path) {
    byte_span file;
    assert_ok(file_read(path, &file, &test_error));
    byte_span copy = {array_copy(file.bytes, file.size, 1), file.size};
    file_free(&file);
    return copy;
}

/* An attribute is its name, its type, its size in four bytes and then its value. */
#define ATTRIBUTE(file, name, type) \
    (find_bytes(file, name "\0" type, sizeof name + sizeof type) + sizeof name + sizeof type + 4)

/* One pixel is too small to compress, and an uncompressed chunk is valid under every compression method. */
TEST(floats_beyond_the_range_of_a_half_are_kept) {
    const float sun[4] = {65505.3f, 1.2345678e6f, 3.3e19f, 0.7654321f};
    const char *path = scratch_path("floats.exr");
    assert_ok(write_pixels(path, &(output_pixels){1, 1, .linear = sun}, &test_error));
    byte_span file = copy_of_file(path);
    for (int compression = 0; compression < COMPRESSION_COUNT; compression++) {
        *ATTRIBUTE(file, "compression", "compression") = (uint8_t)compression;
        float *rgb = read_sky(scratch_write("sun.exr", file.bytes, file.size), 1, 1);
        assert_memory_equal(rgb, sun, 3 * sizeof(float));
        free(rgb);
    }
    free((void *)file.bytes);
}

TEST(a_grey_sky_among_two_other_halves_is_read) {
    enum { CHANNEL_BYTES = 2 + 16 };
    byte_span file = copy_of_file(write_halves((exr_kind){8, 4, .channels = IMF_WRITE_RGB}));
    ATTRIBUTE(file, "channels", "chlist")[2 * CHANNEL_BYTES] = 'Y'; /* B, G, R */
    float *rgb = read_sky(scratch_write("grey.exr", file.bytes, file.size), 8, 4);
    for (int i = 0; i < 3 * 8 * 4; i++) assert_near(rgb[i], slope(i / 3 % 8, i / 3 / 8, 0), 0);
    free(rgb);
    free((void *)file.bytes);
}

static rutile_status try_exr(byte_span data) { return try_sky("sky.exr", data); }

TEST(what_cannot_be_a_sky_is_refused) {
    assert_fails(try_exr((byte_span){(const uint8_t *)"#?RADIANCE\n", 11}), RUTILE_BAD_FILE,
                 "sky.exr: not an OpenEXR image");

    byte_span file = copy_of_file(write_halves((exr_kind){4, 4, .channels = IMF_WRITE_A}));
    assert_fails(try_exr(file), RUTILE_BAD_FILE, "sky.exr: the image has neither the channels R, G and B, nor Y");
    free((void *)file.bytes);
    file = copy_of_file(write_halves((exr_kind){4, 4, .channels = IMF_WRITE_RGB}));
    memcpy(ATTRIBUTE(file, "dataWindow", "box2i"), (int32_t[]){0, 0, 39999, 3}, 4 * sizeof(int32_t));
    assert_fails(try_exr(file), RUTILE_BAD_FILE, "sky.exr: a size of 40000x4 is out of range");
    free((void *)file.bytes);
}

TEST(a_compression_that_the_library_lacks_is_named) {
    byte_span file = copy_of_file(write_halves((exr_kind){4, 4, .channels = IMF_WRITE_RGB}));
    *ATTRIBUTE(file, "compression", "compression") = 10;
    assert_fails(try_exr(file), RUTILE_BAD_FILE, "sky.exr: its compression, HTJ2K256, is not supported");
    free((void *)file.bytes);
}

TEST(the_sky_is_the_display_window) {
    byte_span file = copy_of_file(write_halves((exr_kind){6, 3, .left = 2, .top = -1, .channels = IMF_WRITE_RGB}));
    memcpy(ATTRIBUTE(file, "displayWindow", "box2i"), (int32_t[]){0, 0, 6, 3}, 4 * sizeof(int32_t));
    float *rgb = read_sky(scratch_write("sky.exr", file.bytes, file.size), 7, 4);
    for (int i = 0; i < 3 * 7 * 4; i++) {
        int x = i / 3 % 7, y = i / 3 / 7;
        assert_near(rgb[i], x >= 2 && y < 2 ? slope(x - 2, y + 1, i % 3) : 0, 0);
    }
    free(rgb);
    free((void *)file.bytes);
}

#define assert_exr(call) assert_int_equal(call, EXR_ERR_SUCCESS)

static exr_context_t start_exr(void) {
    exr_context_t file;
    assert_exr(exr_start_write(&file, scratch_path("made.exr"), EXR_WRITE_FILE_DIRECTLY, NULL));
    return file;
}

/* `channels` has a space between names. */
static void add_part(exr_context_t file, int width, int height, exr_pixel_type_t type, const char *channels) {
    int part;
    char names[256], *rest = names;
    snprintf(names, sizeof names, "%s", channels);
    assert_exr(exr_add_part(file, channels, EXR_STORAGE_SCANLINE, &part));
    assert_exr(exr_initialize_required_attr_simple(file, part, width, height, EXR_COMPRESSION_NONE));
    while (rest) assert_exr(exr_add_channel(file, part, strsep(&rest, " "), type, EXR_PERCEPTUALLY_LINEAR, 1, 1));
}

/* Each row holds its channels in turn, sorted by name. */
static const char *finish_exr(exr_context_t file, int parts, int height, const void *rows, size_t row_size) {
    assert_exr(exr_write_header(file));
    for (int i = 0; i < parts * height; i++)
        assert_exr(exr_write_scanline_chunk(file, i / height, i % height, (const char *)rows + i * row_size, row_size));
    assert_exr(exr_finish(&file));
    return scratch_path("made.exr");
}

static void assert_pixel(const char *path, double red, double green, double blue, double tolerance) {
    float *rgb = read_sky(path, 1, 1);
    for (int c = 0; c < 3; c++) assert_near(rgb[c], ((double[]){red, green, blue}[c]), tolerance);
    free(rgb);
}

TEST(the_finished_picture_is_found_among_layers_and_parts) {
    static const float values[] = {1, 2, 3, 4, 5, 6};
    static const char *const layers[] = {
        "View.AO.B View.AO.G View.AO.R View.Combined.B View.Combined.G View.Combined.R",
        "Normal.X Normal.Y Normal.Z sky.blue sky.green sky.red",
        "A.B A.G A.R B G R",
    };
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        exr_context_t file = start_exr();
        add_part(file, 1, 1, EXR_PIXEL_FLOAT, layers[i]);
        assert_pixel(finish_exr(file, 1, 1, values, sizeof values), 6, 5, 4, 0);
    }
    exr_context_t file = start_exr();
    add_part(file, 1, 1, EXR_PIXEL_FLOAT, "N.X N.Y N.Z");
    add_part(file, 1, 1, EXR_PIXEL_FLOAT, "rgba.B rgba.G rgba.R");
    assert_pixel(finish_exr(file, 2, 1, values, sizeof values / 2), 6, 5, 4, 0);
}

/* The expected values use the published matrix from ACEScg to Rec. 709, which have different white points. */
TEST(chromaticities_are_converted_to_rec_709) {
    exr_context_t file = start_exr();
    add_part(file, 1, 1, EXR_PIXEL_FLOAT, "B G R");
    exr_attr_chromaticities_t aces = {0.713f, 0.293f, 0.165f, 0.83f, 0.128f, 0.044f, 0.32168f, 0.33767f};
    assert_exr(exr_attr_set_chromaticities(file, 0, "chromaticities", &aces));
    assert_pixel(finish_exr(file, 1, 1, (float[]){1, 2, 3}, 3 * sizeof(float)), 3 * 1.70505 - 2 * 0.62179 - 0.08326,
                 -3 * 0.13026 + 2 * 1.14080 - 0.01055, -3 * 0.02400 - 2 * 0.12897 + 1.15297, 1e-4);
}

TEST(an_infinite_half_is_the_largest_half) {
    exr_context_t file = start_exr();
    add_part(file, 1, 1, EXR_PIXEL_HALF, "B G R");
    assert_pixel(finish_exr(file, 1, 1, (uint16_t[]){0x3c00, 0x7c00, 0x7c00}, 3 * sizeof(uint16_t)), 65504, 65504, 1,
                 0);
}

/* Each texel holds its own direction, by the corners and the longitudes that ImfEnvmap.h gives. */
TEST(a_cube_map_becomes_a_latitude_longitude_map) {
    enum { SIDE = 16, WIDTH = 4 * SIDE, HEIGHT = 2 * SIDE };
    static const int corners[6][3] = {{3, 7, 1}, {6, 2, 4}, {6, 7, 2}, {0, 1, 4}, {7, 6, 5}, {2, 3, 0}};
    static float rows[6 * SIDE][3][SIDE];
    for (int i = 0; i < 6 * SIDE * SIDE; i++) {
        int x = i % SIDE, y = i / SIDE;
        dvec3 at[3]; /* top left, top right and bottom left */
        for (int k = 0; k < 3; k++)
            for (int axis = 0; axis < 3; axis++) at[k][axis] = corners[y / SIDE][k] >> axis & 1 ? 1 : -1;
        dvec3 direction =
            dvec3_unit(at[0] + (at[1] - at[0]) * (x / (SIDE - 1.0)) + (at[2] - at[0]) * (y % SIDE / (SIDE - 1.0)));
        for (int c = 0; c < 3; c++) rows[y][2 - c][x] = (float)direction[c];
    }
    exr_context_t file = start_exr();
    add_part(file, SIDE, 6 * SIDE, EXR_PIXEL_FLOAT, "B G R");
    assert_exr(exr_attr_set_envmap(file, 0, "envmap", EXR_ENVMAP_CUBE));
    float *rgb = read_sky(finish_exr(file, 1, 6 * SIDE, rows, sizeof *rows), WIDTH, HEIGHT);
    for (size_t i = 0; i < (size_t)WIDTH * HEIGHT; i++) {
        size_t x = i % WIDTH, y = i / WIDTH;
        double longitude = M_PI * (1 - (2.0 * (double)x + 1) / WIDTH),
               latitude = M_PI * (0.5 - ((double)y + 0.5) / HEIGHT);
        dvec3 expected = {sin(longitude) * cos(latitude), sin(latitude), cos(longitude) * cos(latitude)};
        assert_near(dvec3_length(dvec3_from(rgb + 3 * i) - expected), 0, 0.01);
    }
    free(rgb);
}

static const exr_kind small_files[] = {
    {6, 5, .channels = IMF_WRITE_RGB, .compression = IMF_NO_COMPRESSION},
    {12, 20, .channels = IMF_WRITE_RGB, .compression = IMF_ZIP_COMPRESSION},
    {24, 20, .channels = IMF_WRITE_RGB, .compression = IMF_PIZ_COMPRESSION},
    {12, 12, .channels = IMF_WRITE_Y, .compression = IMF_RLE_COMPRESSION, .tile = 8},
    {24, 40, .channels = IMF_WRITE_RGB, .compression = IMF_DWAA_COMPRESSION},
};

TEST(a_sky_that_is_cut_off_anywhere_is_refused) {
    for (size_t i = 0; i < COUNT_OF(small_files); i++) {
        byte_span file = copy_of_file(write_halves(small_files[i]));
        assert_every_truncation_fails(file, try_exr, "the image is cut off or damaged");
        free((void *)file.bytes);
    }
}

TEST(a_damaged_sky_is_read_or_refused) {
    for (size_t i = 0; i < COUNT_OF(small_files); i++) {
        byte_span file = copy_of_file(write_halves(small_files[i]));
        assert_true(count_refused_mutations(file, try_exr, "sky.exr: ", 300) > 100);
        free((void *)file.bytes);
    }
}
