/* Decodes OpenEXR for use as a sky: the display window of the beauty layer, converted to Rec. 709 primaries. This file
 * reads the header and checks the chunks with the C library; exr_pixels.cpp decodes the pixels. */
#include "formats/image/codecs.h"

#include "base/error.h"
#include "formats/image/cube_map.h"
#include "formats/image/exr_pixels.h"
#include "formats/image/primaries.h"
#include "scene/checks.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LARGEST_HALF 65504.0f

enum { PIXEL_BYTES = 3 * sizeof(float) };

typedef struct exr_reader {
    exr_context_t context;
    exr_selection selection;
    bool holds_halves;
    float_image *image;
    rutile_error *error;
} exr_reader;

/* OpenEXRCore's first message about the current failure. It is thread-local because the error handler can run while the
 * library holds the lock on the context's user data. */
static _Thread_local char library_error[256];

static void store_library_error(exr_const_context_t context, exr_result_t code, const char *message) {
    (void)context;
    (void)code;
    if (!library_error[0]) snprintf(library_error, sizeof library_error, "%s", message);
}

static rutile_status status_of(const exr_reader *reader, exr_result_t result) {
    if (result == EXR_ERR_SUCCESS) {
        library_error[0] = '\0';
        return RUTILE_OK;
    }
    return FAIL(reader->error, RUTILE_BAD_FILE, "the image is cut off or damaged: %s",
                library_error[0] ? library_error : exr_get_default_error_message(result));
}

/* Tests the result of reading an optional attribute, and discards any message. */
static bool is_found(exr_result_t result) {
    library_error[0] = '\0';
    return result == EXR_ERR_SUCCESS;
}

/* OpenEXRCore reports a compression method newer than itself as a damaged file, so detect that first. */
static rutile_status check_compression(byte_span file, rutile_error *error) {
    enum { FIRST_HTJ2K = 10, HEADER_BYTES = 1 << 20 };
    static const char attribute[] = "compression\0compression\0\1\0\0"; /* its name, type and size */
    const uint8_t *found = memmem(file.bytes, MIN(file.size - 1, HEADER_BYTES), attribute, sizeof attribute);
    unsigned method = found ? found[sizeof attribute] : 0;
    if (method < EXR_COMPRESSION_LAST_TYPE) return RUTILE_OK;
    char name[32];
    snprintf(name, sizeof name, "number %u", method);
    return FAIL(error, RUTILE_BAD_FILE, "its compression, %s, is not supported; save the image with ZIP or PIZ",
                method == FIRST_HTJ2K       ? "HTJ2K256"
                : method == FIRST_HTJ2K + 1 ? "HTJ2K32"
                                            : name);
}

/* ---- Channels ---- */

/* A channel's full name is "layer.channel", or just "channel" in the default layer. */
typedef struct exr_layer {
    const exr_attr_chlist_t *channels;
    const char *name;
    size_t length; /* of the layer's name, including the dot */
} exr_layer;

static const exr_attr_chlist_entry_t *find_channel(exr_layer layer, const char *letter, const char *word) {
    for (int i = 0; i < layer.channels->num_channels; i++) {
        const char *name = layer.channels->entries[i].name.str;
        if (strncmp(name, layer.name, layer.length) != 0) continue;
        if (strcasecmp(name + layer.length, letter) == 0 || strcasecmp(name + layer.length, word) == 0)
            return &layer.channels->entries[i];
    }
    return NULL;
}

/* Ranks a layer by how likely it is to be the beauty pass: the default layer first, then the names that renderers
 * use. */
static int rank_of(exr_layer layer) {
    static const char *const names[] = {"Composite.Combined.", "Combined.", "beauty.", "rgba.", "rgb.", "FinalImage."};
    if (layer.length == 0) return COUNT_OF(names) + 1;
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        size_t length = strlen(names[i]);
        if (layer.length >= length && strncasecmp(layer.name + layer.length - length, names[i], length) == 0)
            return (int)(COUNT_OF(names) - i);
    }
    return 0;
}

static bool is_full_resolution(const exr_attr_chlist_entry_t *channel) {
    return channel && channel->x_sampling == 1 && channel->y_sampling == 1;
}

