/* A cube from which planes cut corners, with every decision exact. */
#ifndef SCENE_CUT_CLIPPING_H
#define SCENE_CUT_CLIPPING_H

#include "base/array.h"
#include "scene/affine.h"

#include <stdint.h>

/* The cube runs from -1 to 1, and its sides are the first planes. Planes are rounded to this step. */
#define CLIPPING_STEP 0x1p-30
enum { CUBE_SIDES = 6 };

typedef struct rounded_plane {
    int64_t normal[3], distance; /* in steps */
    uint32_t newest_vertex;      /* of those that have it as their first plane */
} rounded_plane;

/* Where three planes meet. A point that more pass through is several meets, joined by edges of no length. */
typedef struct clip_vertex {
    __int128 numerator[3], denominator; /* the latter is positive */
    uint32_t planes[3];                 /* anticlockwise, seen from outside */
    uint32_t next[3];                   /* along the edge of planes i and i + 1 */
    bool is_cut_off;
} clip_vertex;

typedef struct clipped_cube {
    ARRAY(rounded_plane) planes;
    ARRAY(clip_vertex) vertices; /* none, once everything is cut away */
    ARRAY(dvec3) points;         /* of the meets */
    ARRAY(uint32_t) outside;     /* meets, to the plane in hand */
} clipped_cube;

/* Both are false when memory runs out. A cube starts zeroed, and may be started again. */
bool clipping_start(clipped_cube *cube);

/* Adds the next plane, which cuts nothing unless it would cut deeper than `least_depth`. */
bool clipping_cut(clipped_cube *cube, dvec3 normal, double distance, double least_depth);

void clipping_free(clipped_cube *cube);

/* Where in a meet's list one of its planes stands. */
static inline int vertex_plane_slot(const clip_vertex *at, uint32_t plane) {
    return at->planes[0] == plane ? 0 : at->planes[1] == plane ? 1 : 2;
}

#endif
