/* Chooses a texture's decoder, and applies the image's orientation and colour profile. */
#include "formats/image/texture.h"

#include "base/digest.h"
#include "base/error.h"
#include "base/parallel.h"
#include "formats/image/color_profile.h"
#include "formats/image/decoding.h"
#include "formats/image/orientation.h"
#include "scene/material.h"

#include <stdlib.h>

static const struct {
    const char *signature;
    texture_decoder *decode;
} texture_formats[] = {
    {"\x89PNG\r\n\x1a\n", decode_png},
    {"\xff\xd8", decode_jpeg},
    {"RIFF", decode_webp},
    {KTX_SIGNATURE, decode_ktx2},
    {"II", decode_tiff},
    {"MM", decode_tiff},
    {"BM", decode_bmp},
};

static rutile_status decode_by_signature(byte_span data, texture_pixels *pixels, rutile_error *error) {
    for (size_t i = 0; i < COUNT_OF(texture_formats); i++)
        if (span_starts_with(data, texture_formats[i].signature)) return texture_formats[i].decode(data, pixels, error);
    if (data.size >= 8 && memcmp(data.bytes + 4, "ftyp", 4) == 0) return decode_avif(data, pixels, error);
    if (looks_like_tga(data)) return decode_tga(data, pixels, error);
    return FAIL(error, RUTILE_BAD_FILE, "not a PNG, JPEG, WebP, AVIF, KTX2, TIFF, BMP or TGA image");
}

/* ---- One image ---- */

typedef struct image_header {
    texture_pixels stored;
    uint32_t width, height; /* after the orientation is applied */
    unsigned orientation;
    color_transform to_srgb;
} image_header;

/* After a success, the caller destroys `header->to_srgb`. */
static rutile_status read_header(const encoded_image *image, image_header *header, rutile_error *error) {
    image_tags tags = {0};
    texture_pixels stored = {.tags = image->ignores_tags ? NULL : &tags};
    rutile_status status = decode_by_signature(image->data, &stored, error);
    bool is_sideways = orientation_swaps_sides(tags.orientation);
    *header = (image_header){
        .stored = {stored.width, stored.height, .is_cmyk = stored.is_cmyk, .has_only_xy = stored.has_only_xy},
        .width = is_sideways ? stored.height : stored.width,
        .height = is_sideways ? stored.width : stored.height,
        .orientation = tags.orientation,
        .to_srgb = status == RUTILE_OK && stored.tags ? color_transform_create(&stored) : (color_transform){0},
    };
    free(tags.profile.items);
    return status;
}

/* Adds an image of the header's size to the scene, and a second one if it needs an sRGB copy. Destroys
 * `header->to_srgb`. */
static rutile_status reserve(rutile_scene *scene, image_header *header, rutile_id *id, rutile_error *error) {
    bool needs_copy = header->to_srgb.lcms;
    color_transform_destroy(&header->to_srgb);
    rutile_id added;
    TRY(scene_add_image(scene, header->width, header->height, &added, error));
    rutile_status status = needs_copy ? scene_add_image(scene, header->width, header->height, NULL, error) : RUTILE_OK;
    if (status != RUTILE_OK) {
        scene_drop_last_image(scene);
        return status;
    }
    scene->images.items[added].has_srgb_copy = needs_copy;
    *id = added;
    return RUTILE_OK;
}

/* Decodes to 8 or 16 bits per sample, and applies the orientation. */
static rutile_status decode_oriented(byte_span data, const image_header *header, bool is_16_bit, uint8_t *oriented,
                                     rutile_error *error) {
    texture_pixels pixels = header->stored;
    size_t pixel_size = is_16_bit ? 8 : 4;
    bool is_turned = orientation_moves_pixels(header->orientation);
    pixels.is_16_bit = is_16_bit;
    pixels.rgba = is_turned ? array_zeroed((size_t)pixels.width * pixels.height, pixel_size) : oriented;
    if (!pixels.rgba) return FAIL_MEMORY(error);
    rutile_status status = decode_by_signature(data, &pixels, error);
    if (!is_turned) return status;
    if (status == RUTILE_OK)
        copy_with_orientation(pixels.rgba, pixels.width, pixels.height, pixel_size, header->orientation, oriented);
    free(pixels.rgba);
    return status;
}

static rutile_status fill_srgb_copy(byte_span data, const image_header *header, const uint8_t *stored, uint8_t *srgb,
                                    rutile_error *error) {
    size_t count = (size_t)header->width * header->height;
    if (!header->to_srgb.is_16_bit) {
        color_transform_apply(&header->to_srgb, stored, srgb, count);
        return RUTILE_OK;
    }
    uint8_t *samples16 = array_zeroed(count, 4 * sizeof(uint16_t));
    rutile_status status = samples16 ? decode_oriented(data, header, true, samples16, error) : FAIL_MEMORY(error);
    if (status == RUTILE_OK) color_transform_apply(&header->to_srgb, samples16, srgb, count);
    free(samples16);
    return status;
}