/* Selects the layer of `channel` if it outranks the best so far. Any RGB layer outranks any luminance layer. */
static void consider_layer(exr_reader *reader, int part, const exr_attr_chlist_t *channels,
                           const exr_attr_chlist_entry_t *channel, int *best) {
    enum { RANK_OF_COLOR = 100 };
    const char *name = channel->name.str, *dot = strrchr(name, '.');
    exr_layer layer = {channels, name, dot ? (size_t)(dot + 1 - name) : 0};
    const char *own = name + layer.length;
    bool is_color = strcasecmp(own, "R") == 0 || strcasecmp(own, "red") == 0;
    int rank = rank_of(layer) + (is_color ? RANK_OF_COLOR : 0);
    if (rank <= *best || !is_full_resolution(channel) || (!is_color && strcasecmp(own, "Y") != 0)) return;
    const exr_attr_chlist_entry_t *green = find_channel(layer, "G", "green"), *blue = find_channel(layer, "B", "blue");
    if (is_color ? !is_full_resolution(green) || !is_full_resolution(blue) : find_channel(layer, "X", "X") != NULL)
        return; /* Y with an X is a vector, not luminance */
    *best = rank;
    reader->holds_halves = channel->pixel_type == EXR_PIXEL_HALF;
    reader->selection.part = part;
    reader->selection.channels[0] = name;
    reader->selection.channels[1] = is_color ? green->name.str : NULL;
    reader->selection.channels[2] = is_color ? blue->name.str : NULL;
    reader->selection.has_chroma = !is_color && part == 0 && !dot && find_channel(layer, "RY", "RY");
}

static rutile_status select_channels(exr_reader *reader) {
    int parts, best = -1;
    bool has_deep_part = false;
    TRY(status_of(reader, exr_get_count(reader->context, &parts)));
    for (int part = 0; part < parts; part++) {
        const exr_attr_chlist_t *channels;
        exr_storage_t storage;
        TRY(status_of(reader, exr_get_channels(reader->context, part, &channels)));
        TRY(status_of(reader, exr_get_storage(reader->context, part, &storage)));
        bool is_deep_data = storage != EXR_STORAGE_SCANLINE && storage != EXR_STORAGE_TILED;
        has_deep_part |= is_deep_data;
        for (int i = 0; !is_deep_data && i < channels->num_channels; i++)
            consider_layer(reader, part, channels, &channels->entries[i], &best);
    }
    if (best >= 0) return RUTILE_OK;
    return FAIL(reader->error, RUTILE_BAD_FILE,
                has_deep_part ? "a deep image cannot be a sky"
                              : "the image has neither the channels R, G and B, nor Y");
}

/* ---- Pixels ---- */

static rutile_status size_of(exr_attr_box2i_t window, float_image *image, rutile_error *error) {
    uint64_t width = (uint64_t)((int64_t)window.max.x - window.min.x + 1);
    uint64_t height = (uint64_t)((int64_t)window.max.y - window.min.y + 1);
    TRY(check_image_size(width, height, error));
    *image = (float_image){.width = (uint32_t)width, .height = (uint32_t)height};
    return RUTILE_OK;
}

static rutile_status check_chunk(const exr_reader *reader, exr_result_t result, const exr_chunk_info_t *chunk) {
    TRY(status_of(reader, result));
    uint64_t least_size = chunk->compression == EXR_COMPRESSION_NONE ? chunk->unpacked_size : 1;
    if (chunk->packed_size >= least_size && chunk->packed_size <= chunk->unpacked_size) return RUTILE_OK;
    return FAIL(reader->error, RUTILE_BAD_FILE, "the image is damaged: a chunk has the wrong size");
}

/* Checks the chunks of the top mip level, so that a truncated file fails before its pixels are allocated. */
static rutile_status check_chunks(const exr_reader *reader) {
    exr_const_context_t context = reader->context;
    int part = reader->selection.part, width = (int)reader->image->width, height = (int)reader->image->height;
    exr_storage_t storage;
    int32_t columns = width, rows;
    TRY(status_of(reader, exr_get_storage(context, part, &storage)));
    bool is_tiled = storage == EXR_STORAGE_TILED;
    TRY(status_of(reader, is_tiled ? exr_get_tile_sizes(context, part, 0, 0, &columns, &rows)
                                   : exr_get_scanlines_per_chunk(context, part, &rows)));
    for (int y = 0; y < height; y += rows) {
        for (int x = 0; x < width; x += columns) {
            exr_chunk_info_t chunk;
            exr_result_t result =
                is_tiled ? exr_read_tile_chunk_info(context, part, x / columns, y / rows, 0, 0, &chunk)
                         : exr_read_scanline_chunk_info(context, part, reader->selection.data_window.min.y + y, &chunk);
            TRY(error_in_file(reader->error, check_chunk(reader, result, &chunk), "row %d of %d", y + 1, height));
        }
    }
    return RUTILE_OK;
}

