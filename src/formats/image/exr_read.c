/* OpenEXR in: the data window of the first part, from its channels R, G and B, or else Y.
 *
 * OpenEXR 3.1 has two readers for C. OpenEXRCore keeps floats, but knows neither DWA compression nor luminance with
 * chroma. ImfCRgbaFile knows both, and gives only halves. Halves are all that those two hold, except in a chunk that
 * DWA could not shrink: that is stored raw, and goes through OpenEXRCore. */
#include "formats/image/codecs.h"

#include "base/error.h"
#include "scene/checks.h"

#include <ImfCRgbaFile.h>
#include <openexr.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HALF_STRIP_ROWS = 64, PIXEL_BYTES = 3 * sizeof(float) };

typedef struct exr_reader {
    exr_context_t context;
    exr_decode_pipeline_t pipeline;
    exr_attr_box2i_t window;
    bool tiled, dwa;
    bool grey, chroma; /* the channel Y stands for R, G and B; RY and BY come with it */
    uint32_t chunk_width, chunk_height;
    float_image *image;
    rutile_error *error;
} exr_reader;

/* The library's first word on the failure in hand. It may speak while it holds the lock that guards the user's data. */
static _Thread_local char complaint[256];

static void keep_complaint(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)context;
    (void)code;
    if (!complaint[0]) snprintf(complaint, sizeof complaint, "%s", message);
}

/* EXR_ERR_OUT_OF_MEMORY is no exception: the decompressors return it for damaged data that would overrun them. */
static rutile_status status_of(const exr_reader *reader, exr_result_t result) {
    if (result == EXR_ERR_SUCCESS) {
        complaint[0] = '\0';
        return RUTILE_OK;
    }
    return FAIL(reader->error, RUTILE_BAD_FILE, "the image is cut off or damaged: %s",
                complaint[0] ? complaint : exr_get_default_error_message(result));
}

static const exr_attr_chlist_entry_t *find_channel(const exr_attr_chlist_t *channels, const char *name) {
    for (int i = 0; i < channels->num_channels; i++)
        if (strcmp(channels->entries[i].name.str, name) == 0) return &channels->entries[i];
    return NULL;
}

static bool has_full_channel(const exr_attr_chlist_t *channels, const char *name) {
    const exr_attr_chlist_entry_t *channel = find_channel(channels, name);
    return channel && channel->x_sampling == 1 && channel->y_sampling == 1;
}

static rutile_status read_channels(exr_reader *reader) {
    const exr_attr_chlist_t *channels;
    exr_compression_t compression;
    TRY(status_of(reader, exr_get_channels(reader->context, 0, &channels)));
    TRY(status_of(reader, exr_get_compression(reader->context, 0, &compression)));
    reader->grey =
        !(has_full_channel(channels, "R") && has_full_channel(channels, "G") && has_full_channel(channels, "B"));
    if (reader->grey && !has_full_channel(channels, "Y"))
        return FAIL(reader->error, RUTILE_BAD_FILE, "the image has neither the channels R, G and B, nor Y");
    reader->chroma = reader->grey && find_channel(channels, "RY");
    reader->dwa = compression == EXR_COMPRESSION_DWAA || compression == EXR_COMPRESSION_DWAB;
    return RUTILE_OK;
}

static rutile_status read_layout(exr_reader *reader) {
    exr_storage_t storage;
    TRY(status_of(reader, exr_get_storage(reader->context, 0, &storage)));
    reader->tiled = storage == EXR_STORAGE_TILED;
    if (!reader->tiled && storage != EXR_STORAGE_SCANLINE)
        return FAIL(reader->error, RUTILE_BAD_FILE, "a deep image cannot be a sky");
    exr_envmap_t mapping;
    if (exr_attr_get_envmap(reader->context, 0, "envmap", &mapping) == EXR_ERR_SUCCESS && mapping == EXR_ENVMAP_CUBE)
        return FAIL(reader->error, RUTILE_BAD_FILE, "a cube map cannot be a sky, which must be equirectangular");
    complaint[0] = '\0';

    TRY(status_of(reader, exr_get_data_window(reader->context, 0, &reader->window)));
    uint64_t width = (uint64_t)((int64_t)reader->window.max.x - reader->window.min.x + 1);
    uint64_t height = (uint64_t)((int64_t)reader->window.max.y - reader->window.min.y + 1);
    TRY(check_image_size(width, height, reader->error));
    reader->image->width = (uint32_t)width;
    reader->image->height = (uint32_t)height;

    int32_t columns = (int32_t)width, rows;
    TRY(status_of(reader, reader->tiled ? exr_get_tile_sizes(reader->context, 0, 0, 0, &columns, &rows)
                                        : exr_get_scanlines_per_chunk(reader->context, 0, &rows)));
    reader->chunk_width = (uint32_t)columns;
    reader->chunk_height = (uint32_t)rows;
    return RUTILE_OK;
}

