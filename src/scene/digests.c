#include "scene/digests.h"

/* The values have four bytes each. */
static uint64_t digest_values(uint64_t digest, const void *values, size_t count) {
    return digest_bytes(digest, values, values ? 4 * count : 0);
}

static uint64_t digest_arrays(const mesh_part *part) {
    size_t vertices = part->vertex_count;
    uint64_t digest = digest_values(0, part->indices, 3 * (size_t)part->triangle_count);
    digest = digest_values(digest, part->groups, part->triangle_count);
    digest = digest_values(digest, part->positions, 3 * vertices);
    digest = digest_values(digest, part->normals, 3 * vertices);
    digest = digest_values(digest, part->tangents, 4 * vertices);
    digest = digest_values(digest, part->uvs[0], 2 * vertices);
    digest = digest_values(digest, part->uvs[1], 2 * vertices);
    digest = digest_values(digest, part->colors, 4 * vertices);
    return digest_bytes(digest, &part->stone, sizeof part->stone);
}

void mesh_part_freeze(mesh_part *part) {
    part->frozen = part;
    part->digest = digest_arrays(part);
}

/* A copy may have been given other arrays. It may also have dropped its colours, which digest_mesh_part allows for. */
bool mesh_part_is_frozen(const mesh_part *part) {
    const mesh_part *frozen = part->frozen;
    return frozen && part->indices == frozen->indices && part->positions == frozen->positions &&
           part->normals == frozen->normals && part->tangents == frozen->tangents && part->uvs[0] == frozen->uvs[0] &&
           part->uvs[1] == frozen->uvs[1] && (!part->colors || part->colors == frozen->colors);
}

uint64_t digest_mesh_part(uint64_t digest, const mesh_part *part) {
    return DIGEST_WORDS(digest, mesh_part_is_frozen(part) ? part->digest : digest_arrays(part), !part->colors,
                        part->normals_are_guessed, part->uvs_hold_frosting);
}

uint64_t digest_mesh(uint64_t digest, const scene_mesh *mesh) {
    for (size_t i = 0; i < mesh->parts.count; i++) digest = digest_mesh_part(digest, &mesh->parts.items[i]);
    dbox bounds = mesh_is_exact(mesh) ? shape_bounds(mesh->shape) : DBOX_EMPTY;
    return digest_box(digest, &bounds);
}
