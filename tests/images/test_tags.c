/* Orientation and colour tags, in each format that has them. */
#include "images/textures.h"
#include "support/optics.h"
#include "support/scenes.h"
#include "support/scratch.h"
#include "support/shading.h"

#include <jpeglib.h>
#include <lcms2.h>
#include <png.h>
#include <webp/encode.h>

enum { WIDTH = 3, HEIGHT = 2, PIXELS = WIDTH * HEIGHT };

static const uint8_t rgba[PIXELS][4] = {{200, 90, 70, 255}, {110, 180, 90, 255},  {70, 90, 200, 255},
                                        {30, 30, 30, 255},  {128, 128, 128, 255}, {220, 200, 120, 255}};

typedef struct file_tags {
    uint8_t orientation;
    byte_span profile;
} file_tags;

#define EXIF(orientation)                                                                                             \
    {                                                                                                                 \
        'E', 'x', 'i', 'f', 0, 0, 'M', 'M', 0, 42, 0, 0, 0, 8, 0, 1, 1, 0x12, 0, 3, 0, 0, 0, 1, 0, orientation, 0, 0, \
            0, 0, 0, 0                                                                                                \
    }
enum { EXIF_PREFIX = 6 };

static png_structp start_png(memory_file *file, png_infop *info, int depth, int type) {
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    *info = png_create_info_struct(png);
    memory_open(file);
    png_init_io(png, file->stream);
    png_set_IHDR(png, *info, WIDTH, HEIGHT, depth, type, 0, 0, 0);
    return png;
}

/* The EXIF data follows the pixels. */
static byte_span end_png(memory_file *file, png_structp png, png_infop info, const void *pixels, uint8_t orientation) {
    const uint8_t exif[] = EXIF(orientation);
    png_write_info(png, info);
    for (size_t y = 0; y < HEIGHT; y++) png_write_row(png, (const uint8_t *)pixels + y * png_get_rowbytes(png, info));
    png_write_chunk(png, (png_const_bytep) "eXIf", exif + EXIF_PREFIX, sizeof exif - EXIF_PREFIX);
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    return memory_close(file);
}

static byte_span make_png(file_tags tags, memory_file *file) {
    png_infop info;
    png_structp png = start_png(file, &info, 8, PNG_COLOR_TYPE_RGBA);
    if (tags.profile.size) png_set_iCCP(png, info, "own", 0, tags.profile.bytes, (png_uint_32)tags.profile.size);
    return end_png(file, png, info, rgba, tags.orientation);
}

static byte_span make_jpeg_of(J_COLOR_SPACE space, file_tags tags, memory_file *file) {
    struct jpeg_error_mgr handler;
    struct jpeg_compress_struct jpeg = {.err = jpeg_std_error(&handler)};
    jpeg_create_compress(&jpeg);
    memory_open(file);
    jpeg_stdio_dest(&jpeg, file->stream);
    jpeg.image_width = WIDTH;
    jpeg.image_height = HEIGHT;
    jpeg.in_color_space = space == JCS_CMYK ? JCS_CMYK : JCS_EXT_RGBA;
    jpeg.input_components = 4;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, space);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg_start_compress(&jpeg, TRUE);
    const uint8_t exif[] = EXIF(tags.orientation);
    jpeg_write_marker(&jpeg, JPEG_APP0 + 1, exif, sizeof exif);
    if (tags.profile.size) jpeg_write_icc_profile(&jpeg, tags.profile.bytes, (unsigned)tags.profile.size);
    jpeg_write_scanlines(&jpeg, (JSAMPROW[]){(JSAMPROW)rgba[0], (JSAMPROW)rgba[WIDTH]}, HEIGHT);
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    return memory_close(file);
}

static byte_span make_jpeg(file_tags tags, memory_file *file) { return make_jpeg_of(JCS_RGB, tags, file); }

static void put_chunk(FILE *stream, const char *name, const void *bytes, size_t size) {
    fputs(name, stream);
    fwrite(&(uint32_t){(uint32_t)size}, 4, 1, stream);
    fwrite(bytes, 1, size, stream);
    if (size % 2) fputc(0, stream);
}

