/* Rendered text, against FreeType's own rasteriser. */
#include "text/fonts.h"

#include <freetype/freetype.h>

#define IN_THE_DARK "[sky]\nkind = 'none'\n"
#define ORTHOGRAPHIC "[camera]\nprojection = 'orthographic'\n"

enum { WIDTH = 1920, HEIGHT = 640, PIXELS_IN_AN_EM = 512 };

/* Rasterises `word` with FreeType at the glyph positions of the scene's first lettering, moved right by `shift`. */
static uint8_t *drawn_by_freetype(const char *path, const char *word, double shift) {
    uint8_t *pixels = calloc(WIDTH, HEIGHT);
    FT_Library freetype;
    FT_Face face;
    assert_false(FT_Init_FreeType(&freetype));
    assert_false(FT_New_Face(freetype, path, 0, &face) || FT_Set_Pixel_Sizes(face, 0, PIXELS_IN_AN_EM));
    assert_int_equal(scene->letterings.items[0].glyphs.count, strlen(word));
    for (size_t i = 0; word[i]; i++) {
        const float *at = scene->letterings.items[0].glyphs.items[i].position;
        FT_Vector origin = {lround(64 * (0.5 * WIDTH + (at[0] + shift) * PIXELS_IN_AN_EM)),
                            lround(64 * (0.5 * HEIGHT + at[1] * PIXELS_IN_AN_EM))};
        FT_Set_Transform(face, NULL, &origin);
        assert_false(FT_Load_Char(face, word[i], FT_LOAD_NO_HINTING | FT_LOAD_RENDER));
        const FT_Bitmap *bitmap = &face->glyph->bitmap;
        for (int row = 0, y = HEIGHT - face->glyph->bitmap_top; row < (int)bitmap->rows; row++, y++)
            for (int column = 0, x = face->glyph->bitmap_left; column < (int)bitmap->width; column++, x++)
                if (x >= 0 && x < WIDTH && y >= 0 && y < HEIGHT)
                    pixels[y * WIDTH + x] = MAX(pixels[y * WIDTH + x], bitmap->buffer[row * bitmap->pitch + column]);
    }
    FT_Done_FreeType(freetype);
    return pixels;
}

/* Intersection over union, of what is more than half covered. It frees the reference. */
static double overlap_with(uint8_t *reference, bool is_ink_dark, uint32_t samples) {
    test_picture picture = render_picture(scene, plain_render(WIDTH, HEIGHT, samples));
    double both = 0, either = 0;
    for (size_t i = 0; i < WIDTH * HEIGHT; i++) {
        bool is_seen = (picture.rgba[4 * i] > 0.5f) != is_ink_dark, is_drawn = reference[i] > 127;
        both += is_seen && is_drawn;
        either += is_seen || is_drawn;
    }
    assert_true(either > 20000);
    picture_free(&picture);
    free(reference);
    print_message("intersection over union: %.4f\n", both / either);
    return both / either;
}

static void check_against_freetype(const char *path) {
    const char *word = "Rag&8e";
    assert_ok(open_scene(IN_THE_DARK ORTHOGRAPHIC "height = %g\n[text.word]\ntext = '%s'\nfont = '%s'\nsize = 1",
                         (double)HEIGHT / PIXELS_IN_AN_EM, word, path));
    assert_true(overlap_with(drawn_by_freetype(path, word, 0), false, 16) >= 0.995);
}

TEST(a_truetype_font_looks_as_freetype_draws_it) { check_against_freetype(SERIF_FILE); }

TEST(a_cff_font_looks_as_freetype_draws_it) {
    if (access(CFF_FILE, R_OK) != 0) skip();
    check_against_freetype(CFF_FILE);
}

/* The camera is below the word, and the lit floor has a radiance of 1. */
TEST(a_words_shadow_is_its_projection) {
    assert_ok(open_scene(IN_THE_DARK ORTHOGRAPHIC "height = %g\nat = [0, 0.2, 0]\n"
                                                  "[sun]\ntoward = [2, 1, 0]\nirradiance = %g\n"
                                                  "[[object]]\nshape = 'plane'\nsize = 20\nmaterial = 'white'\n"
                                                  "[materials.white]\nbase = 1\nspecular = 0\n"
                                                  "[text.word]\ntext = 'Shade'\nfont = '" SERIF_FILE
                                                  "'\nsize = 1\ncolor = 0\n"
                                                  "at = [1.25, 0.5, 0]\nrotate = [-90, 0, 0]",
                         (double)HEIGHT / PIXELS_IN_AN_EM, M_PI * sqrt(5)));
    assert_true(overlap_with(drawn_by_freetype(SERIF_FILE, "Shade", 1.25 - 2 * 0.5), true, 1) >= 0.95);
}

typedef struct edge_count {
    double partial, edge;
} edge_count;

static float ink_at(const test_picture *picture, uint32_t x, uint32_t y) {
    return (float)picture_pixel(picture, x, y).x;
}

/* A pixel counts as an edge once across and once down, so that the ratio does not depend on the edge's slope. */
static test_picture count_edges(dvec3 middle, double pixel, uint32_t width, uint32_t height, edge_count *count) {
    assert_ok(open_scene(IN_THE_DARK ORTHOGRAPHIC "height = %g\nat = [%.9g, %.9g, 1]\nlook_at = [%.9g, %.9g, 0]\n"
                                                  "[text.word]\ntext = 'Pito'\nfont = '" SERIF_FILE
                                                  "'\nsize = 1\nrotate = [0, 0, 20]",
                         pixel * height, middle.x, middle.y, middle.x, middle.y));
    test_picture picture = render_picture(scene, plain_render(width, height, 32));
    for (uint32_t y = 0; y + 1 < height; y++)
        for (uint32_t x = 0; x + 1 < width; x++) {
            float ink = ink_at(&picture, x, y);
            count->partial += ink > 0.01f && ink < 0.99f;
            count->edge += (ink > 0.5f) != (ink_at(&picture, x + 1, y) > 0.5f);
            count->edge += (ink > 0.5f) != (ink_at(&picture, x, y + 1) > 0.5f);
        }
    return picture;
}

TEST(edges_are_as_sharp_from_64_times_closer) {
    const double pixel = 1.0 / 128;
    edge_count far = {0}, near = {0};
    test_picture whole = count_edges(0, pixel, 300, 200, &far);
    random_stream random = {3};
    for (int windows = 0; windows < 24;) {
        uint32_t x = random_bits(&random) % whole.width, y = random_bits(&random) % whole.height;
        if (fabsf(ink_at(&whole, x, y) - 0.5f) > 0.3f) continue;
        test_picture window = count_edges(xyz(x + 0.5 - 150, 100 - 0.5 - y, 0) * pixel, pixel / 64, 64, 64, &near);
        picture_free(&window);
        windows++;
    }
    picture_free(&whole);
    print_message("partial pixels for each edge: %.3f, and %.3f\n", far.partial / far.edge, near.partial / near.edge);
    assert_true(near.edge > 1000);
    assert_near((near.partial / near.edge) / (far.partial / far.edge), 1, 0.05);
}
