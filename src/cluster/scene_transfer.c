/* The manifest, and the sending end of a scene transfer. array_cache.c is the receiving end. */
#include "cluster/scene_transfer.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>
#include <xxhash.h>
#include <zstd.h>

_Static_assert(TRANSFERRED_ARRAY_COUNT <= 64, "an array_set has a bit for each");
_Static_assert(ZSTD_COMPRESSBOUND(PIECE_SIZE) <= MAX_PACKED_PIECE, "any piece fits");
_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "structs travel as they lie in memory");

enum { COMPRESSION_LEVEL = 1 }; /* floats gain little from more effort */

#define ITEM_SIZE(type, name) sizeof(type),
#define ARRAY_NAME(type, name) #name,
static const size_t ITEM_SIZES[] = {TRANSFERRED_ARRAYS(ITEM_SIZE)};
static const char *const ARRAY_NAMES[] = {TRANSFERRED_ARRAYS(ARRAY_NAME)};

array_key array_key_of(const void *bytes, uint64_t size) {
    XXH128_hash_t hash = XXH3_128bits(bytes, size);
    return (array_key){{hash.low64, hash.high64}, size};
}

void manifest_write(const manifest *m, uint8_t bytes[MANIFEST_SIZE]) { memcpy(bytes, m, sizeof *m); }

rutile_status manifest_read(const uint8_t *bytes, size_t size, manifest *m, rutile_error *error) {
    if (size != sizeof *m)
        return FAIL(error, RUTILE_BAD_FILE, "the scene's manifest has %zu bytes, not %zu", size, sizeof *m);
    memcpy(m, bytes, size);
    for (uint32_t i = 0; i < TRANSFERRED_ARRAY_COUNT; i++)
        if (m->arrays[i].size % ITEM_SIZES[i] != 0 || m->arrays[i].size / ITEM_SIZES[i] >= NONE)
            return FAIL(error, RUTILE_BAD_FILE, "the scene's manifest gives %s an impossible size", ARRAY_NAMES[i]);
    return RUTILE_OK;
}

uint64_t manifest_total_size(const manifest *m) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < TRANSFERRED_ARRAY_COUNT; i++) total += m->arrays[i].size;
    return total;
}

void scene_transfer_create(const staged_scene *staged, scene_transfer *s) {
    memset(s, 0, sizeof *s); /* the padding is sent too */
    manifest *m = &s->manifest;
    m->job = staged->job;
    m->rigid_meshes = staged->rigid.meshes;
    m->rigid_vertices = staged->rigid.vertices;
    m->rigid_triangles = staged->rigid.triangles;
    m->rigid_parts = staged->rigid.parts;
    m->placed_triangles = staged->placed_triangles;
    m->frame_height = staged->frame_height;
    m->fades_shadow = staged->fades_shadow;
#define KEY_ARRAY(type, name)                                              \
    s->contents[TRANSFERRED_##name] = (const uint8_t *)staged->name.items; \
    m->arrays[TRANSFERRED_##name] = array_key_of(staged->name.items, staged->name.count * sizeof(type));
    TRANSFERRED_ARRAYS(KEY_ARRAY)
}

void scene_transfer_free(scene_transfer *s) {
    for (uint32_t array = 0; array < TRANSFERRED_ARRAY_COUNT; array++) {
        for (uint32_t i = 0; s->pieces[array] && i < manifest_piece_count(&s->manifest, array); i++)
            free(s->pieces[array][i].bytes);
        free(s->pieces[array]);
    }
    *s = (scene_transfer){0};
}

static packed_piece pack(const uint8_t *bytes, size_t size) {
    uint8_t *room = malloc(MAX_PACKED_PIECE);
    if (!room) return (packed_piece){0};
    size_t used = ZSTD_compress(room, MAX_PACKED_PIECE, bytes, size, COMPRESSION_LEVEL);
    packed_piece packed = {ZSTD_isError(used) ? NULL : array_copy(room, used, 1), used};
    free(room);
    return packed;
}

rutile_status scene_transfer_piece(scene_transfer *s, uint32_t array, uint32_t piece, packed_piece *packed,
                                   rutile_error *error) {
    if (array >= TRANSFERRED_ARRAY_COUNT || piece >= manifest_piece_count(&s->manifest, array))
        return FAIL(error, RUTILE_BAD_ARGUMENT, "the scene has no piece %u of array %u", piece, array);
    if (!s->pieces[array]) s->pieces[array] = array_zeroed(manifest_piece_count(&s->manifest, array), sizeof *packed);
    if (!s->pieces[array]) return FAIL_MEMORY(error);
    packed_piece *cached = &s->pieces[array][piece];
    uint64_t start = (uint64_t)piece * PIECE_SIZE;
    if (!cached->bytes)
        *cached = pack(s->contents[array] + start, MIN(s->manifest.arrays[array].size - start, PIECE_SIZE));
    *packed = *cached;
    return cached->bytes ? RUTILE_OK : FAIL_MEMORY(error);
}
