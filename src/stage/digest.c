/* Hashes the staged arrays, so that a device can skip those that have not changed. */
#include "base/digest.h"
#include "stage/stage.h"

/* Of the first `count` items. */
#define DIGEST_START(staged, name, first_count) \
    ((first_count) == (staged)->name.count      \
         ? (staged)->digests.name               \
         : digest_bytes(0, (staged)->name.items, (first_count) * sizeof *(staged)->name.items))

/* A BVH reads nothing else of a part, so a change of material mostly keeps it. */
static uint64_t digest_filters(uint64_t digest, const staged_scene *staged, size_t part_count) {
    for (size_t i = 0; i < part_count; i++) digest = DIGEST_WORDS(digest, staged->parts.items[i].filters);
    return digest;
}

void stage_complete_digests(staged_scene *staged) {
    staged_digests *own = &staged->digests;
#define COMPLETE(type, name) own->name = own->name ?: DIGEST_ARRAY(staged->name);
    SCENE_ARRAYS(COMPLETE)
    own->rigid = DIGEST_WORDS(digest_bytes(0, staged->meshes.items, staged->rigid.meshes * sizeof(triangle_range)),
                              DIGEST_START(staged, vertices, staged->rigid.vertices),
                              DIGEST_START(staged, triangles, staged->rigid.triangles));
    own->rigid = digest_filters(own->rigid, staged, staged->rigid.parts);
    own->geometry = DIGEST_WORDS(own->rigid, own->vertices, own->triangles, own->instances, own->shapes);
    own->geometry = digest_filters(own->geometry, staged, staged->parts.count);
}

void stage_digest(staged_scene *staged) {
    staged->digests = (staged_digests){0};
    stage_complete_digests(staged);
}
