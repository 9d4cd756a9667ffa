/* Separates the main body of a scene from outliers (small, distant bits of geometry), in one pass and in bounded
 * memory. Patches are summed in nested grids whose cells double in size with each doubling of the distance from a
 * centre, so an outlier at any distance falls in a cell apart from the body. Cells that touch form islands, and small,
 * distant islands are left out. */
#ifndef SCENE_OUTLIERS_H
#define SCENE_OUTLIERS_H

#include "scene/patches.h"

enum { GRID_SHELLS = 48, GRID_SIDE = 5 };

typedef struct grid_cell {
    dbox bounds;
    double area, horizontal_area;
    double level; /* the height of its highest horizontal patch */
    uint64_t triangles;
} grid_cell;

/* To make an empty grid, zero it and set `centre` and `radius`. */
typedef struct outlier_grid {
    dvec3 centre;  /* ideally on the body */
    double radius; /* of the innermost grid; ideally much smaller than the body */
    uint16_t cell_numbers[GRID_SHELLS][GRID_SIDE][GRID_SIDE][GRID_SIDE]; /* index into `cells` plus 1; 0 for none */
    ARRAY(grid_cell) cells;
    bool is_out_of_memory;
} outlier_grid;

void outlier_grid_add(outlier_grid *grid, const surface_patch *patch);

/* Sums everything but the outliers into `body`, and frees the cells. `body->level` is a height at or below which most
 * of the horizontal area lies. The bounds are empty if the grid was. False if memory ran out. */
bool outlier_grid_finish(outlier_grid *grid, grid_cell *body);

#endif
