/* Digests of geometry, for the keys of the scene cache. */
#ifndef SCENE_DIGESTS_H
#define SCENE_DIGESTS_H

#include "base/digest.h"
#include "scene/mesh.h"

static inline uint64_t digest_point(uint64_t digest, dvec3 a) { return DIGEST_NUMBERS(digest, a.x, a.y, a.z); }

static inline uint64_t digest_box(uint64_t digest, const dbox *box) {
    return digest_point(digest_point(digest, box->low), box->high);
}

static inline uint64_t digest_affine(uint64_t digest, const affine *m) {
    return DIGEST_NUMBERS(digest, m->x.x, m->x.y, m->x.z, m->y.x, m->y.y, m->y.z, m->z.x, m->z.y, m->z.z, m->origin.x,
                          m->origin.y, m->origin.z);
}

/* Declares that the part will neither move nor change, so that it and its copies need not be hashed again. */
void mesh_part_freeze(mesh_part *part);

/* True if its digest costs nothing. */
bool mesh_part_is_frozen(const mesh_part *part);

/* Each leaves out materials, joints and morph targets. Of an analytic shape only the bounds count. */
uint64_t digest_mesh_part(uint64_t digest, const mesh_part *part);
uint64_t digest_mesh(uint64_t digest, const scene_mesh *mesh);

#endif
