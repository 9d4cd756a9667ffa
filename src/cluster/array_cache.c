/* The receiving end of a scene transfer: an LRU cache of arrays, keyed by their content hashes. */
#include "base/error.h"
#include "cluster/scene_transfer.h"
#include "stage/validate/validate.h"

#include <stdlib.h>
#include <string.h>
#include <zstd.h>

enum { MAX_CACHED_ARRAYS = 4096, MEGABYTE = 1000000 };

static bool keys_match(array_key a, array_key b) { return memcmp(&a, &b, sizeof a) == 0; }

static cached_array *find(const array_cache *cache, array_key key) {
    for (size_t i = cache->arrays.count; i-- > 0;)
        if (keys_match(cache->arrays.items[i].key, key)) return &cache->arrays.items[i];
    return NULL;
}

static cached_array take_out(array_cache *cache, cached_array *entry) {
    cached_array taken = *entry;
    memmove(entry, entry + 1, (size_t)(cache->arrays.items + --cache->arrays.count - entry) * sizeof *entry);
    return taken;
}

void array_cache_free(array_cache *cache) {
    for (size_t i = 0; i < cache->arrays.count; i++) free(cache->arrays.items[i].bytes);
    free(cache->arrays.items);
    *cache = (array_cache){.limit = cache->limit};
}

static void drop_unfinished(array_cache *cache) {
    for (size_t i = cache->arrays.count; i-- > 0;)
        if (cache->arrays.items[i].filled < cache->arrays.items[i].key.size)
            free(take_out(cache, &cache->arrays.items[i]).bytes);
}

/* Evicts least recently used arrays down to the limit. The expected arrays are the newest and fit, so they stay. */
static void drop_oldest(array_cache *cache) {
    uint64_t held = 0;
    for (size_t i = 0; i < cache->arrays.count; i++) held += cache->arrays.items[i].key.size;
    cached_array *oldest = cache->arrays.items;
    for (; held > cache->limit || cache->arrays.count > MAX_CACHED_ARRAYS; oldest++, cache->arrays.count--) {
        held -= oldest->key.size;
        free(oldest->bytes);
    }
    memmove(cache->arrays.items, oldest, cache->arrays.count * sizeof *oldest);
}

rutile_status array_cache_expect(array_cache *cache, const manifest *m, rutile_error *error) {
    uint64_t total = manifest_total_size(m);
    if (total > cache->limit)
        return FAIL(error, RUTILE_OUT_OF_MEMORY, "the scene takes %.1f MB, and the cache is limited to %.1f MB",
                    (double)total / MEGABYTE, (double)cache->limit / MEGABYTE);
    if (!ARRAY_RESERVE(cache->arrays, TRANSFERRED_ARRAY_COUNT)) return FAIL_MEMORY(error);
    drop_unfinished(cache);
    cache->expected = *m;
    cache->missing = 0;
    for (uint32_t i = 0; i < TRANSFERRED_ARRAY_COUNT; i++) {
        if (m->arrays[i].size == 0) continue;
        cached_array *found = find(cache, m->arrays[i]);
        cached_array newest = found ? take_out(cache, found) : (cached_array){.key = m->arrays[i]};
        cache->arrays.items[cache->arrays.count++] = newest;
        if (!found) cache->missing |= (array_set)1 << i;
    }
    drop_oldest(cache);
    return RUTILE_OK;
}

rutile_status array_cache_add_piece(array_cache *cache, uint32_t array, uint32_t piece, const uint8_t *packed,
                                    size_t size, rutile_error *error) {
    bool is_missing = array < TRANSFERRED_ARRAY_COUNT && (cache->missing >> array & 1);
    cached_array *entry = is_missing ? find(cache, cache->expected.arrays[array]) : NULL;
    if (!entry || entry->filled != (uint64_t)piece * PIECE_SIZE)
        return FAIL(error, RUTILE_BAD_FILE, "piece %u of the scene's array %u came out of turn", piece, array);
    if (!entry->bytes) entry->bytes = array_aligned(entry->key.size, 1);
    if (!entry->bytes) return FAIL_MEMORY(error);

    size_t wanted = MIN(entry->key.size - entry->filled, PIECE_SIZE);
    if (ZSTD_decompress(entry->bytes + entry->filled, wanted, packed, size) != wanted)
        return FAIL(error, RUTILE_BAD_FILE, "piece %u of the scene's array %u is damaged", piece, array);
    entry->filled += wanted;
    if (entry->filled < entry->key.size) return RUTILE_OK;
    if (!keys_match(array_key_of(entry->bytes, entry->filled), entry->key)) {
        entry->filled = 0;
        return FAIL(error, RUTILE_BAD_FILE, "the scene's array %u does not match its hash", array);
    }
    cache->missing &= ~((array_set)1 << array);
    return RUTILE_OK;
}

static void *contents_of(const array_cache *cache, uint32_t array) {
    array_key key = cache->expected.arrays[array];
    return key.size > 0 ? find(cache, key)->bytes : NULL;
}

rutile_status scene_transfer_assemble(const array_cache *cache, staged_scene *staged, rutile_error *error) {
    const manifest *m = &cache->expected;
    *staged = (staged_scene){0};
    if (cache->missing) return FAIL(error, RUTILE_BAD_FILE, "some of the scene's arrays have not come");
    *staged = (staged_scene){
        .job = m->job,
        .rigid = {m->rigid_meshes, m->rigid_vertices, m->rigid_triangles, m->rigid_parts},
        .frame_height = m->frame_height,
        .fades_shadow = m->fades_shadow != 0,
        .placed_triangles = m->placed_triangles,
    };
#define BORROW_ARRAY(type, name)                                 \
    staged->name.items = contents_of(cache, TRANSFERRED_##name); \
    staged->name.count = m->arrays[TRANSFERRED_##name].size / sizeof(type);
    TRANSFERRED_ARRAYS(BORROW_ARRAY)
    /* stage_free frees `meshes`, so it is copied; the other arrays are borrowed from the cache. */
    staged->meshes.items = array_copy(staged->meshes.items, staged->meshes.count, sizeof(triangle_range));
    rutile_status status = staged->meshes.items || staged->meshes.count == 0 ? RUTILE_OK : FAIL_MEMORY(error);
    if (status == RUTILE_OK) status = check_staged_scene(staged, error);
    if (status == RUTILE_OK)
        stage_digest(staged);
    else
        stage_free(staged);
    return status;
}