/* Which of r, g and b a channel fills, or -1. */
static int component_of(const exr_reader *reader, const char *name) {
    if (reader->grey) return strcmp(name, "Y") == 0 ? 0 : -1;
    for (int c = 0; c < 3; c++)
        if (name[0] == "RGB"[c] && name[1] == '\0') return c;
    return -1;
}

static rutile_status decode_chunk(exr_reader *reader, const exr_chunk_info_t *chunk, float *corner) {
    bool raw = chunk->packed_size == chunk->unpacked_size;
    if (reader->dwa && !raw) return RUTILE_OK;
    exr_decode_pipeline_t *pipeline = &reader->pipeline;
    bool first = !pipeline->channels;
    TRY(status_of(reader,
                  (first ? exr_decoding_initialize : exr_decoding_update)(reader->context, 0, chunk, pipeline)));
    for (int i = 0; i < pipeline->channel_count; i++) {
        exr_coding_channel_info_t *channel = &pipeline->channels[i];
        int component = component_of(reader, channel->channel_name);
        channel->decode_to_ptr = component < 0 ? NULL : (uint8_t *)(corner + component);
        channel->user_data_type = EXR_PIXEL_FLOAT;
        channel->user_bytes_per_element = sizeof(float);
        /* At the true stride, the library picks a routine that fills all of any three halves, wanted or not. */
        channel->user_pixel_stride = reader->grey ? 2 * sizeof(float) : PIXEL_BYTES;
        channel->user_line_stride = PIXEL_BYTES * (int32_t)reader->image->width;
    }
    TRY(status_of(reader, exr_decoding_choose_default_routines(reader->context, 0, pipeline)));
    for (int i = 0; i < pipeline->channel_count; i++) pipeline->channels[i].user_pixel_stride = PIXEL_BYTES;
    if (raw) pipeline->decompress_fn = NULL; /* the library forgets this rule for B44 */
    return status_of(reader, exr_decoding_run(reader->context, 0, pipeline));
}

/* Finds the chunk of the largest level that starts at a pixel, and decodes it if `rgb` is given. */
static rutile_status visit_chunk(exr_reader *reader, uint32_t x, uint32_t y, float *rgb) {
    exr_chunk_info_t chunk;
    int column = (int)(x / reader->chunk_width), row = (int)(y / reader->chunk_height);
    int scanline = reader->window.min.y + (int)y;
    TRY(status_of(reader, reader->tiled ? exr_read_tile_chunk_info(reader->context, 0, column, row, 0, 0, &chunk)
                                        : exr_read_scanline_chunk_info(reader->context, 0, scanline, &chunk)));
    /* The library takes this size on trust. */
    uint64_t least_size = chunk.compression == EXR_COMPRESSION_NONE ? chunk.unpacked_size : 1;
    if (chunk.packed_size < least_size || chunk.packed_size > chunk.unpacked_size)
        return FAIL(reader->error, RUTILE_BAD_FILE, "the image is damaged: a chunk has the wrong size");
    return rgb ? decode_chunk(reader, &chunk, rgb + 3 * ((size_t)y * reader->image->width + x)) : RUTILE_OK;
}

static rutile_status walk_chunks(exr_reader *reader, float *rgb) {
    const float_image *image = reader->image;
    for (uint32_t y = 0; y < image->height; y += reader->chunk_height)
        for (uint32_t x = 0; x < image->width; x += reader->chunk_width)
            TRY(error_in_file(reader->error, visit_chunk(reader, x, y, rgb), "row %u of %u", y + 1, image->height));
    return RUTILE_OK;
}

