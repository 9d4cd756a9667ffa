/* Generates and loads mesh files, and inspects the result. */
#ifndef TESTS_MESHES_LOADING_H
#define TESTS_MESHES_LOADING_H

#include "base/file.h"
#include "scene/scene.h"
#include "support/poses.h"
#include "support/scratch.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The scene from the latest load. */
static rutile_scene *scene;

__attribute__((destructor)) static void destroy_the_last_scene(void) { rutile_scene_destroy(scene); }

static inline rutile_status load_as(const char *path, rutile_load_desc desc) {
    rutile_scene_destroy(scene);
    return rutile_scene_load(path, &desc, &scene, &test_error);
}

static inline rutile_status load_bytes(const char *name, const void *bytes, size_t size) {
    return load_as(scratch_write(name, bytes, size), rutile_load_defaults());
}

static inline rutile_status load(const char *name, const char *text) { return load_bytes(name, text, strlen(text)); }
static inline void save(const char *name, const char *text) { scratch_write(name, text, strlen(text)); }

#define assert_refused(call, words) assert_fails(call, RUTILE_BAD_FILE, words)

static inline const rutile_scene_info *info(void) {
    const rutile_scene_info *described;
    assert_ok(rutile_scene_describe(scene, &described, &test_error));
    return described;
}

static inline bool has_warning(const char *words) {
    for (size_t i = 0; i < scene->warnings.count; i++)
        if (strstr(scene->warnings.items[i], words)) return true;
    return false;
}

static inline const mesh_part *part_at(size_t index) {
    assert_true(index < scene->meshes.items[0].parts.count);
    return &scene->meshes.items[0].parts.items[index];
}

/* The first three floats of a corner's value. */
static inline dvec3 at_corner(const mesh_part *part, const float *values, size_t width, size_t corner) {
    assert_non_null(values);
    const float *value = values + width * part->indices[corner];
    return xyz(value[0], value[1], width > 2 ? value[2] : 0);
}

#define assert_vector(vector, ...) assert_near(dvec3_length((vector)-xyz(__VA_ARGS__)), 0, 1e-5)

/* Equal for meshes whose triangles have the same corners and materials, however they share vertices. */
static inline uint64_t fingerprint(void) {
    uint64_t hash = 0;
    for (size_t i = 0; i < scene->meshes.items[0].parts.count; i++) {
        const mesh_part *part = part_at(i);
        const float *attributes[] = {part->positions, part->normals, part->uvs[0], part->colors};
        const size_t widths[] = {3, 3, 2, 4};
        for (size_t corner = 0; corner < 3 * (size_t)part->triangle_count; corner++)
            for (size_t a = 0; a < COUNT_OF(attributes); a++)
                for (size_t j = 0; attributes[a] && j < widths[a]; j++)
                    hash = (hash + part->material) * 1000003 +
                           (uint64_t)llround(attributes[a][widths[a] * part->indices[corner] + j] * 1e4);
    }
    return hash;
}

typedef ARRAY(uint8_t) file_bytes;

static inline void put(file_bytes *file, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) assert_true(ARRAY_PUSH(*file, ((const uint8_t *)bytes)[i]));
}

__attribute__((format(printf, 2, 3))) static inline void put_text(file_bytes *file, const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    put(file, line, (size_t)vsnprintf(line, sizeof line, format, arguments));
    va_end(arguments);
}

/* Frees the bytes. */
static inline rutile_status load_made(const char *name, file_bytes file) {
    rutile_status status = load_bytes(name, file.items, file.count);
    free(file.items);
    return status;
}

/* Converts ASCII to UTF-16 or UTF-32, by `unit_size` in bytes, with a byte order mark. */
static inline file_bytes widened(const char *text, size_t unit_size, bool is_big_endian) {
    file_bytes file = {0};
    for (size_t i = 0; i <= strlen(text); i++) {
        uint32_t unit = i == 0 ? 0xfeff : (uint8_t)text[i - 1];
        for (size_t j = 0; j < unit_size; j++)
            put(&file, &(uint8_t){unit >> 8 * (is_big_endian ? unit_size - 1 - j : j)}, 1);
    }
    return file;
}

static inline void check_utf16_and_utf32(const char *name, const char *text) {
    assert_ok(load(name, text));
    uint64_t clean = fingerprint();
    for (size_t i = 0; i < 4; i++) {
        assert_ok(load_made(name, widened(text, i < 2 ? 2 : 4, i % 2)));
        assert_true(fingerprint() == clean);
    }
}

/* Every truncated or mutated copy must give a valid scene or an error that names a file. Frees the bytes. */
static inline void check_damage(const char *name, file_bytes file, const char *opened) {
    static const char likely[] = "0123456789-./\\# \n\r";
    random_stream random = {7};
    uint8_t *copy = malloc(file.count);
    for (size_t trial = 0; trial < file.count + 1500; trial++) {
        memcpy(copy, file.items, file.count);
        for (size_t i = 0; trial >= file.count && i <= trial % 3; i++) {
            uint32_t bits = random_bits(&random);
            copy[random_bits(&random) % file.count] =
                trial % 2 ? (uint8_t)bits : (uint8_t)likely[bits % strlen(likely)];
        }
        const char *damaged = scratch_write(name, copy, MIN(trial, file.count));
        rutile_status status = load_as(opened ? opened : damaged, rutile_load_defaults());
        if (status == RUTILE_OK)
            assert_true(info()->triangles > 0);
        else
            assert_refused(status, opened ? "/" : damaged);
    }
    free(copy);
    free(file.items);
}

#endif
