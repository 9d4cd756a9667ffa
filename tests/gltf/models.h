/* Generates and reads small glTF files. Their JSON is written with ' for ". */
#ifndef TESTS_GLTF_MODELS_H
#define TESTS_GLTF_MODELS_H

#include "base/file.h"
#include "formats/formats.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SPAN_OF(array) ((byte_span){(const uint8_t *)(array), sizeof(array)})
#define NO_BYTES ((byte_span){0})

#define TRIANGLE_ACCESSOR "{'bufferView':0,'componentType':5126,'count':3,'type':'VEC3'}"
#define TRIANGLE_PRIMITIVE "{'attributes':{'POSITION':0}}"

/* A model of one triangle, without its buffer. A later duplicate member wins, so a test replaces an array by giving it
 * again. */
#define TRIANGLE_MEMBERS                                                       \
    "'asset':{'version':'2.0'},'scenes':[{'nodes':[0]}],'nodes':[{'mesh':0}]," \
    "'meshes':[{'primitives':[" TRIANGLE_PRIMITIVE "]}],"                      \
    "'accessors':[" TRIANGLE_ACCESSOR "],'bufferViews':[{'buffer':0,'byteLength':36}]"

static const float triangle_positions[9] = {0, 0, 0, 1, 0, 0, 0, 2, 0};

/* The scene from the latest read. */
static rutile_scene *scene;

typedef ARRAY(uint8_t) file_bytes;

/* Formats a string, which is valid until the next call. */
__attribute__((format(printf, 1, 2))) static inline const char *text(const char *format, ...) {
    static char *last;
    char *made;
    va_list arguments;
    va_start(arguments, format);
    assert_true(vasprintf(&made, format, arguments) >= 0);
    va_end(arguments);
    free(last);
    return last = made;
}

static inline void put_bytes(file_bytes *file, const void *bytes, size_t size) {
    assert_true(ARRAY_RESERVE(*file, size));
    if (size > 0) memcpy(file->items + file->count, bytes, size);
    file->count += size;
}

static inline void put_json(file_bytes *file, const char *json) {
    for (; *json; json++) assert_true(ARRAY_PUSH(*file, *json == '\'' ? '"' : *json));
}

static inline void pad_to(file_bytes *file, size_t size, uint8_t padding) {
    while (file->count < size) assert_true(ARRAY_PUSH(*file, padding));
}

static inline file_bytes make_glb(const char *json, byte_span binary) {
    uint32_t json_size = (strlen(json) + 3) & ~3u, binary_size = (binary.size + 3) & ~3u;
    uint32_t size = 28 + json_size + binary_size;
    file_bytes file = {0};
    put_bytes(&file, (uint32_t[]){0x46546c67, 2, size, json_size, 0x4e4f534a}, 20);
    put_json(&file, json);
    pad_to(&file, 20 + json_size, ' ');
    put_bytes(&file, (uint32_t[]){binary_size, 0x004e4942}, 8);
    put_bytes(&file, binary.bytes, binary.size);
    pad_to(&file, size, 0);
    return file;
}

static inline rutile_status read_path(const char *path) {
    scene_destroy(scene);
    assert_ok(scene_create(&scene, &test_error));
    return formats_read_model(path, NULL, scene, &test_error);
}

static inline rutile_status read_bytes(const char *name, const void *bytes, size_t size) {
    /* Some file systems wait for the disk when a file is emptied and written again. */
    remove(scratch_path(name));
    return read_path(scratch_write(name, bytes, size));
}

/* Frees the bytes. */
static inline rutile_status read_made(const char *name, file_bytes file) {
    rutile_status status = read_bytes(name, file.items, file.count);
    free(file.items);
    return status;
}

static inline rutile_status read_json(const char *name, const char *json) {
    file_bytes file = {0};
    put_json(&file, json);
    return read_made(name, file);
}

/* Reads the triangle as model.glb, with `members` added or replaced. `data` follows it in the buffer, as view 1. */
static inline rutile_status read_with_data(const char *members, byte_span data) {
    file_bytes binary = {0};
    put_bytes(&binary, triangle_positions, sizeof triangle_positions);
    put_bytes(&binary, data.bytes, data.size);
    const char *json = text("{" TRIANGLE_MEMBERS ",'buffers':[{'byteLength':%zu}],'bufferViews':[{'buffer':0,"
                            "'byteLength':36},{'buffer':0,'byteOffset':36,'byteLength':%zu}],%s}",
                            binary.count, data.size, members);
    file_bytes file = make_glb(json, (byte_span){binary.items, binary.count});
    free(binary.items);
    return read_made("model.glb", file);
}

static inline rutile_status read_with(const char *members) { return read_with_data(members, NO_BYTES); }

/* Writes a picture of 2 by 1 pixels in one colour, and maps it. */
static inline byte_span make_png(const char *name, uint8_t red) {
    const uint8_t rgba[8] = {red, 20, 30, 255, red, 20, 30, 255};
    byte_span file;
    assert_ok(write_pixels(scratch_path(name), &(output_pixels){2, 1, .srgb = rgba}, &test_error));
    assert_ok(file_read(scratch_path(name), &file, &test_error));
    return file;
}

static inline const mesh_part *first_part(void) { return &scene->meshes.items[0].parts.items[0]; }

static inline bool has_warning(const char *words) {
    for (size_t i = 0; i < scene->warnings.count; i++)
        if (strstr(scene->warnings.items[i], words)) return true;
    return false;
}

#define assert_refused(call, words) assert_fails(call, RUTILE_BAD_FILE, words)

#define assert_array(type, values, ...) \
    assert_memory_equal(values, ((const type[]){__VA_ARGS__}), sizeof((const type[]){__VA_ARGS__}))
#define assert_floats(values, ...) assert_array(float, values, __VA_ARGS__)

#endif
