/* Decoding Radiance HDR skies. */
#include "images/damage.h"
#include "images/skies.h"

#include <math.h>
#include <stdio.h>

enum { MAX_WIDTH = 300, HEIGHT = 4 };

/* Bit y says that row y is run-length coded. */
enum { FLAT_ROWS = 0x0, MIXED_ROWS = 0x5, RLE_ROWS = 0xf };

typedef struct hdr_sample {
    uint8_t rgbe[HEIGHT][MAX_WIDTH][4];
    uint8_t bytes[100 + HEIGHT * MAX_WIDTH * 8];
    size_t size;
} hdr_sample;

static void put(hdr_sample *sample, int byte) { sample->bytes[sample->size++] = (uint8_t)byte; }

/* Writes spans of random length. A span is a run if its values happen to be equal. */
static void put_rle_component(hdr_sample *sample, int width, int y, int c, random_stream *random) {
    for (int x = 0, count; x < width; x += count) {
        int wanted = 1 + (int)(random_bits(random) % (random_bits(random) % 2 ? 128 : 4)), equal = 1;
        count = MIN(wanted, width - x);
        while (equal < count && sample->rgbe[y][x + equal][c] == sample->rgbe[y][x][c]) equal++;
        bool run = equal == count && count < 128;
        put(sample, run ? 128 + count : count);
        for (int i = 0; i < (run ? 1 : count); i++) put(sample, sample->rgbe[y][x + i][c]);
    }
}

/* Green is constant along a row, for the sake of long runs. */
static byte_span make_hdr(hdr_sample *sample, int width, int rle_rows) {
    random_stream random = {(uint64_t)width};
    sample->size =
        (size_t)sprintf((char *)sample->bytes, "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y %d +X %d\n", HEIGHT, width);
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < width; x++) {
            uint32_t bits = random_bits(&random);
            memcpy(sample->rgbe[y][x], (uint8_t[]){bits, 200 + y, bits >> 8, bits >> 16}, 4);
        }
        if (rle_rows >> y & 1) {
            for (int i = 0; i < 4; i++) put(sample, (int[]){2, 2, width >> 8, width}[i]);
            for (int c = 0; c < 4; c++) put_rle_component(sample, width, y, c, &random);
        } else {
            for (int i = 0; i < 4 * width; i++) put(sample, sample->rgbe[y][i / 4][i % 4]);
        }
    }
    return (byte_span){sample->bytes, sample->size};
}

static void assert_reads_exactly(int width, int rle_rows) {
    hdr_sample sample;
    byte_span hdr = make_hdr(&sample, width, rle_rows);
    float *rgb = read_sky(scratch_write("sky.HDR", hdr.bytes, hdr.size), (uint32_t)width, HEIGHT);
    for (int i = 0; i < width * HEIGHT; i++) {
        const uint8_t *pixel = sample.rgbe[i / width][i % width];
        for (int c = 0; c < 3; c++) assert_near(rgb[3 * i + c], pixel[3] ? pixel[c] * pow(2, pixel[3] - 136) : 0, 0);
    }
    free(rgb);
}

TEST(flat_and_coded_rows_decode_as_mantissa_times_a_power_of_two) {
    for (int width = 1; width <= MAX_WIDTH; width += width < 10 ? 1 : 29) {
        assert_reads_exactly(width, FLAT_ROWS);
        if (width < 8) continue;
        assert_reads_exactly(width, RLE_ROWS);
        assert_reads_exactly(width, MIXED_ROWS);
    }
}

static rutile_status try_hdr(byte_span data) { return try_sky("sky.hdr", data); }

#define TEXT(literal) ((byte_span){(const uint8_t *)(literal), sizeof(literal) - 1})

