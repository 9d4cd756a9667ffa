/* The islands of a layout's meshes, each with some sample points. An island is a connected component of one part's
 * triangles, such as a label, or the wall that it is on. */
#ifndef STAGE_REPAIR_ISLANDS_H
#define STAGE_REPAIR_ISLANDS_H

#include "scene/layout.h"
#include "stage/repair/repair.h"

enum { ISLAND_SAMPLES = 16 };

/* Measured in world space, at the first instance of its mesh. */
typedef struct island {
    const rutile_material_desc *material;
    double area;
    dvec3 vector_area; /* about zero if it is closed */
    uint32_t sample_count;
} island;

typedef struct island_sample {
    dvec3 position, normal; /* in the world; the normal is that of the front */
    uint32_t island;
} island_sample;

typedef struct part_islands {
    uint32_t first;      /* the index of the part's first island */
    uint32_t *of_vertex; /* each vertex's island, relative to `first`; NULL if the part is one island */
} part_islands;

typedef struct island_map {
    ARRAY(island) islands;
    ARRAY(island_sample) samples;
    part_islands **meshes; /* by mesh_index, then by part */
    arena memory;
} island_map;

/* `map` starts zeroed. False when memory runs out. Free it either way. */
bool find_islands(const repair_context *r, island_map *map);
void island_map_free(island_map *map);

static inline uint32_t island_of(const part_islands *part, uint32_t vertex) {
    return part->first + (part->of_vertex ? part->of_vertex[vertex] : 0);
}

/* A triangle's corners in the world, anticlockwise from its front. */
typedef struct world_triangle {
    dvec3 a, b, c;
} world_triangle;

static inline world_triangle world_triangle_of(const mesh_part *part, size_t index, const affine *to_world) {
    size_t mirrored = affine_determinant(to_world) < 0;
    dvec3 corners[3];
    placed_triangle(part, index, to_world, corners);
    return (world_triangle){corners[0], corners[1 + mirrored], corners[2 - mirrored]};
}

/* Its normal times twice its area. */
static inline dvec3 world_triangle_cross(const world_triangle *t) { return dvec3_cross(t->b - t->a, t->c - t->a); }

#endif