static rutile_status read_data_window(exr_reader *reader) {
    exr_selection *selection = &reader->selection;
    float_image *image = reader->image;
    TRY(status_of(reader, exr_get_data_window(reader->context, selection->part, &selection->data_window)));
    TRY(size_of(selection->data_window, image, reader->error));
    TRY(check_chunks(reader));
    size_t count = (size_t)image->width * image->height;
    image->rgb = array_zeroed(count, PIXEL_BYTES);
    char cause[256];
    rutile_status status =
        image->rgb ? exr_read_pixels(selection, image->rgb, cause, sizeof cause) : RUTILE_OUT_OF_MEMORY;
    if (status == RUTILE_OUT_OF_MEMORY) return FAIL_MEMORY(reader->error);
    if (status != RUTILE_OK) return FAIL(reader->error, status, "the image is cut off or damaged: %s", cause);
    return RUTILE_OK;
}

/* Clamps halves that overflowed to infinity (as a sun's do), expands grey to RGB, and converts to Rec. 709. */
static void finish_colors(const exr_reader *reader) {
    const float_image *image = reader->image;
    bool is_grey = !reader->selection.channels[1] && !reader->selection.has_chroma;
    float *rgb = image->rgb;
    size_t count = 3 * (size_t)image->width * image->height;
    if (reader->holds_halves)
        for (size_t i = 0; i < count; i++) rgb[i] = rgb[i] == INFINITY ? LARGEST_HALF : rgb[i];
    if (is_grey)
        for (size_t i = 0; i < count; i += 3) rgb[i + 1] = rgb[i + 2] = rgb[i];
    exr_attr_chromaticities_t c;
    if (!is_grey &&
        is_found(exr_attr_get_chromaticities(reader->context, reader->selection.part, "chromaticities", &c)))
        convert_to_rec709(
            image, &(chromaticities){
                       {c.red_x, c.red_y}, {c.green_x, c.green_y}, {c.blue_x, c.blue_y}, {c.white_x, c.white_y}});
}

/* Crops or pads the data window to the display window. Padding is black. */
static rutile_status fit_display_window(const exr_reader *reader) {
    exr_attr_box2i_t data = reader->selection.data_window, display;
    TRY(status_of(reader, exr_get_display_window(reader->context, reader->selection.part, &display)));
    if (memcmp(&data, &display, sizeof data) == 0) return RUTILE_OK;
    float_image shown, *stored = reader->image;
    TRY(size_of(display, &shown, reader->error));
    shown.rgb = array_zeroed((size_t)shown.width * shown.height, PIXEL_BYTES);
    if (!shown.rgb) return FAIL_MEMORY(reader->error);
    int64_t left = MAX(data.min.x, display.min.x), right = MIN(data.max.x, display.max.x);
    for (int64_t y = MAX(data.min.y, display.min.y); left <= right && y <= MIN(data.max.y, display.max.y); y++)
        memcpy(shown.rgb + 3 * ((y - display.min.y) * shown.width + left - display.min.x),
               stored->rgb + 3 * ((y - data.min.y) * stored->width + left - data.min.x),
               (size_t)(right - left + 1) * PIXEL_BYTES);
    free(stored->rgb);
    *stored = shown;
    return RUTILE_OK;
}

static rutile_status read_image(exr_reader *reader) {
    TRY(select_channels(reader));
    TRY(read_data_window(reader));
    finish_colors(reader);
    exr_envmap_t mapping;
    bool is_cube = is_found(exr_attr_get_envmap(reader->context, reader->selection.part, "envmap", &mapping)) &&
                   mapping == EXR_ENVMAP_CUBE;
    return is_cube ? cube_map_to_equirectangular(reader->image, reader->error) : fit_display_window(reader);
}

rutile_status decode_exr(byte_span data, const char *path, float_image *image, rutile_error *error) {
    if (!span_starts_with(data, "\x76\x2f\x31\x01")) return FAIL(error, RUTILE_BAD_FILE, "not an OpenEXR image");
    TRY(check_compression(data, error));
    exr_reader reader = {.selection.path = path, .image = image, .error = error};
    exr_context_initializer_t setup = EXR_DEFAULT_CONTEXT_INITIALIZER;
    setup.error_handler_fn = store_library_error;
    library_error[0] = '\0';
    TRY(status_of(&reader, exr_start_read(&reader.context, path, &setup)));
    rutile_status status = read_image(&reader);
    exr_finish(&reader.context);
    return status;
}