static rutile_status read_floats(exr_reader *reader) {
    const float_image *image = reader->image;
    TRY(walk_chunks(reader, image->rgb));
    if (reader->grey)
        for (size_t i = 0; i < (size_t)image->width * image->height; i++)
            image->rgb[3 * i + 1] = image->rgb[3 * i + 2] = image->rgb[3 * i];
    return RUTILE_OK;
}

static bool read_half_strips(const exr_reader *reader, ImfInputFile *file, ImfRgba *strip) {
    const float_image *image = reader->image;
    float *rgb = image->rgb;
    for (uint32_t y = 0; y < image->height; y += HALF_STRIP_ROWS) {
        int top = reader->window.min.y + (int)y, rows = (int)MIN(HALF_STRIP_ROWS, image->height - y);
        /* The library wants the address that pixel (0, 0) would have, which may lie far outside the strip. */
        intptr_t origin = ((intptr_t)top * image->width + reader->window.min.x) * (intptr_t)sizeof *strip;
        ImfRgba *base = (ImfRgba *)((intptr_t)strip - origin); // NOLINT(performance-no-int-to-ptr)
        if (!ImfInputSetFrameBuffer(file, base, 1, image->width) || !ImfInputReadPixels(file, top, top + rows - 1))
            return false;
        for (const ImfRgba *pixel = strip; pixel < strip + (size_t)rows * image->width; pixel++) {
            *rgb++ = ImfHalfToFloat(pixel->r);
            *rgb++ = ImfHalfToFloat(pixel->g);
            *rgb++ = ImfHalfToFloat(pixel->b);
        }
    }
    return true;
}

/* A damaged header can mean one thing to each reader. */
static bool has_window(const ImfInputFile *file, const exr_attr_box2i_t *expected) {
    int left, top, right, bottom;
    ImfHeaderDataWindow(ImfInputHeader(file), &left, &top, &right, &bottom);
    return left == expected->min.x && top == expected->min.y && right == expected->max.x && bottom == expected->max.y;
}

static rutile_status read_halves(const exr_reader *reader, const char *path) {
    ImfRgba *strip = array_zeroed((size_t)HALF_STRIP_ROWS * reader->image->width, sizeof *strip);
    if (!strip) return FAIL_MEMORY(reader->error);
    ImfInputFile *file = ImfOpenInputFile(path);
    rutile_status status = RUTILE_OK;
    if (file && !has_window(file, &reader->window))
        status = FAIL(reader->error, RUTILE_BAD_FILE, "the image is damaged: its data window is ambiguous");
    else if (!file || !read_half_strips(reader, file, strip))
        status = FAIL(reader->error, RUTILE_BAD_FILE, "the image is cut off or damaged: %s", ImfErrorMessage());
    if (file) ImfCloseInputFile(file);
    free(strip);
    return status;
}

static rutile_status read_image(exr_reader *reader, const char *path) {
    TRY(read_layout(reader));
    TRY(read_channels(reader));
    TRY(walk_chunks(reader, NULL)); /* a file that is cut off fails before its pixels cost time or memory */
    float_image *image = reader->image;
    image->rgb = array_zeroed((size_t)image->width * image->height, PIXEL_BYTES);
    if (!image->rgb) return FAIL_MEMORY(reader->error);
    if (reader->dwa || reader->chroma) TRY(read_halves(reader, path));
    return reader->chroma ? RUTILE_OK : read_floats(reader);
}

rutile_status decode_exr(byte_span data, const char *path, float_image *image, rutile_error *error) {
    if (data.size < 4 || memcmp(data.bytes, "\x76\x2f\x31\x01", 4) != 0)
        return FAIL(error, RUTILE_BAD_FILE, "not an OpenEXR image");
    exr_reader reader = {.pipeline = EXR_DECODE_PIPELINE_INITIALIZER, .image = image, .error = error};
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = keep_complaint;
    complaint[0] = '\0';
    TRY(status_of(&reader, exr_start_read(&reader.context, path, &setup)));
    rutile_status status = read_image(&reader, path);
    exr_decoding_destroy(reader.context, &reader.pipeline);
    exr_finish(&reader.context);
    return status;
}
