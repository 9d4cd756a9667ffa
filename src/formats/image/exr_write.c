/* Encodes OpenEXR with OpenEXRCore: 32-bit float RGBA, and any further layers, in ZIP-compressed scanlines. Chunks are
 * compressed on several threads, and then written in order. */
#include "formats/image/codecs.h"

#include "base/error.h"
#include "base/parallel.h"
#include "formats/image/software_tag.h"

#include <openexr.h>
#include <stdlib.h>
#include <string.h>

#define TRY_EXR(call)                               \
    do {                                            \
        exr_result_t tried = (call);                \
        if (tried != EXR_ERR_SUCCESS) return tried; \
    } while (0)

static size_t layer_channels(const output_pixels *pixels) { return pixels->layers ? pixels->layers->channel_count : 0; }

/* RGBA comes first, and then the layers' channels. */
static const char *channel_name(const output_pixels *pixels, size_t index) {
    static const char rgba[4][2] = {"R", "G", "B", "A"};
    return index < 4 ? rgba[index] : pixels->layers->channels[index - 4];
}

/* Without an error handler, OpenEXRCore prints to stderr. */
static void ignore_message(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)context;
    (void)code;
    (void)message;
}

/* Writes may be out of order: the chunk offset table comes last, into a gap that was left for it. */
static int64_t write_at(exr_const_context_t context, void *user, const void *bytes, uint64_t size, uint64_t offset,
                        exr_stream_error_func_ptr_t report) {
    (void)context;
    (void)report;
    return byte_array_write_at(user, offset, bytes, size) ? (int64_t)size : -1;
}

enum { CHUNK_ROWS = 16 }; /* of ZIP compression */

typedef struct exr_chunk {
    exr_result_t result;
    void *bytes;
    size_t size;
} exr_chunk;

/* Takes the place of the pipeline's write. Readers treat a chunk as uncompressed if its size equals the raw size.
 * OpenEXRCore 3.1 keeps compressed data of exactly that size, so the raw data is stored in that case. */
static exr_result_t keep_chunk(exr_encode_pipeline_t *pipeline) {
    exr_chunk *chunk = pipeline->encoding_user_data;
    bool is_raw = pipeline->compressed_bytes == pipeline->packed_bytes;
    chunk->size = pipeline->compressed_bytes;
    chunk->bytes = array_copy(is_raw ? pipeline->packed_buffer : pipeline->compressed_buffer, chunk->size, 1);
    return chunk->bytes ? EXR_ERR_SUCCESS : EXR_ERR_OUT_OF_MEMORY;
}

static exr_attr_box2i_t box_of(uint32_t x, uint32_t y, uint32_t width, uint32_t height) {
    return (exr_attr_box2i_t){{.x = (int32_t)x, .y = (int32_t)y},
                              {.x = (int32_t)(x + width - 1), .y = (int32_t)(y + height - 1)}};
}

static exr_result_t write_header(exr_context_t context, const output_pixels *pixels) {
    int part;
    TRY_EXR(exr_add_part(context, NULL, EXR_STORAGE_SCANLINE, &part));
    exr_attr_box2i_t data = box_of(pixels->x, pixels->y, pixels->width, pixels->height);
    exr_attr_box2i_t display = pixels->frame_width ? box_of(0, 0, pixels->frame_width, pixels->frame_height) : data;
    TRY_EXR(exr_initialize_required_attr(context, part, &display, &data, 1, &(exr_attr_v2f_t){0}, 1,
                                         EXR_LINEORDER_INCREASING_Y, EXR_COMPRESSION_ZIP));
    TRY_EXR(exr_attr_set_string(context, part, "software", SOFTWARE_NAME));
    for (size_t c = 0; c < 4 + layer_channels(pixels); c++)
        TRY_EXR(exr_add_channel(context, part, channel_name(pixels, c), EXR_PIXEL_FLOAT, EXR_PERCEPTUALLY_LOGARITHMIC,
                                1, 1));
    for (size_t i = 0; pixels->layers && i < pixels->layers->attribute_count; i++)
        TRY_EXR(exr_attr_set_string(context, part, pixels->layers->attributes[i].name,
                                    pixels->layers->attributes[i].value));
    return exr_write_header(context);
}

typedef struct compression {
    exr_context_t context;
    const output_pixels *pixels;
    exr_chunk *chunks;
} compression;

