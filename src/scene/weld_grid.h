/* Vertex welding by a fine grid: positions in the same cell count as one point. */
#ifndef SCENE_WELD_GRID_H
#define SCENE_WELD_GRID_H

#include "scene/mesh.h"

typedef struct weld_grid {
    dvec3 origin;
    double cells_per_unit;
} weld_grid;

/* The diagonal of `bounds` is 2^bits cells long. `bits` is at most 20. */
static inline weld_grid weld_grid_over(const dbox *bounds, unsigned bits) {
    double diagonal = dvec3_length(bounds->high - bounds->low);
    return (weld_grid){bounds->low, diagonal > 0 ? (1 << bits) / diagonal : 0};
}

/* A key for the cell of a position within the bounds. It is never 0. */
static inline uint64_t weld_grid_cell(const weld_grid *grid, dvec3 position) {
    /* The offset of a third keeps round coordinates away from the borders between cells. */
    dvec3 place = (position - grid->origin) * grid->cells_per_unit + 1.0 / 3;
    uint64_t cell = 1;
    for (int axis = 0; axis < 3; axis++) cell = cell << 21 | (uint64_t)place[axis];
    return cell;
}

#endif