static byte_span make_webp(file_tags tags, memory_file *file) {
    enum { RIFF_HEADER = 12, HAS_PROFILE = 0x20, HAS_EXIF = 8 };
    uint8_t *plain;
    size_t size = WebPEncodeLosslessRGBA(*rgba, WIDTH, HEIGHT, 4 * WIDTH, &plain);
    const uint8_t exif[] = EXIF(tags.orientation);
    const uint8_t features[10] = {HAS_EXIF | (tags.profile.size ? HAS_PROFILE : 0), [4] = WIDTH - 1, [7] = HEIGHT - 1};
    memory_open(file);
    fwrite(plain, 1, RIFF_HEADER, file->stream);
    put_chunk(file->stream, "VP8X", features, sizeof features);
    if (tags.profile.size) put_chunk(file->stream, "ICCP", tags.profile.bytes, tags.profile.size);
    fwrite(plain + RIFF_HEADER, 1, size - RIFF_HEADER, file->stream);
    put_chunk(file->stream, "EXIF", exif + EXIF_PREFIX, sizeof exif - EXIF_PREFIX);
    WebPFree(plain);
    byte_span whole = memory_close(file);
    memcpy(file->bytes + 4, &(uint32_t){(uint32_t)whole.size - 8}, 4);
    return whole;
}

static byte_span (*const makers[])(file_tags, memory_file *) = {make_png, make_jpeg, make_webp};

TEST(every_orientation_is_turned_upright) {
    /* The stored pixels in the order in which they are shown, from the EXIF standard's figure. */
    static const char *const shown[] = {"012345", "210543", "543210", "345012", "031425", "304152", "524130", "251403"};
    for (size_t maker = 0; maker < COUNT_OF(makers); maker++) {
        for (uint8_t orientation = 1; orientation <= 8; orientation++) {
            uint8_t expected[PIXELS][4];
            for (int i = 0; i < PIXELS; i++) memcpy(expected[i], rgba[shown[orientation - 1][i] - '0'], 4);
            memory_file file;
            assert_texture(makers[maker]((file_tags){orientation}, &file), orientation > 4 ? HEIGHT : WIDTH,
                           orientation > 4 ? WIDTH : HEIGHT, expected, makers[maker] == make_jpeg);
            free(file.bytes);
        }
    }
}

/* Closes the profile. The bytes last until the next call. */
static byte_span bytes_of(cmsHPROFILE profile) {
    static uint8_t bytes[4096];
    cmsUInt32Number size;
    assert_true(cmsSaveProfileToMem(profile, NULL, &size) && size <= sizeof bytes);
    assert_true(cmsSaveProfileToMem(profile, bytes, &size));
    cmsCloseProfile(profile);
    return (byte_span){bytes, size};
}

static byte_span display_p3(void) {
    cmsToneCurve *curve =
        cmsBuildParametricToneCurve(NULL, 4, (double[]){2.4, 1 / 1.055, .055 / 1.055, 1 / 12.92, .04045});
    cmsHPROFILE profile = cmsCreateRGBProfile(&(cmsCIExyY){0.3127, 0.329, 1},
                                              &(cmsCIExyYTRIPLE){{.68, .32, 1}, {.265, .69, 1}, {.15, .06, 1}},
                                              (cmsToneCurve *[]){curve, curve, curve});
    cmsFreeToneCurve(curve);
    return bytes_of(profile);
}

/* The published matrix from Display P3 to sRGB. */
static double linear_srgb_from_p3(const uint8_t *p3, int channel) {
    static const double matrix[3][3] = {{1.2249, -0.2247, 0}, {-0.0420, 1.0419, 0}, {-0.0197, -0.0786, 1.0979}};
    double sum = 0;
    for (int c = 0; c < 3; c++) sum += matrix[channel][c] * srgb_decoded(p3[c] / 255.0);
    return sum;
}

