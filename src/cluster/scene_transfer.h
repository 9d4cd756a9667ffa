/* Sends a staged scene to a machine with the same kernel id. A manifest with each array's content hash goes first. Then
 * each array that the receiver's cache lacks follows, in compressed pieces. */
#ifndef CLUSTER_SCENE_TRANSFER_H
#define CLUSTER_SCENE_TRANSFER_H

#include "stage/stage.h"

#define TRANSFERRED_ARRAYS(X) SCENE_ARRAYS(X) X(triangle_range, meshes)

#define NUMBER_ARRAY(type, name) TRANSFERRED_##name,
enum { TRANSFERRED_ARRAYS(NUMBER_ARRAY) TRANSFERRED_ARRAY_COUNT };
#undef NUMBER_ARRAY

enum {
    PIECE_SIZE = 1 << 19,                      /* bytes; an array's last piece may be shorter */
    MAX_PACKED_PIECE = PIECE_SIZE + (1 << 12), /* the most bytes of a compressed piece */
};

/* A bit for each transferred array. */
typedef uint64_t array_set;

typedef struct array_key {
    uint64_t hash[2];
    uint64_t size; /* in bytes */
} array_key;

array_key array_key_of(const void *bytes, uint64_t size);

typedef struct manifest {
    job_data job;
    uint64_t rigid_meshes, rigid_vertices, rigid_triangles, rigid_parts;
    uint64_t placed_triangles;
    uint32_t frame_height, fades_shadow;
    array_key arrays[TRANSFERRED_ARRAY_COUNT];
} manifest;

enum { MANIFEST_SIZE = sizeof(manifest) };

void manifest_write(const manifest *m, uint8_t bytes[MANIFEST_SIZE]);
rutile_status manifest_read(const uint8_t *bytes, size_t size, manifest *m, rutile_error *error);

/* The total size of the scene's arrays, in bytes. */
uint64_t manifest_total_size(const manifest *m);

static inline uint32_t manifest_piece_count(const manifest *m, uint32_t array) {
    return (uint32_t)((m->arrays[array].size + PIECE_SIZE - 1) / PIECE_SIZE);
}

/* ---- Sending ---- */

typedef struct packed_piece {
    uint8_t *bytes;
    size_t size;
} packed_piece;

typedef struct scene_transfer {
    manifest manifest;
    const uint8_t *contents[TRANSFERRED_ARRAY_COUNT];
    packed_piece *pieces[TRANSFERRED_ARRAY_COUNT];
} scene_transfer;

/* Hashes the arrays into a manifest. The transfer must not outlive `staged`. */
void scene_transfer_create(const staged_scene *staged, scene_transfer *s);
void scene_transfer_free(scene_transfer *s);

/* Compresses a piece on first use, and caches it until scene_transfer_free. A piece that is not in the manifest is an
 * error. */
rutile_status scene_transfer_piece(scene_transfer *s, uint32_t array, uint32_t piece, packed_piece *packed,
                                   rutile_error *error);

/* ---- Receiving ---- */

typedef struct cached_array {
    array_key key;
    uint8_t *bytes;
    uint64_t filled;
} cached_array;

/* Starts zeroed, except for `limit`. */
typedef struct array_cache {
    uint64_t limit;             /* in bytes, of all its arrays */
    ARRAY(cached_array) arrays; /* the least recently used first */
    manifest expected;
    array_set missing; /* expected arrays not yet cached; of identical ones, only the first */
} array_cache;

void array_cache_free(array_cache *cache);

/* Evicts arrays to make room for a scene, and sets `missing`. Fails if the scene exceeds the limit. Scenes assembled
 * earlier become invalid. */
rutile_status array_cache_expect(array_cache *cache, const manifest *m, rutile_error *error);

/* An array's pieces must arrive in order. After the last, the array is checked against its hash and removed from
 * `missing`. */
rutile_status array_cache_add_piece(array_cache *cache, uint32_t array, uint32_t piece, const uint8_t *packed,
                                    size_t size, rutile_error *error);

/* Builds the expected scene once nothing is missing, validates it so that a device may load it, and computes its
 * digests. It borrows the cache's arrays; free it with stage_free. After a failure it is empty. */
rutile_status scene_transfer_assemble(const array_cache *cache, staged_scene *staged, rutile_error *error);

#endif
