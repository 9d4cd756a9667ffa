/* Hashes the staged arrays, so that a device can skip those that have not changed. */
#include "stage/stage.h"

#include <xxhash.h>

#define DIGEST(array, count, seed) XXH3_64bits_withSeed((array).items, (count) * sizeof *(array).items, seed)

void stage_digest(staged_scene *staged) {
    staged_digests *own = &staged->digests;
#define DIGEST_ARRAY(type, name) own->name = DIGEST(staged->name, staged->name.count, 0);
    SCENE_ARRAYS(DIGEST_ARRAY)
    own->rigid = DIGEST(staged->meshes, staged->rigid.meshes, 0);
    own->rigid = DIGEST(staged->vertices, staged->rigid.vertices, own->rigid);
    own->rigid = DIGEST(staged->triangles, staged->rigid.triangles, own->rigid);
    own->rigid = DIGEST(staged->parts, staged->rigid.parts, own->rigid);
    const uint64_t all[] = {own->rigid, own->vertices, own->triangles, own->parts, own->instances, own->shapes};
    own->geometry = XXH3_64bits(all, sizeof all);
}
