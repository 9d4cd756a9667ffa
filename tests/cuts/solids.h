/* Cuts that tests make, and what must hold for any. */
#ifndef TESTS_CUTS_SOLIDS_H
#define TESTS_CUTS_SOLIDS_H

#include "scene/cut/cut.h"
#include "support/check.h"

#include <math.h>
#include <stdlib.h>

static inline rutile_facet facet_through(dvec3 normal, dvec3 point, const char *name) {
    return (rutile_facet){{normal.x, normal.y, normal.z}, dvec3_dot(normal, point), name};
}

/* Fills six facets. */
static inline void box_facets(dvec3 low, dvec3 high, rutile_facet *facets) {
    const char *names[6] = {"girdle", "girdle", "girdle", "girdle", "table", "culet"};
    for (int side = 0; side < 6; side++) {
        dvec3 normal = 0;
        normal[side / 2] = side % 2 ? -1 : 1;
        facets[side] = facet_through(normal, side % 2 ? low : high, names[side]);
    }
}

static inline rutile_cut *cut_of(const rutile_facet *facets, uint32_t count) {
    rutile_cut *cut;
    assert_ok(rutile_cut_create(NULL, facets, count, &cut, &test_error));
    return cut;
}

static inline int compare_edges(const void *a, const void *b) {
    return (*(const uint64_t *)a > *(const uint64_t *)b) - (*(const uint64_t *)a < *(const uint64_t *)b);
}

/* Asserts that the solid is a closed manifold: each edge is used once in each direction, each face lies on its facet's
 * plane, and the topology is a sphere's. */
static inline void assert_closed(const rutile_cut *cut) {
    const polyhedron *solid = &cut->solid;
    size_t count = solid->corners.count;
    uint64_t *edges = calloc(2 * count, sizeof *edges), *reversed = edges + count;
    for (size_t i = 0; i < solid->faces.count; i++) {
        const polyhedron_face *face = &solid->faces.items[i];
        for (uint32_t corner = 0; corner < face->corner_count; corner++) {
            uint64_t from = polyhedron_vertex(solid, face, corner), to = polyhedron_vertex(solid, face, corner + 1);
            edges[face->first_corner + corner] = from << 32 | to;
            reversed[face->first_corner + corner] = to << 32 | from;
            assert_near(dvec3_dot(facet_normal(&cut->info.facets[i]), solid->vertices.items[from]),
                        cut->info.facets[i].distance, 1e-5 * cut->info.width);
        }
    }
    qsort(edges, count, sizeof *edges, compare_edges);
    qsort(reversed, count, sizeof *edges, compare_edges);
    assert_memory_equal(edges, reversed, count * sizeof *edges);
    assert_int_equal(solid->vertices.count + solid->faces.count, count / 2 + 2);
    free(edges);
}

#endif
