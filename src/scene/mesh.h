/* Triangle meshes. */
#ifndef SCENE_MESH_H
#define SCENE_MESH_H

#include "base/names.h"
#include "scene/affine.h"
#include "scene/shape.h"

#include <rutile/rutile.h>

/* The arrays of rutile_morph_target, from malloc. */
typedef struct morph_target {
    float *positions, *normals, *tangents, *uvs[2], *colors;
} morph_target;

typedef struct mended_stone {
    uint32_t file_triangles; /* before it was mended */
    float table_normal[3];   /* outwards; zero if it has no table */
    float extents[3];        /* along the axes of mended_stone_axes */
} mended_stone;

/* Triangles of one material: a glTF primitive. The arrays are those of rutile_mesh_desc, from malloc; `indices` is
 * never NULL. */
typedef struct mesh_part {
    uint32_t vertex_count, triangle_count;
    uint32_t *indices;
    uint32_t *groups; /* for each triangle, an index into its mesh's group_names; may be NULL */
    float *positions, *normals, *tangents, *uvs[2], *colors;
    rutile_id material;
    bool normals_are_guessed; /* generated at the default crease angle; a gem ignores them */
    bool uvs_hold_frosting;   /* the first u of a vertex is the roughness of its facet */
    mended_stone stone;       /* all 0 unless the part is one stone that was mended */
    uint32_t joints_per_vertex, target_count;
    uint32_t joint_count; /* the number of joints that a skin needs; set by mesh_part_check */
    uint16_t *joints;
    float *joint_weights;
    morph_target *targets;
    const struct mesh_part *frozen; /* the part in the scene cache that it is a copy of, or NULL */
    uint64_t digest;                /* of a frozen part: see scene/digests.h */
} mesh_part;

typedef struct scene_mesh {
    char *name;
    ARRAY(mesh_part) parts;
    name_list group_names; /* of an OBJ's groups; "" for the faces outside any */
    bool is_soup;          /* it is all of an OBJ, PLY or STL, or an object of a 3MF */
    scene_shape *shape;    /* the shape that it was made from, or NULL; a shape has one part */
    bool is_alias;         /* its parts' arrays, its names and its shape are another mesh's */
    /* How many nodes placed it before parts were given other materials, or 0. It counts as placed so often, so that
     * an instance stays one. */
    size_t least_uses;
} scene_mesh;

/* True for an analytic shape, which has no triangles. */
static inline bool mesh_is_exact(const scene_mesh *mesh) {
    return mesh->shape && mesh->parts.items[0].triangle_count == 0;
}

rutile_status mesh_part_copy(const rutile_mesh_desc *desc, mesh_part *part, rutile_error *error);

/* Refuses an index out of range or a position that is not finite. Other values that are not finite become 0. */
rutile_status mesh_part_check(mesh_part *part, rutile_error *error);

/* A copy of a frozen part owns no array. */
void mesh_part_free(mesh_part *part);
size_t mesh_triangle_count(const scene_mesh *mesh);

/* The maximum over the mesh's parts. */
size_t mesh_joint_count(const scene_mesh *mesh);
size_t mesh_target_count(const scene_mesh *mesh);

void mesh_free(scene_mesh *mesh);

/* A stone's own axes in its mesh's space: Y is its table's normal. They are the mesh's for any other part. */
affine mended_stone_axes(const mended_stone *stone);

static inline bool part_is_mended_stone(const mesh_part *part) { return part->stone.file_triangles > 0; }

/* The position of one of the part's corners, of which each triangle has three. */
static inline dvec3 part_corner(const mesh_part *part, size_t corner) {
    return dvec3_from(part->positions + 3 * (size_t)part->indices[corner]);
}

#endif
