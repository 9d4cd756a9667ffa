/* The convex polyhedron that is the intersection of half-spaces. */
#ifndef SCENE_CUT_POLYHEDRON_H
#define SCENE_CUT_POLYHEDRON_H

#include "base/array.h"
#include "scene/affine.h"

#include <rutile/rutile.h>

/* Its corners run anticlockwise, seen from outside. */
typedef struct polyhedron_face {
    uint32_t facet; /* index into the facets given to polyhedron_build */
    uint32_t first_corner, corner_count;
} polyhedron_face;

/* Faces share their vertices, so that each edge is run along once in each direction. */
typedef struct polyhedron {
    ARRAY(dvec3) vertices;
    ARRAY(uint32_t) corners; /* indices of vertices */
    ARRAY(polyhedron_face) faces;
} polyhedron;

/* The facets have unit normals. Faces keep their order. Free `solid` after a failure too. */
rutile_status polyhedron_build(const rutile_facet *facets, uint32_t count, polyhedron *solid, rutile_error *error);
void polyhedron_free(polyhedron *solid);

/* Fills in three indices into `corners` for each of the face's triangles, and returns how many triangles there are. */
uint32_t polyhedron_triangulate(const polyhedron_face *face, uint32_t *triangles);

double polyhedron_face_area(const polyhedron *solid, const polyhedron_face *face);

/* The index of a face's vertex. `corner` wraps around. */
static inline uint32_t polyhedron_vertex(const polyhedron *solid, const polyhedron_face *face, uint32_t corner) {
    return solid->corners.items[face->first_corner + corner % face->corner_count];
}

static inline dvec3 polyhedron_corner(const polyhedron *solid, const polyhedron_face *face, uint32_t corner) {
    return solid->vertices.items[polyhedron_vertex(solid, face, corner)];
}

static inline dvec3 facet_normal(const rutile_facet *facet) {
    return (dvec3){facet->normal[0], facet->normal[1], facet->normal[2]};
}

#endif
