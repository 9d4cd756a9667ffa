/* Exact clipping of a cube by planes, which gives the intersection of half-spaces. */
#ifndef SCENE_CUT_CLIPPING_H
#define SCENE_CUT_CLIPPING_H

#include "base/array.h"
#include "scene/affine.h"

#include <stdint.h>

/* The cube runs from -1 to 1, and its sides are the first planes. Planes are rounded to this step. */
#define CLIPPING_STEP 0x1p-30
enum { CUBE_SIDES = 6 };

typedef struct rounded_plane {
    int64_t normal[3], distance; /* in units of CLIPPING_STEP */
    uint32_t newest_vertex;      /* the newest vertex whose first plane this is */
} rounded_plane;

/* The intersection of three planes, in homogeneous integer coordinates. Where more planes meet, there are several
 * vertices joined by edges of zero length. */
typedef struct clip_vertex {
    __int128 numerator[3], denominator; /* the denominator is positive */
    uint32_t planes[3];                 /* anticlockwise, seen from outside */
    uint32_t next[3];                   /* the neighbouring vertex along the edge of planes i and i + 1 */
    bool is_cut_off;
} clip_vertex;

typedef struct clipped_cube {
    ARRAY(rounded_plane) planes;
    ARRAY(clip_vertex) vertices; /* none, once everything is cut away */
    ARRAY(dvec3) points;         /* the vertices' positions */
    ARRAY(uint32_t) outside;     /* the vertices that the current plane cuts off */
} clipped_cube;

/* These two return false when memory runs out. A cube starts zeroed, and may be started again. */
bool clipping_start(clipped_cube *cube);

/* Adds the next plane, which cuts nothing unless it would cut deeper than `least_depth`. */
bool clipping_cut(clipped_cube *cube, dvec3 normal, double distance, double least_depth);

void clipping_free(clipped_cube *cube);

/* The index of `plane` among the vertex's three planes. */
static inline int vertex_plane_slot(const clip_vertex *at, uint32_t plane) {
    return at->planes[0] == plane ? 0 : at->planes[1] == plane ? 1 : 2;
}

#endif