/* The file has its channels sorted by name, so each is looked up. */
static void point_at_values(const output_pixels *pixels, const float *rgba, const float *layers,
                            exr_coding_channel_info_t *channel) {
    size_t i = 0;
    while (strcmp(channel->channel_name, channel_name(pixels, i)) != 0) i++;
    channel->encode_from_ptr = (const uint8_t *)(i < 4 ? rgba + i : layers + (i - 4));
    channel->user_pixel_stride = (int32_t)((i < 4 ? 4 : layer_channels(pixels)) * sizeof(float));
    channel->user_line_stride = channel->user_pixel_stride * (int32_t)pixels->width;
}

/* `layers` has room for the chunk's values in the layers' channels. */
static exr_result_t run_pipeline(const compression *c, size_t index, float *layers, exr_encode_pipeline_t *pipeline) {
    const output_pixels *pixels = c->pixels;
    size_t y = index * CHUNK_ROWS;
    exr_chunk_info_t info;
    TRY_EXR(exr_write_scanline_chunk_info(c->context, 0, (int)(pixels->y + y), &info));
    TRY_EXR(exr_encoding_initialize(c->context, 0, &info, pipeline));
    size_t first = y * pixels->width, count = MIN(CHUNK_ROWS, pixels->height - y) * pixels->width;
    for (size_t i = 0; pixels->layers && i < count; i++)
        pixels->layers->read_pixel(pixels->layers->context, first + i, layers + i * layer_channels(pixels));
    for (int i = 0; i < pipeline->channel_count; i++)
        point_at_values(pixels, pixels->linear + 4 * first, layers, &pipeline->channels[i]);
    TRY_EXR(exr_encoding_choose_default_routines(c->context, 0, pipeline));
    pipeline->yield_until_ready_fn = NULL; /* the default refuses a chunk that is out of order */
    pipeline->write_fn = keep_chunk;
    pipeline->encoding_user_data = &c->chunks[index];
    return exr_encoding_run(c->context, 0, pipeline);
}

static void compress_chunk(void *context, size_t index) {
    const compression *c = context;
    exr_encode_pipeline_t pipeline = EXR_ENCODE_PIPELINE_INITIALIZER;
    float *layers = array_zeroed((size_t)CHUNK_ROWS * c->pixels->width * layer_channels(c->pixels), sizeof *layers);
    c->chunks[index].result = layers ? run_pipeline(c, index, layers, &pipeline) : EXR_ERR_OUT_OF_MEMORY;
    free(layers);
    exr_encoding_destroy(c->context, &pipeline);
}

static exr_result_t write_chunks(exr_context_t context, const output_pixels *pixels) {
    size_t count = (pixels->height + CHUNK_ROWS - 1) / CHUNK_ROWS;
    exr_chunk *chunks = array_zeroed(count, sizeof *chunks);
    if (!chunks) return EXR_ERR_OUT_OF_MEMORY;
    parallel_for(pixels->threads, count, compress_chunk, &(compression){context, pixels, chunks});
    exr_result_t result = EXR_ERR_SUCCESS;
    for (size_t i = 0; i < count; i++) {
        if (result == EXR_ERR_SUCCESS) result = chunks[i].result;
        if (result == EXR_ERR_SUCCESS)
            result = exr_write_scanline_chunk(context, 0, (int)(pixels->y + i * CHUNK_ROWS), chunks[i].bytes,
                                              chunks[i].size);
        free(chunks[i].bytes);
    }
    free(chunks);
    return result;
}

static exr_result_t write_image(const output_pixels *pixels, byte_array *file) {
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = ignore_message;
    setup.user_data = file;
    setup.write_fn = write_at;
    exr_context_t context;
    TRY_EXR(exr_start_write(&context, "picture", EXR_WRITE_FILE_DIRECTLY, &setup));
    exr_result_t result = write_header(context, pixels);
    if (result == EXR_ERR_SUCCESS) result = write_chunks(context, pixels);
    exr_result_t finished = exr_finish(&context);
    return result == EXR_ERR_SUCCESS ? finished : result;
}

rutile_status encode_exr(const output_pixels *pixels, byte_array *file, rutile_error *error) {
    exr_result_t result = write_image(pixels, file);
    if (result == EXR_ERR_SUCCESS) return RUTILE_OK;
    if (result == EXR_ERR_OUT_OF_MEMORY || result == EXR_ERR_WRITE_IO) return FAIL_MEMORY(error);
    return FAIL(error, RUTILE_WRITE_FAILED, "cannot be encoded as OpenEXR: %s", exr_get_default_error_message(result));
}