/* Asserts that an sRGB code value is within 1 of a linear value's encoding. */
static void assert_code(uint8_t code, double linear) {
    assert_true(srgb_decoded((code - 1) / 255.0) <= linear && linear <= srgb_decoded((code + 1) / 255.0));
}

/* Frees the file. The caller destroys the scene. */
static const uint8_t *read_as_srgb(byte_span file, rutile_scene **scene) {
    assert_ok(read_texture(file, scene));
    free((void *)file.bytes);
    return scene_image_rgba(*scene, scene_srgb_image(*scene, 0));
}

static void assert_converted_from_p3(byte_span file) {
    rutile_scene *scene;
    const uint8_t *srgb = read_as_srgb(file, &scene), *stored = scene_image_rgba(scene, 0);
    for (int i = 0; i < 4 * PIXELS; i++) {
        assert_near(stored[i], ((const uint8_t *)rgba)[i], 1);
        assert_code(srgb[i], i % 4 == 3 ? 1 : linear_srgb_from_p3(stored + i - i % 4, i % 4));
    }
    scene_destroy(scene);
}

TEST(a_profile_or_chromaticities_give_the_colours_in_srgb) {
    memory_file file;
    for (size_t i = 0; i < COUNT_OF(makers); i++)
        assert_converted_from_p3(makers[i]((file_tags){1, display_p3()}, &file));
    png_infop info;
    png_structp png = start_png(&file, &info, 8, PNG_COLOR_TYPE_RGBA);
    png_set_cHRM(png, info, 0.3127, 0.329, .68, .32, .265, .69, .15, .06);
    assert_converted_from_p3(end_png(&file, png, info, rgba, 1));
}

static void assert_is_taken_as_srgb(byte_span file) {
    rutile_scene *scene;
    read_as_srgb(file, &scene);
    assert_int_equal(scene->images.count, 1);
    scene_destroy(scene);
}

TEST(srgb_by_any_name_and_a_damaged_profile_change_nothing) {
    memory_file file;
    assert_is_taken_as_srgb(make_jpeg((file_tags){1, bytes_of(cmsCreate_sRGBProfile())}, &file));
    assert_is_taken_as_srgb(make_jpeg((file_tags){1, {display_p3().bytes, 150}}, &file));
    png_infop info;
    png_structp png = start_png(&file, &info, 8, PNG_COLOR_TYPE_RGBA);
    png_set_gAMA(png, info, 0.45455);
    png_set_cHRM(png, info, 0.3127, 0.329, .64, .33, .3, .6, .15, .06);
    assert_is_taken_as_srgb(end_png(&file, png, info, rgba, 1));
}

TEST(a_linear_png_of_16_bits_keeps_its_shadows) {
    static const uint8_t greys[PIXELS][2] = {{0, 40}, {0, 100}, {0, 200}, {1, 150}, {40, 0}, {200, 0}};
    memory_file file;
    png_infop info;
    png_structp png = start_png(&file, &info, 16, PNG_COLOR_TYPE_GRAY);
    png_set_gAMA(png, info, 1);
    rutile_scene *scene;
    const uint8_t *srgb = read_as_srgb(end_png(&file, png, info, greys, 1), &scene);
    for (size_t i = 0; i < PIXELS; i++)
        for (size_t c = 0; c < 4; c++)
            assert_code(srgb[4 * i + c], c == 3 ? 1 : (256 * greys[i][0] + greys[i][1]) / 65535.0);
    scene_destroy(scene);
}

TEST(a_grey_profile_gives_its_curve) {
    cmsToneCurve *curve = cmsBuildGamma(NULL, 1.8);
    file_tags tags = {1, bytes_of(cmsCreateGrayProfile(cmsD50_xyY(), curve))};
    cmsFreeToneCurve(curve);
    memory_file file;
    rutile_scene *scene;
    const uint8_t *srgb = read_as_srgb(make_jpeg_of(JCS_GRAYSCALE, tags, &file), &scene);
    for (size_t i = 0; i < PIXELS; i++) assert_code(srgb[4 * i], pow(scene_image_rgba(scene, 0)[4 * i] / 255.0, 1.8));
    scene_destroy(scene);
}