static rutile_status fill_from(const rutile_scene *scene, const encoded_image *image, const image_header *header,
                               rutile_error *error) {
    const scene_image *reserved = &scene->images.items[image->id];
    if (header->width != reserved->width || header->height != reserved->height ||
        !header->to_srgb.lcms == reserved->has_srgb_copy)
        return FAIL(error, RUTILE_BAD_FILE, FILE_CHANGED);
    uint8_t *stored = scene_image_rgba(scene, image->id);
    TRY(decode_oriented(image->data, header, false, stored, error));
    if (reserved->has_srgb_copy)
        TRY(fill_srgb_copy(image->data, header, stored, scene_image_rgba(scene, image->id + 1), error));
    if (header->stored.is_cmyk) cmyk_to_rgba(stored, (size_t)header->width * header->height);
    if (header->stored.has_only_xy && !image->is_not_normal_map)
        rebuild_normal_z(stored, (size_t)header->width * header->height);
    return RUTILE_OK;
}

static rutile_status decode(const rutile_scene *scene, const encoded_image *image, rutile_error *error) {
    image_header header;
    TRY(read_header(image, &header, error));
    rutile_status status = fill_from(scene, image, &header, error);
    color_transform_destroy(&header.to_srgb);
    return status;
}

static rutile_status fill(const rutile_scene *scene, const encoded_image *image, rutile_error *error) {
    if (!scene->cache) return decode(scene, image, error);
    uint64_t key = digest_bytes(digest_text(0, "decoded image"), image->data.bytes, image->data.size);
    key = DIGEST_WORDS(key, image->ignores_tags, image->is_not_normal_map);
    if (scene_recall_image(scene, image->id, key)) return RUTILE_OK;
    TRY(decode(scene, image, error));
    scene_remember_image(scene, image->id, key);
    return RUTILE_OK;
}

static rutile_status add_decoded(rutile_scene *scene, byte_span data, rutile_id *id, rutile_error *error) {
    encoded_image image = {.data = data};
    image_header header;
    TRY(read_header(&image, &header, error));
    TRY(reserve(scene, &header, &image.id, error));
    rutile_status status = fill(scene, &image, error);
    while (status != RUTILE_OK && scene->images.count > image.id) scene_drop_last_image(scene);
    if (status == RUTILE_OK && id) *id = image.id;
    return status;
}

rutile_status texture_read_file(rutile_scene *scene, const char *path, rutile_id *id, rutile_error *error) {
    byte_span file;
    TRY(file_read(path, &file, error));
    rutile_status status = error_in_file(error, add_decoded(scene, file, id, error), "%s", path);
    file_free(&file);
    return status;
}

/* ---- Many images ---- */

/* Turns a bad image into a warning, and marks it as lost. Any other failure, such as a lack of memory, is passed on. */
static rutile_status leave_out(rutile_scene *scene, const encoded_image *image, const rutile_error *cause,
                               rutile_error *error) {
    if (cause->status != RUTILE_BAD_FILE)
        return error_in_file(error, FAIL(error, cause->status, "%s", cause->message), "%s", image->place);
    warnings_add_alike(&scene->warnings, cause->message, image->place, "%s: %s; its textures are left out",
                       image->place, cause->message);
    if (image->id != RUTILE_NONE) scene->images.items[image->id].is_lost = true;
    return RUTILE_OK;
}

static void take_lost_images_from_materials(rutile_scene *scene) {
    for (size_t i = 0; i < scene->materials.count; i++) {
        rutile_material_desc *material = &scene->materials.items[i];
        for (size_t t = 0; material_texture(material, t); t++) {
            rutile_id image = material_texture(material, t)->image;
            if (image != RUTILE_NONE && scene->images.items[image].is_lost) material_remove_image(material, image);
        }
    }
}

rutile_status textures_reserve(rutile_scene *scene, encoded_image *image, rutile_error *error) {
    image_header header;
    rutile_error cause;
    image->id = RUTILE_NONE;
    if (read_header(image, &header, &cause) != RUTILE_OK) return leave_out(scene, image, &cause, error);
    return error_in_file(error, reserve(scene, &header, &image->id, error), "%s", image->place);
}

typedef struct decoding_job {
    rutile_scene *scene;
    const encoded_image *images;
    rutile_error *outcomes; /* one for each image */
} decoding_job;

static void decode_one(void *context, size_t index) {
    const decoding_job *job = context;
    if (job->images[index].id != RUTILE_NONE)
        job->outcomes[index].status = fill(job->scene, &job->images[index], &job->outcomes[index]);
}

rutile_status textures_decode(rutile_scene *scene, const encoded_image *images, size_t count, uint32_t threads,
                              rutile_error *error) {
    decoding_job job = {scene, images, array_zeroed(count, sizeof(rutile_error))};
    if (!job.outcomes) return FAIL_MEMORY(error);
    parallel_for(thread_count(threads), count, decode_one, &job);
    rutile_status status = RUTILE_OK;
    bool has_lost = false;
    for (size_t i = 0; i < count && status == RUTILE_OK; i++) {
        if (job.outcomes[i].status == RUTILE_OK) continue;
        status = leave_out(scene, &images[i], &job.outcomes[i], error);
        has_lost = true;
    }
    if (has_lost) take_lost_images_from_materials(scene);
    free(job.outcomes);
    return status;
}