TEST(other_lines_of_a_header_are_passed_over) {
    byte_span hdr = TEXT("#?RGBE\n# A comment that goes on for much longer than any line which a reader has to keep\n"
                         "GAMMA=1\nFORMAT=32-bit_rle_rgbe \nEXPOSURE=2\n\n-Y  1 +X  1\n\x80\x40\x0a\x81");
    float *rgb = read_sky(scratch_write("sky.hdr", hdr.bytes, hdr.size), 1, 1);
    assert_memory_equal(rgb, ((float[]){1, 0.5f, 10 / 128.0f}), 3 * sizeof(float));
    free(rgb);
}

/* The pixels are numbered by their red, in the order in which they are stored. */
TEST(every_orientation_is_turned_upright) {
    static const char *const lines[][2] = {
        {"-Y 2 +X 3", "012345"}, {"-Y 2 -X 3", "210543"}, {"+Y 2 +X 3", "345012"}, {"+Y 2 -X 3", "543210"},
        {"+X 3 -Y 2", "024135"}, {"+X 3 +Y 2", "135024"}, {"-X 3 -Y 2", "420531"}, {"-X 3 +Y 2", "531420"},
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        char hdr[64], *end = hdr + sprintf(hdr, "#?RADIANCE\n\n%s\n", lines[i][0]);
        for (int pixel = 0; pixel < 6; pixel++) end += sprintf(end, "%d\x80\x80\x88", pixel);
        float *rgb = read_sky(scratch_write("sky.hdr", hdr, (size_t)(end - hdr)), 3, 2);
        for (size_t pixel = 0; pixel < 6; pixel++) assert_near(rgb[3 * pixel], lines[i][1][pixel], 0);
        free(rgb);
    }
}

/* Each file holds 1, 1 and 0.5. The results are by the published matrices. */
TEST(other_primaries_become_those_of_rec_709) {
#define AFTER(line) TEXT("#?RADIANCE\n" line "\n\n-Y 1 +X 1\n\x80\x80\x40\x81")
    const struct {
        byte_span data;
        float rgb[3];
    } skies[] = {
        {AFTER("FORMAT=32-bit_rle_xyze"), {1.4543f, 0.9275f, 0.3801f}},
        {AFTER("PRIMARIES= 0.708 0.292 0.170 0.797 0.131 0.046 0.3127 0.3290"), {1.0364f, 1.0042f, 0.4406f}},
        {AFTER("PRIMARIES=0 0 0 0 0 0 0 0"), {1, 1, 0.5f}},
    };
    for (size_t i = 0; i < COUNT_OF(skies); i++) {
        float *rgb = read_sky(scratch_write("sky.hdr", skies[i].data.bytes, skies[i].data.size), 1, 1);
        for (int c = 0; c < 3; c++) assert_near(rgb[c], skies[i].rgb[c], 2e-4);
        free(rgb);
    }
}

TEST(old_style_rle_may_repeat_a_pixel_for_a_whole_row) {
    byte_span hdr = TEXT("#?RADIANCE\n\n-Y 1 +X 1024\n\x80\x40\x20\x81\1\1\1\xff\1\1\1\3");
    float *rgb = read_sky(scratch_write("sky.hdr", hdr.bytes, hdr.size), 1024, 1);
    for (size_t x = 0; x < 1024; x++) assert_memory_equal(rgb + 3 * x, ((float[]){1, 0.5f, 0.25f}), 3 * sizeof(float));
    free(rgb);
}