/* A press on which cyan and black print grey, in proportion to their lightness, and the other inks print nothing. */
static cmsInt32Number print_grey(const cmsUInt16Number cmyk[], cmsUInt16Number lab[], void *unused) {
    cmsFloat2LabEncodedV2(lab, &(cmsCIELab){100 * (1 - cmyk[0] / 65535.0) * (1 - cmyk[3] / 65535.0), 0, 0});
    return true;
}

TEST(cmyk_goes_through_its_profile) {
    cmsHPROFILE press = cmsCreateProfilePlaceholder(NULL);
    cmsSetProfileVersion(press, 2.1);
    cmsSetDeviceClass(press, cmsSigOutputClass);
    cmsSetColorSpace(press, cmsSigCmykData);
    cmsSetPCS(press, cmsSigLabData);
    cmsPipeline *table = cmsPipelineAlloc(NULL, 4, 3);
    cmsStage *grid = cmsStageAllocCLut16bit(NULL, 2, 4, 3, NULL);
    assert_true(cmsStageSampleCLut16bit(grid, print_grey, NULL, 0) && cmsPipelineInsertStage(table, cmsAT_END, grid) &&
                cmsWriteTag(press, cmsSigAToB0Tag, table));
    cmsPipelineFree(table);
    memory_file file;
    rutile_scene *scene;
    const uint8_t *srgb = read_as_srgb(make_jpeg_of(JCS_CMYK, (file_tags){1, bytes_of(press)}, &file), &scene);
    for (size_t i = 0; i < PIXELS; i++) {
        uint8_t without_cyan = scene_image_rgba(scene, 0)[4 * i];
        assert_near(without_cyan, rgba[i][0], 1); /* Adobe's inks are stored inverted, so there is no black */
        for (size_t c = 0; c < 3; c++) assert_code(srgb[4 * i + c], pow((100 * without_cyan / 255.0 + 16) / 116, 3));
        assert_int_equal(srgb[4 * i + 3], 255);
    }
    scene_destroy(scene);
}

TEST(one_image_is_converted_as_a_colour_and_not_as_data) {
    memory_file file;
    rutile_scene *scene = new_scene();
    byte_span png = make_png((file_tags){1, display_p3()}, &file);
    rutile_material_desc material = lambert(1);
    assert_ok(rutile_scene_add_image_file(scene, scratch_write("p3.png", png.bytes, png.size),
                                          &material.base_color_texture.image, &test_error));
    free(file.bytes);
    material.base_color_texture.nearest = true;
    material.metallic_roughness_texture = material.base_color_texture;
    material.roughness = 1;
    add_shape(scene, quad_shape(), material, pose_at(xyz(0.5, 0, 0.5), 0.5));
    test_stage stage = stage_for_test(scene, plain_render(1, 1, 1));
    shading_inputs inputs = shading_along(&stage, xyz(0.1, 1, 0.2), xyz(0.1, 0, 0.2));
    assert_near(inputs.base_color.x, linear_srgb_from_p3(rgba[0], 0), 0.006);
    assert_near(inputs.roughness, rgba[0][1] / 255.0, 1e-6);
    test_stage_free(&stage);
}

TEST(gltf_ignores_the_tags) {
    memory_file file;
    rutile_scene *scene = new_scene();
    encoded_image image = {make_png((file_tags){6, display_p3()}, &file), TEXTURE_PLACE, .ignores_tags = true};
    assert_ok(textures_reserve(scene, &image, &test_error));
    assert_ok(textures_decode(scene, &image, 1, 1, &test_error));
    assert_true(scene->images.count == 1 && scene->images.items[0].width == WIDTH);
    assert_memory_equal(scene_image_rgba(scene, 0), rgba, sizeof rgba);
    rutile_scene_destroy(scene);
    free(file.bytes);
}
