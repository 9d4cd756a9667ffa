/* Hashing a staged scene into a job digest, and comparing film headers. */
#include "render/film_header.h"

#include "struct_fields.h"

#include <string.h>
#include <xxhash.h>

enum { BATCH_BYTES = 16384 };

/* Hashes an array of structs without their padding, which may hold anything. `mask` is 0 at the padding bytes. */
static uint64_t digest_items(uint64_t digest, const void *items, size_t count, const void *mask, size_t size) {
    digest = XXH3_64bits_withSeed(&count, sizeof count, digest);
    if (!memchr(mask, 0, size)) return XXH3_64bits_withSeed(items, count * size, digest);
    uint8_t batch[BATCH_BYTES];
    for (const uint8_t *next = items, *mask_bytes = mask; count > 0;) {
        size_t filled = 0;
        for (; count > 0 && filled + size <= sizeof batch; count--)
            for (size_t i = 0; i < size; i++) batch[filled++] = *next++ & mask_bytes[i];
        digest = XXH3_64bits_withSeed(batch, filled, digest);
    }
    return digest;
}

#define MARK_FIELD(type, field) memset(&(field), 0xff, sizeof(type));
#define DIGEST_ITEMS(type, items, count)                                 \
    {                                                                    \
        type mask;                                                       \
        _Static_assert(sizeof mask <= BATCH_BYTES, "an item must fit");  \
        memset(&mask, 0, sizeof mask);                                   \
        FIELDS_OF_##type(MARK_FIELD, mask);                              \
        digest = digest_items(digest, items, count, &mask, sizeof mask); \
    }
#define DIGEST_ARRAY(type, name) DIGEST_ITEMS(type, staged->name.items, staged->name.count)

static job_data job_without_finishing(const staged_scene *staged) {
    job_data job = staged->job;
    job.film_channels = job.first_tint_channel = 0;
    job.features &= ~FEATURE_DENOISING;
    job.light_level = 1;
    bool has_unlit = false;
    for (size_t i = 0; i < staged->materials.count; i++) has_unlit |= staged->materials.items[i].is_unlit != 0;
    if (!has_unlit) job.unlit_radiance = 1;
    return job;
}

uint64_t job_digest(const staged_scene *staged, float growth) {
    uint64_t digest = XXH3_64bits_withSeed(staged->meshes.items, staged->meshes.count * sizeof *staged->meshes.items,
                                           staged->fades_shadow);
    job_data job = job_without_finishing(staged);
    DIGEST_ITEMS(job_data, &job, 1)
    SCENE_ARRAYS(DIGEST_ARRAY)
    return XXH3_64bits_withSeed(&growth, sizeof growth, digest);
}

rutile_window film_header_band(const film_header *header) {
    rutile_window w = header->window;
    if (header->shard.count == 0) return w;
    uint32_t top = w.height * header->shard.index / header->shard.count,
             bottom = w.height * (header->shard.index + 1) / header->shard.count;
    return (rutile_window){w.x, w.y + top, w.width, bottom - top};
}

const char *film_header_mismatch(const film_header *a, const film *film_a, const film_header *b, const film *film_b) {
    if (strcmp(a->kernel_id, b->kernel_id) != 0) return "another kernel";
    if (film_a->frame_width != film_b->frame_width || film_a->frame_height != film_b->frame_height)
        return "another size";
    if (memcmp(&a->window, &b->window, sizeof a->window) != 0) return "another window";
    if (a->noise != b->noise) return "another noise threshold";
    if (a->min_samples != b->min_samples) return "another least number of samples";
    if (a->job == b->job) return NULL;
    if (film_a->is_transparent != film_b->is_transparent)
        return "another scene, or another --background: only one of the two is transparent, which changes the samples";
    if (a->exposure.outputs != b->exposure.outputs)
        return "another scene or other settings, such as --meter, which changes the samples of unlit materials";
    return "another scene or other settings";
}
