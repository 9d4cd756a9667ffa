/* Decoding TGA and BMP, from files written byte by byte after the specifications. */
#include "images/damage.h"
#include "images/textures.h"

#define BYTES(...) ((byte_span){(const uint8_t[]){__VA_ARGS__}, sizeof((uint8_t[]){__VA_ARGS__})})
#define TWO(value) (uint8_t)(value), (uint8_t)((value) >> 8)
#define FOUR(value) TWO(value), TWO((value) >> 16)

/* Each file holds red, green and green above three blues. They are stored as blue, green, red. */
#define R 0, 0, 255
#define G 0, 255, 0
#define B 255, 0, 0
static const uint8_t opaque[] = {255, 0, 0,   255, 0, 255, 0,   255, 0, 255, 0,   255,
                                 0,   0, 255, 255, 0, 0,   255, 255, 0, 0,   255, 255};
static const uint8_t cutout[] = {255, 0, 0,   0,   0, 255, 0,   255, 0, 255, 0,   255,
                                 0,   0, 255, 255, 0, 0,   255, 255, 0, 0,   255, 255};

#define TGA(type, bits, descriptor) 0, 0, type, 0, 0, 0, 0, 0, FOUR(0), TWO(3), TWO(2), bits, descriptor

TEST(every_kind_of_tga_decodes_to_the_expected_pixels) {
    const struct {
        byte_span file;
        const uint8_t *expected;
    } kinds[] = {
        {BYTES(TGA(2, 24, 0), B, B, B, R, G, G), opaque},
        {BYTES(TGA(2, 24, 0x20), R, G, G, B, B, B), opaque},
        {BYTES(TGA(2, 24, 0x30), G, G, R, B, B, B), opaque},
        {BYTES(TGA(10, 24, 0), 0x81, B, 1, B, R, 0x81, G), opaque}, /* the second run crosses a row's end */
        {BYTES(TGA(10, 32, 8), 0x82, B, 255, 0, R, 0, 0x81, G, 255), cutout},
        {BYTES(TGA(10, 32, 8), 0x82, B, 0, 0, R, 0, 0x81, G, 0), opaque},
        {BYTES(TGA(10, 16, 0), 0x82, TWO(0x801f), 0, TWO(0x7c00), 0x81, TWO(0x83e0)), opaque},
        {BYTES(TGA(10, 16, 1), 0x82, TWO(0x801f), 0, TWO(0x7c00), 0x81, TWO(0x83e0)), cutout},
        {BYTES(2, 1, 1, TWO(5), TWO(3), 24, FOUR(0), TWO(3), TWO(2), 8, 0, 'i', 'd', R, G, B, 7, 7, 7, 5, 6, 6),
         opaque},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        assert_texture(kinds[i].file, 3, 2, kinds[i].expected, 0);
        assert_every_truncation_fails(kinds[i].file, try_texture, TEXTURE_PLACE);
        assert_true(count_refused_mutations(kinds[i].file, try_texture, TEXTURE_PLACE, 200) > 20);
    }
}

TEST(a_grey_tga_may_have_alpha) {
    uint8_t expected[6][4];
    for (int i = 0; i < 6; i++) memcpy(expected[i], (uint8_t[]){70, 70, 70, 255}, 4);
    assert_texture(BYTES(TGA(11, 8, 0), 0x85, 70), 3, 2, expected, 0);
    for (int i = 0; i < 6; i++) expected[i][3] = 90;
    assert_texture(BYTES(TGA(11, 16, 8), 0x85, 70, 90), 3, 2, expected, 0);
}

TEST(a_tga_may_say_that_its_alpha_is_premultiplied) {
    enum { EXTENSION = 18 + 5, FOOTER = EXTENSION + 495 };
    uint8_t file[FOOTER + 26] = {TGA(10, 32, 8), 0x85, 0, 17, 51, 51, [FOOTER - 1] = 4, FOUR(EXTENSION)},
                          expected[6][4];
    memcpy(file + FOOTER + 8, "TRUEVISION-XFILE.", 18);
    for (int i = 0; i < 6; i++) memcpy(expected[i], (uint8_t[]){255, 85, 0, 51}, 4);
    assert_texture((byte_span){file, sizeof file}, 3, 2, expected, 0);
}

/* `between` counts the bytes between the header and the pixels. */
#define BMP(height, bits, compression, between)                                                           \
    'B', 'M', FOUR(0), FOUR(0), FOUR(54 + (between)), FOUR(40), FOUR(3), FOUR(height), TWO(1), TWO(bits), \
        FOUR(compression), FOUR(0), FOUR(0), FOUR(0), FOUR((bits) <= 8 ? 3 : 0), FOUR(0)
#define PALETTE R, 0, G, 0, B, 0
#define PADDING 0, 0, 0

TEST(every_kind_of_bmp_decodes_to_the_expected_pixels) {
    const struct {
        byte_span file;
        const uint8_t *expected;
    } kinds[] = {
        {BYTES(BMP(2, 24, 0, 0), B, B, B, PADDING, R, G, G, PADDING), opaque},
        {BYTES(BMP(-2, 24, 0, 2), 9, 9, R, G, G, PADDING, B, B, B, PADDING), opaque},
        {BYTES(BMP(2, 32, 0, 0), B, 0, B, 0, B, 0, R, 0, G, 0, G, 0), opaque},
        {BYTES(BMP(2, 32, 0, 0), B, 255, B, 255, B, 255, R, 0, G, 255, G, 255), cutout},
        {BYTES(BMP(2, 16, 3, 12), FOUR(0xf800), FOUR(0x7e0), FOUR(0x1f), TWO(0x1f), TWO(0x1f), TWO(0x1f), TWO(0),
               TWO(0xf800), TWO(0x7e0), TWO(0x7e0), TWO(0)),
         opaque},
        {BYTES(BMP(2, 4, 0, 12), PALETTE, 0x22, 0x20, 0, 0, 0x01, 0x10, 0, 0), opaque},
        {BYTES(BMP(2, 4, 0, 0), PALETTE, 0x22, 0x20, 0, 0, 0x01, 0x10, 0, 0), opaque},
        {BYTES(BMP(2, 8, 1, 12), PALETTE, 3, 2, 0, 0, 0, 3, 0, 1, 1, 0, 0, 1), opaque},
        {BYTES(BMP(2, 4, 2, 12), PALETTE, 0, 3, 0x22, 0x20, 0, 0, 2, 0x01, 1, 0x10, 0, 1), opaque},
        {BYTES('B', 'M', FOUR(0), FOUR(0), FOUR(35), FOUR(12), TWO(3), TWO(2), TWO(1), TWO(8), R, G, B, 2, 2, 2, 0, 0,
               1, 1, 0),
         opaque},
    };
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        assert_texture(kinds[i].file, 3, 2, kinds[i].expected, 0);
        assert_every_truncation_fails(kinds[i].file, try_texture, "bad BMP: the image is cut off");
        assert_true(count_refused_mutations(kinds[i].file, try_texture, TEXTURE_PLACE, 100) > 10);
    }
}

TEST(a_bmp_that_wraps_another_format_is_named) {
    assert_fails(try_texture(BYTES(BMP(2, 0, 5, 0), 0)), RUTILE_BAD_FILE, "with compression 5 is not supported");
}
