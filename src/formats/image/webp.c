/* Decodes and encodes still WebP images with libwebp. */
#include "formats/image/codecs.h"

#include "base/error.h"
#include "formats/image/decoding.h"
#include "formats/image/software_tag.h"

#include <stdlib.h>
#include <string.h>
#include <webp/decode.h>
#include <webp/demux.h>
#include <webp/encode.h>
#include <webp/mux.h>

enum { DEFAULT_QUALITY = 95 };

static rutile_status status_of(VP8StatusCode code, rutile_error *error) {
    switch (code) {
    case VP8_STATUS_OK: return RUTILE_OK;
    case VP8_STATUS_OUT_OF_MEMORY: return FAIL_MEMORY(error);
    case VP8_STATUS_NOT_ENOUGH_DATA: return FAIL(error, RUTILE_BAD_FILE, "bad WebP: " CUT_OFF);
    default: return FAIL(error, RUTILE_BAD_FILE, "bad WebP: the image is damaged");
    }
}

/* Empty if the file has no such chunk. */
static byte_span find_chunk(const WebPDemuxer *demuxer, const char *name) {
    WebPChunkIterator found;
    if (!WebPDemuxGetChunk(demuxer, name, 1, &found)) return (byte_span){0};
    byte_span content = {found.chunk.bytes, found.chunk.size};
    WebPDemuxReleaseChunkIterator(&found);
    return content;
}

static rutile_status read_tags(byte_span data, image_tags *tags, rutile_error *error) {
    WebPDemuxer *demuxer = WebPDemux(&(WebPData){data.bytes, data.size});
    byte_span profile = find_chunk(demuxer, "ICCP"), exif = find_chunk(demuxer, "EXIF");
    WebPDemuxDelete(demuxer);
    TRY(tags_set_icc_profile(tags, profile, error));
    return tags_parse_exif(tags, exif, error);
}

rutile_status decode_webp(byte_span data, texture_pixels *pixels, rutile_error *error) {
    WebPDecoderConfig config;
    if (!WebPInitDecoderConfig(&config)) return FAIL(error, RUTILE_BAD_FILE, "libwebp is of another version");
    TRY(status_of(WebPGetFeatures(data.bytes, data.size, &config.input), error));
    if (config.input.has_animation) return FAIL(error, RUTILE_BAD_FILE, "an animated WebP is not a texture");
    if (!pixels->rgba) {
        pixels->width = (uint32_t)config.input.width;
        pixels->height = (uint32_t)config.input.height;
        return pixels->tags ? read_tags(data, pixels->tags, error) : RUTILE_OK;
    }
    size_t stride = 4 * (size_t)pixels->width;
    config.output.colorspace = MODE_RGBA;
    config.output.is_external_memory = true;
    config.output.u.RGBA = (WebPRGBABuffer){pixels->rgba, (int)stride, stride * pixels->height};
    return status_of(WebPDecode(data.bytes, data.size, &config), error);
}

/* Lossy compression bleeds colour between neighbouring pixels, even transparent ones. So give each transparent pixel
 * the colour of the nearest visible one, by a two-pass distance transform. */
static void dilate_colors(uint8_t *rgba, uint8_t *distances, size_t width, size_t count) {
    for (size_t i = 0; i < count; i++) distances[i] = rgba[4 * i + 3] > 0 ? 0 : UINT8_MAX;
    for (size_t step = 0; step < 2 * count; step++) {
        bool is_down = step < count;
        size_t i = is_down ? step : 2 * count - 1 - step;
        for (int is_row = 0; is_row < 2; is_row++) {
            size_t gap = is_row ? 1 : width, near = is_down ? i - gap : i + gap;
            if (near >= count || (is_row && near / width != i / width) || distances[near] + 1 >= distances[i]) continue;
            distances[i] = distances[near] + 1;
            memcpy(rgba + 4 * i, rgba + 4 * near, 3);
        }
    }
}

static rutile_status add_software_tag(WebPData image, byte_array *file, rutile_error *error) {
    const WebPData exif = {(const uint8_t *)EXIF_SOFTWARE_TAG, sizeof EXIF_SOFTWARE_TAG - 1};
    WebPData tagged = {0};
    WebPMux *mux = WebPMuxCreate(&image, false);
    if (WebPMuxSetChunk(mux, "EXIF", &exif, false) == WEBP_MUX_OK && WebPMuxAssemble(mux, &tagged) == WEBP_MUX_OK)
        *file = (byte_array){array_copy(tagged.bytes, tagged.size, 1), tagged.size, tagged.size};
    WebPDataClear(&tagged);
    WebPMuxDelete(mux);
    return file->items ? RUTILE_OK : FAIL_MEMORY(error);
}

static bool compress_image(const output_pixels *pixels, const uint8_t *rgba, WebPMemoryWriter *output) {
    WebPConfig config;
    WebPPicture picture;
    float quality = (float)(pixels->quality ?: DEFAULT_QUALITY);
    if (!WebPConfigPreset(&config, WEBP_PRESET_DEFAULT, quality) || !WebPPictureInit(&picture)) return false;
    config.thread_level = pixels->threads > 1; /* alpha is then compressed beside the colour */
    picture.width = (int)pixels->width;
    picture.height = (int)pixels->height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = output;
    bool is_done = WebPPictureImportRGBA(&picture, rgba, 4 * picture.width) && WebPEncode(&config, &picture);
    WebPPictureFree(&picture);
    return is_done;
}

/* Colour is lossy and alpha is lossless. No profile is written, which in WebP means sRGB. */
rutile_status encode_webp(const output_pixels *pixels, byte_array *file, rutile_error *error) {
    size_t count = (size_t)pixels->width * pixels->height;
    uint8_t *rgba = array_zeroed(count, 4 + 1);
    if (!rgba) return FAIL_MEMORY(error);
    memcpy(rgba, pixels->srgb, 4 * count);
    dilate_colors(rgba, rgba + 4 * count, pixels->width, count);
    WebPMemoryWriter output;
    WebPMemoryWriterInit(&output);
    bool is_done = compress_image(pixels, rgba, &output);
    free(rgba);
    rutile_status status = is_done ? add_software_tag((WebPData){output.mem, output.size}, file, error)
                                   : FAIL(error, RUTILE_WRITE_FAILED, "cannot be encoded as WebP");
    WebPMemoryWriterClear(&output);
    return status;
}
