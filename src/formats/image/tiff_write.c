/* Encodes TIFF with libtiff: RGB of 8 or 16 bits, in deflated strips. Alpha is associated (premultiplied), which
 * Photoshop opens as transparency. It would open unassociated alpha as a spare channel of an opaque picture. */
#include "formats/image/codecs.h"

#include "base/error.h"
#include "formats/image/color_profile.h"
#include "formats/image/software_tag.h"

#include <stdio.h>
#include <stdlib.h>
#include <tiffio.h>

/* Higher levels take several times as long, and make a render only a few percent smaller. */
enum { DEFLATE_LEVEL = 1, STRIP_BYTES = 1 << 17, PIXELS_PER_INCH = 72 };

typedef struct tiff_output {
    byte_array *file;
    uint64_t position;
} tiff_output;

static tmsize_t write_bytes(thandle_t handle, void *bytes, tmsize_t size) {
    tiff_output *output = handle;
    if (!byte_array_write_at(output->file, output->position, bytes, (size_t)size)) return -1;
    output->position += (uint64_t)size;
    return size;
}

static tmsize_t read_nothing(thandle_t handle, void *bytes, tmsize_t size) {
    (void)handle, (void)bytes, (void)size;
    return 0;
}

static toff_t size_of(thandle_t handle) { return ((tiff_output *)handle)->file->count; }

static toff_t seek(thandle_t handle, toff_t offset, int whence) {
    tiff_output *output = handle;
    return output->position = offset + (whence == SEEK_SET   ? 0
                                        : whence == SEEK_CUR ? output->position
                                                             : size_of(handle));
}

static int close_nothing(thandle_t handle) {
    (void)handle;
    return 0;
}

/* Returning 1 stops libtiff from printing. */
static int ignore_message(TIFF *tiff, void *context, const char *module, const char *format, va_list arguments) {
    (void)tiff, (void)context, (void)module, (void)format, (void)arguments;
    return 1;
}

static bool set_layout(TIFF *tiff, const output_pixels *pixels, int channels) {
    int bits = pixels->srgb16 ? 16 : 8;
    uint32_t strip_rows = STRIP_BYTES / (pixels->width * (uint32_t)(channels * bits / 8)) + 1;
    return TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, pixels->width) &&
           TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, pixels->height) && TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, bits) &&
           TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, channels) &&
           (channels == 3 || TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, &(uint16_t){EXTRASAMPLE_ASSOCALPHA})) &&
           TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB) &&
           TIFFSetField(tiff, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) &&
           TIFFSetField(tiff, TIFFTAG_ROWSPERSTRIP, MIN(strip_rows, pixels->height)) &&
           TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_ADOBE_DEFLATE) &&
           TIFFSetField(tiff, TIFFTAG_ZIPQUALITY, DEFLATE_LEVEL) &&
           TIFFSetField(tiff, TIFFTAG_PREDICTOR, PREDICTOR_HORIZONTAL);
}

/* libtiff stores the software's name and the profile at the end of the file, where formats_picture_origin looks. */
static bool set_metadata(TIFF *tiff, bool is_data) {
    icc_profile profile;
    return TIFFSetField(tiff, TIFFTAG_XRESOLUTION, (double)PIXELS_PER_INCH) &&
           TIFFSetField(tiff, TIFFTAG_YRESOLUTION, (double)PIXELS_PER_INCH) &&
           TIFFSetField(tiff, TIFFTAG_RESOLUTIONUNIT, RESUNIT_INCH) &&
           (is_data ||
            (srgb_profile_create(&profile) && TIFFSetField(tiff, TIFFTAG_ICCPROFILE, profile.size, profile.bytes))) &&
           TIFFSetField(tiff, TIFFTAG_SOFTWARE, TIFF_SOFTWARE_TAG);
}

/* Readers blend the stored codes, so it is those that are multiplied by alpha. */
static void premultiply_row(const output_pixels *pixels, size_t y, size_t channels, void *row) {
    for (size_t x = 0, from = 4 * y * pixels->width; x < pixels->width; x++, from += 4) {
        for (size_t c = 0; c < channels; c++) {
            if (pixels->srgb16) {
                uint32_t color = c < 3 ? pixels->srgb16[from + c] : UINT16_MAX;
                ((uint16_t *)row)[channels * x + c] =
                    (uint16_t)((color * pixels->srgb16[from + 3] + UINT16_MAX / 2) / UINT16_MAX);
            } else {
                uint32_t color = c < 3 ? pixels->srgb[from + c] : UINT8_MAX;
                ((uint8_t *)row)[channels * x + c] =
                    (uint8_t)((color * pixels->srgb[from + 3] + UINT8_MAX / 2) / UINT8_MAX);
            }
        }
    }
}

static bool write_image(TIFF *tiff, const output_pixels *pixels) {
    size_t channels = output_is_opaque(pixels) ? 3 : 4;
    void *row = array_zeroed(pixels->width, channels * sizeof(uint16_t));
    bool is_written = row && set_layout(tiff, pixels, (int)channels) && set_metadata(tiff, pixels->is_data);
    for (uint32_t y = 0; is_written && y < pixels->height; y++) {
        premultiply_row(pixels, y, channels, row);
        is_written = TIFFWriteScanline(tiff, row, y, 0) == 1;
    }
    free(row);
    return is_written && TIFFWriteDirectory(tiff);
}

/* The size has been checked and the output goes to memory, so a failure can only be a lack of memory. */
rutile_status encode_tiff(const output_pixels *pixels, byte_array *file, rutile_error *error) {
    TIFFOpenOptions *options = TIFFOpenOptionsAlloc();
    if (!options) return FAIL_MEMORY(error);
    TIFFOpenOptionsSetErrorHandlerExtR(options, ignore_message, NULL);
    TIFFOpenOptionsSetWarningHandlerExtR(options, ignore_message, NULL);
    tiff_output output = {.file = file};
    TIFF *tiff = TIFFClientOpenExt("TIFF", "w", &output, read_nothing, write_bytes, seek, close_nothing, size_of, NULL,
                                   NULL, options);
    TIFFOpenOptionsFree(options);
    bool is_written = tiff && write_image(tiff, pixels);
    if (tiff) TIFFClose(tiff);
    return is_written ? RUTILE_OK : FAIL_MEMORY(error);
}
