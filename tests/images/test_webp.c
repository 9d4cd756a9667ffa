/* WebP textures, as libwebp's encoder writes them. */
#include "images/damage.h"
#include "images/textures.h"

#include <webp/encode.h>

enum { WIDTH = 21, HEIGHT = 13 };

static uint8_t rgba[HEIGHT][WIDTH][4];

/* Encodes a smooth gradient, which lossy compression preserves well. The caller frees the bytes. */
static byte_span make_webp(bool is_lossless) {
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            memcpy(rgba[y][x], (uint8_t[]){200 - x - y, 90 + x, 30 + 2 * y, 255 - x * y}, 4);
    uint8_t *bytes;
    size_t size = is_lossless ? WebPEncodeLosslessRGBA(**rgba, WIDTH, HEIGHT, 4 * WIDTH, &bytes)
                              : WebPEncodeRGBA(**rgba, WIDTH, HEIGHT, 4 * WIDTH, 100, &bytes);
    assert_true(size > 0);
    return (byte_span){bytes, size};
}

TEST(lossless_is_exact_and_lossy_is_near_with_its_alpha_exact) {
    for (int is_lossless = 0; is_lossless < 2; is_lossless++) {
        byte_span file = make_webp(is_lossless);
        assert_texture(file, WIDTH, HEIGHT, rgba, is_lossless ? 0 : 4);
        WebPFree((void *)file.bytes);
    }
}

TEST(a_damaged_webp_is_read_or_refused) {
    for (int is_lossless = 0; is_lossless < 2; is_lossless++) {
        byte_span file = make_webp(is_lossless);
        assert_fails(try_texture((byte_span){file.bytes, file.size / 2}), RUTILE_BAD_FILE,
                     "bad WebP: the image is cut off");
        assert_true(count_refused_mutations(file, try_texture, TEXTURE_PLACE, 500) > 50);
        WebPFree((void *)file.bytes);
    }
}
