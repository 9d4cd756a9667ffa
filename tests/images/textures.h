/* Decodes one texture as a model's reader does, and captures generated files in memory. */
#ifndef TESTS_IMAGES_TEXTURES_H
#define TESTS_IMAGES_TEXTURES_H

#include "base/error.h"
#include "formats/image/texture.h"
#include "support/check.h"

#include <stdio.h>
#include <stdlib.h>

#define TEXTURE_PLACE "chair.glb: images[2]"

/* Makes a scene whose image 0 is the texture. The caller destroys it, also after a failure.
 * The warning of a texture that was left out counts as a failure. */
static inline rutile_status read_texture(byte_span data, rutile_scene **scene) {
    assert_ok(scene_create(scene, &test_error));
    encoded_image image = {.data = data, .place = TEXTURE_PLACE};
    rutile_status status = textures_reserve(*scene, &image, &test_error);
    if (status == RUTILE_OK) status = textures_decode(*scene, &image, 1, 1, &test_error);
    if (status != RUTILE_OK || (*scene)->warnings.count == 0) return status;
    return FAIL(&test_error, RUTILE_BAD_FILE, "%s", (*scene)->warnings.items[0]);
}

static inline rutile_status try_texture(byte_span data) {
    rutile_scene *scene;
    rutile_status status = read_texture(data, &scene);
    scene_destroy(scene);
    return status;
}

static inline void assert_texture(byte_span data, uint32_t width, uint32_t height, const void *rgba, int tolerance) {
    rutile_scene *scene;
    assert_ok(read_texture(data, &scene));
    assert_int_equal(scene->images.items[0].width, width);
    assert_int_equal(scene->images.items[0].height, height);
    const uint8_t *found = scene_image_rgba(scene, 0), *expected = rgba;
    for (size_t i = 0; i < 4 * (size_t)width * height; i++)
        assert_near(found[i], expected[i], i % 4 < 3 ? tolerance : 0);
    scene_destroy(scene);
}

/* Between memory_open and memory_close, `stream` writes to memory. The caller frees `bytes`. */
typedef struct memory_file {
    FILE *stream;
    char *bytes;
    size_t size;
} memory_file;

static inline void memory_open(memory_file *file) {
    file->stream = open_memstream(&file->bytes, &file->size);
    assert_non_null(file->stream);
}

static inline byte_span memory_close(memory_file *file) {
    assert_int_equal(fclose(file->stream), 0);
    return (byte_span){(const uint8_t *)file->bytes, file->size};
}

#endif