TEST(each_fault_is_named_with_its_place) {
    const struct {
        byte_span data;
        const char *words;
    } faults[] = {
        {TEXT(""), "sky.hdr: not a Radiance HDR image"},
        {TEXT("<!DOCTYPE html>\n"), "sky.hdr: not a Radiance HDR image"},
        {TEXT("#?RADIANCE\nFORMAT=ascii\n\n-Y 1 +X 1\nrgbe"), "header: the format is not 32-bit_rle_rgbe"},
        {TEXT("#?RADIANCE\r\n\r\n-Y 1 +X 1\r\nrgbe"), "header: it ends in CR LF"},
        {TEXT("#?RADIANCE\n\n+X 1 -X 1\nrgbe"), "header: the size is not given as"},
        {TEXT("#?RADIANCE\n\n-Y -1 +X 1\nrgbe"), "header: the size is not given as"},
        {TEXT("#?RADIANCE\n\n-Y 0 +X 1\n"), "a size of 1x0 is out of range"},
        {TEXT("#?RADIANCE\n\n-Y 1 +X 4294967297\nrgbe"), "a size of 4294967297x1 is out of range"},
        {TEXT("#?RADIANCE\n\n-Y 16384 +X 16384\nrgbe"), "4 bytes cannot hold 16384x16384 pixels"},
        {TEXT("#?RADIANCE\n\n-Y 2 +X 1\nrgbe"), "sky.hdr: row 2 of 2: the image is cut off"},
        {TEXT("#?RADIANCE\n\n-Y 1 +X 8\n\2\2\0\11"), "row 1 of 1: the image is damaged: the row's width"},
        {TEXT("#?RADIANCE\n\n-Y 1 +X 8\n\2\2\0\10\x89r"), "row 1 of 1: the image is damaged: a run"},
        {TEXT("#?RADIANCE\n\n-Y 1 +X 8\n\2\2\0\10\0"), "row 1 of 1: the image is damaged: a run"},
    };
    for (size_t i = 0; i < COUNT_OF(faults); i++)
        assert_fails(try_hdr(faults[i].data), RUTILE_BAD_FILE, faults[i].words);
}

TEST(a_sky_must_be_there_and_have_a_known_ending) {
    float_image sky;
    assert_fails(formats_read_sky(scratch_path("no.hdr"), &sky, &test_error), RUTILE_BAD_FILE, "no.hdr: No such file");
    assert_fails(try_sky("sky.tif", TEXT("II*")), RUTILE_BAD_FILE, "sky.tif: a sky's file must end in .hdr or .exr");
}

TEST(a_sky_that_is_cut_off_anywhere_is_refused) {
    hdr_sample sample;
    assert_every_truncation_fails(make_hdr(&sample, 20, MIXED_ROWS), try_hdr, "the image is cut off");
    assert_every_truncation_fails(make_hdr(&sample, 20, RLE_ROWS), try_hdr, "the image is cut off");
}

TEST(a_damaged_sky_is_read_or_refused) {
    hdr_sample sample;
    assert_true(count_refused_mutations(make_hdr(&sample, 20, RLE_ROWS), try_hdr, "sky.hdr: ", 1000) > 200);
}

/* The means are those that stb_image finds. */
TEST(photographed_skies_have_their_known_means) {
    static const struct {
        const char *path;
        double mean;
    } skies[] = {
        {SHARED_FOLDER "/assets/env/noon_grass_1k.hdr", 3.00226},
        {SHARED_FOLDER "/assets/env/studio_small_03_1k.hdr", 1.88191},
        {SHARED_FOLDER "/assets/env/venice_sunset_1k.hdr", 0.464774},
    };
    enum { VALUES = 3 * 1024 * 512 };
    for (size_t i = 0; i < COUNT_OF(skies); i++) {
        if (access(skies[i].path, R_OK) != 0) skip();
        float *rgb = read_sky(skies[i].path, 1024, 512);
        double sum = 0;
        for (size_t k = 0; k < VALUES; k++) sum += rgb[k];
        assert_near(sum / VALUES, skies[i].mean, 1e-5);
        free(rgb);
    }
}

TEST(old_style_rle_is_read) {
    enum { WIDTH = 1 + 3 + 256 + 1 };
    static const char hdr[] = "#?RADIANCE\n\n-Y 1 +X 261\n\x80\x40\x20\x81\1\1\1\3\1\1\1\1\x80\x80\x80\x83";
    float *rgb = read_sky(scratch_write("old.hdr", hdr, sizeof hdr - 1), WIDTH, 1);
    for (size_t x = 0; x < WIDTH; x++) assert_near(rgb[3 * x + 1], x < WIDTH - 1 ? 0.5 : 4, 0);
    free(rgb);
}
