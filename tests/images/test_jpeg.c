/* Decoding JPEG textures. */
#include "images/damage.h"
#include "images/textures.h"

#include <jpeglib.h>

enum { WIDTH = 37, HEIGHT = 29 };

typedef struct jpeg_kind {
    J_COLOR_SPACE stored;
    bool progressive, subsampled, restarts;
} jpeg_kind;

typedef uint8_t expected_pixels[HEIGHT][WIDTH][4];

/* Smooth gradients, which JPEG preserves well. CMYK is stored inverted, as Adobe does. */
static void make_row(J_COLOR_SPACE given, int y, JSAMPLE *row, uint8_t expected[WIDTH][4]) {
    for (int x = 0; x < WIDTH; x++) {
        int values[3] = {40 + 2 * x, 220 - 2 * y, 90 + x + y}, black = given == JCS_CMYK ? 250 - 3 * x : 255;
        for (int c = 0; c < 3; c++)
            expected[x][c] = (uint8_t)(values[given == JCS_GRAYSCALE ? 0 : c] * black / 255.0 + 0.5);
        expected[x][3] = 255;
        for (int c = 0; c < (given == JCS_GRAYSCALE ? 1 : 3); c++) *row++ = (JSAMPLE)values[c];
        if (given == JCS_CMYK) *row++ = (JSAMPLE)black;
    }
}

static void describe(j_compress_ptr jpeg, jpeg_kind kind) {
    bool grey = kind.stored == JCS_GRAYSCALE, cmyk = kind.stored == JCS_CMYK || kind.stored == JCS_YCCK;
    jpeg->image_width = WIDTH;
    jpeg->image_height = HEIGHT;
    jpeg->in_color_space = grey ? JCS_GRAYSCALE : cmyk ? JCS_CMYK : JCS_RGB;
    jpeg->input_components = grey ? 1 : cmyk ? 4 : 3;
    jpeg_set_defaults(jpeg);
    jpeg_set_colorspace(jpeg, kind.stored);
    jpeg_set_quality(jpeg, 100, TRUE);
    if (!kind.subsampled)
        for (int c = 0; c < jpeg->num_components; c++)
            jpeg->comp_info[c].h_samp_factor = jpeg->comp_info[c].v_samp_factor = 1;
    if (kind.progressive) jpeg_simple_progression(jpeg);
    jpeg->restart_in_rows = kind.restarts;
}

static byte_span make_jpeg(jpeg_kind kind, memory_file *file, expected_pixels expected) {
    struct jpeg_error_mgr handler;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&handler)};
    jpeg_create_compress(&jpeg);
    memory_open(file);
    jpeg_stdio_dest(&jpeg, file->stream);
    describe(&jpeg, kind);
    jpeg_start_compress(&jpeg, TRUE);
    for (int y = 0; y < HEIGHT; y++) {
        JSAMPLE row[4 * WIDTH];
        make_row(jpeg.in_color_space, y, row, expected[y]);
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){row}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return memory_close(file);
}

static const jpeg_kind kinds[] = {
    {JCS_YCbCr},
    {JCS_YCbCr, .subsampled = true, .restarts = true},
    {JCS_YCbCr, .subsampled = true, .progressive = true},
    {JCS_RGB},
    {JCS_GRAYSCALE},
    {JCS_GRAYSCALE, .progressive = true},
    {JCS_CMYK},
    {JCS_YCCK, .progressive = true},
};

TEST(every_kind_of_jpeg_decodes_to_the_expected_colours) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        memory_file file;
        expected_pixels expected;
        assert_texture(make_jpeg(kinds[i], &file, expected), WIDTH, HEIGHT, expected, kinds[i].subsampled ? 4 : 3);
        free(file.bytes);
    }
}

TEST(a_jpeg_that_is_cut_off_anywhere_is_refused) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        memory_file file;
        expected_pixels expected;
        byte_span whole = make_jpeg(kinds[i], &file, expected);
        if (!kinds[i].progressive) whole.size -= 2; /* after a single scan, the end marker is not needed */
        assert_every_truncation_fails(whole, try_texture, TEXTURE_PLACE ": bad JPEG: the image is cut off");
        free(file.bytes);
    }
}

TEST(pixels_that_end_early_are_not_filled_with_grey) {
    memory_file file;
    expected_pixels expected;
    byte_span jpeg = make_jpeg(kinds[0], &file, expected);
    memcpy(file.bytes + file.size - 100, "\xff\xd9", 2); /* the end marker */
    assert_fails(try_texture(jpeg), RUTILE_BAD_FILE, "premature end of data");
    free(file.bytes);
}

TEST(an_odd_header_and_bytes_after_the_end_cost_no_pixel) {
    memory_file file, padded;
    expected_pixels expected;
    byte_span jpeg = make_jpeg(kinds[0], &file, expected);
    find_bytes(jpeg, "JFIF", 5)[5] = 9; /* the version */
    memory_open(&padded);
    fwrite(jpeg.bytes, 1, jpeg.size, padded.stream);
    fputs("   ", padded.stream);
    assert_texture(memory_close(&padded), WIDTH, HEIGHT, expected, 3);
    free(padded.bytes);
    free(file.bytes);
}

TEST(stray_bytes_before_any_marker_cost_no_pixel) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        memory_file file, padded;
        expected_pixels expected;
        byte_span jpeg = make_jpeg(kinds[i], &file, expected);
        memory_open(&padded);
        for (size_t at = 0; at < jpeg.size; at++) {
            bool is_marker =
                at > 0 && jpeg.bytes[at] == 0xff && jpeg.bytes[at + 1] >= 0xc0 && jpeg.bytes[at + 1] < 0xff;
            if (is_marker) fputs("stray bytes", padded.stream);
            fputc(jpeg.bytes[at], padded.stream);
        }
        assert_texture(memory_close(&padded), WIDTH, HEIGHT, expected, kinds[i].subsampled ? 4 : 3);
        free(padded.bytes);
        free(file.bytes);
    }
}

TEST(a_size_beyond_the_limit_is_refused) {
    memory_file file;
    expected_pixels expected;
    byte_span jpeg = make_jpeg(kinds[0], &file, expected);
    uint8_t *frame = find_bytes(jpeg, "\xff\xc0", 2);
    memcpy(frame + 5, (uint8_t[]){0x80, 0, 0x80, 0}, 4);
    assert_fails(try_texture(jpeg), RUTILE_BAD_FILE, TEXTURE_PLACE ": a size of 32768x32768 is out of range");
    free(file.bytes);
}

/* JPEG has no checksum, so some damage is another valid picture. */
TEST(a_damaged_jpeg_is_read_or_refused) {
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        memory_file file;
        expected_pixels expected;
        assert_true(count_refused_mutations(make_jpeg(kinds[i], &file, expected), try_texture, TEXTURE_PLACE, 200) >
                    50);
        free(file.bytes);
    }
}
