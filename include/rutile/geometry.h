/* Geometry: triangle meshes and analytic shapes. Both are identified by mesh ids, and are placed by nodes. */
#ifndef RUTILE_GEOMETRY_H
#define RUTILE_GEOMETRY_H

#include "base.h"

RUTILE_BEGIN_C

/* A morph target (blend shape): the offset of each vertex at a weight of 1. Any array may be NULL. */
typedef struct rutile_morph_target {
    const float *positions, *normals, *tangents; /* x, y, z */
    const float *uvs[2];                         /* u, v */
    const float *colors;                         /* r, g, b, a */
} rutile_morph_target;

typedef struct rutile_mesh_desc {
    size_t struct_size;
    const char *name;
    uint32_t vertex_count, triangle_count;
    const float *positions;     /* x, y, z */
    const uint32_t *indices;    /* three per triangle, anticlockwise from the front; NULL: the vertices in order */
    const float *normals;       /* x, y, z; NULL: flat shading */
    const float *tangents;      /* x, y, z, and the bitangent's sign; NULL: derived from the texture coordinates */
    const float *uvs[2];        /* u, v from the image's top left; may be NULL */
    const float *colors;        /* r, g, b, a, multiplied into the base colour; may be NULL */
    rutile_id material;         /* RUTILE_NONE: the default material */
    const uint16_t *joints;     /* indices into a skin's joints, `joints_per_vertex` per vertex; may be NULL */
    const float *joint_weights; /* one per joint index; each vertex's weights are normalised */
    uint32_t joints_per_vertex; /* default 4 */
    uint32_t target_count;
    const rutile_morph_target *targets;
} rutile_mesh_desc;
RUTILE_DECLARE_DEFAULTS(mesh)

RUTILE_API rutile_status rutile_scene_add_mesh(rutile_scene *scene, const rutile_mesh_desc *desc, rutile_id *id,
                                               rutile_error *error);

/* A mesh has one part (a glTF primitive) per material. Stores the number of parts in `count`, and the materials of the
 * first `capacity` parts in `materials`. */
RUTILE_API rutile_status rutile_scene_get_mesh_materials(const rutile_scene *scene, rutile_id mesh,
                                                         rutile_id *materials, uint32_t capacity, uint32_t *count,
                                                         rutile_error *error);

/* Adds a mesh that shares the geometry of `mesh` and has other materials. `count` is 1, for one material on all parts,
 * or the number of parts. */
RUTILE_API rutile_status rutile_scene_add_mesh_alias(rutile_scene *scene, rutile_id mesh, const rutile_id *materials,
                                                     uint32_t count, rutile_id *id, rutile_error *error);

/* The analytic shapes, with the fields that each uses. Each is centred on its origin, and the round ones have Y as
 * their axis. */
typedef enum rutile_shape_kind {
    RUTILE_SHAPE_PLANE = 0,       /* size x and z; it faces +Y */
    RUTILE_SHAPE_BOX = 1,         /* size, rounding */
    RUTILE_SHAPE_SPHERE = 2,      /* radius */
    RUTILE_SHAPE_ELLIPSOID = 3,   /* radii */
    RUTILE_SHAPE_CAPSULE = 4,     /* radius, and the height between the centres of its ends */
    RUTILE_SHAPE_ROUND_CONE = 5,  /* the same, and top_radius */
    RUTILE_SHAPE_CYLINDER = 6,    /* radius, height, rounding */
    RUTILE_SHAPE_CONE = 7,        /* the same, and top_radius */
    RUTILE_SHAPE_TORUS = 8,       /* radius to the middle of the tube, tube_radius */
    RUTILE_SHAPE_UNION = 9,       /* members, blend */
    RUTILE_SHAPE_TANGLECUBE = 10, /* radius: half of its width */
    RUTILE_SHAPE_MANDELBULB = 11, /* radius */
} rutile_shape_kind;

/* An operand of a union: an earlier shape, of a kind from RUTILE_SHAPE_BOX to RUTILE_SHAPE_TORUS. It is rotated about
 * X, then Y, then Z, in degrees, and then moved to `at`. */
typedef struct rutile_union_member {
    rutile_id shape;
    float at[3], rotate[3];
} rutile_union_member;

typedef struct rutile_shape_desc {
    size_t struct_size;
    const char *name;
    rutile_shape_kind kind;
    rutile_id material; /* RUTILE_NONE: the default material */
    float size[3], radii[3];
    float radius, top_radius, tube_radius, height;
    float rounding; /* the radius of the edges, within the size */
    rutile_union_member members[2];
    float blend; /* smooth union: the members blend where they are within this distance */
} rutile_shape_desc;
RUTILE_DECLARE_DEFAULTS(shape)

RUTILE_API rutile_status rutile_scene_add_shape(rutile_scene *scene, const rutile_shape_desc *desc, rutile_id *id,
                                                rutile_error *error);

RUTILE_END_C

#endif
