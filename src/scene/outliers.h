/* Tells the body of a surface from far specks, in one pass and in bounded memory.
 *
 * Patches are summed in a grid whose cells double in size with each doubling of the distance from a centre. So a speck
 * at any distance gets a cell apart from the body. Cells that touch form islands, and small, far islands are left out.
 */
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

/* Zeroed, and then given a centre and a radius, it is empty. */
typedef struct outlier_grid {
    dvec3 centre;  /* best on the body */
    double radius; /* of the innermost shell; best well below the body's */
    uint16_t cell_numbers[GRID_SHELLS][GRID_SIDE][GRID_SIDE][GRID_SIDE]; /* from 1; 0 for none */
    ARRAY(grid_cell) cells;
    bool is_out_of_memory;
} outlier_grid;

void outlier_grid_add(outlier_grid *grid, const surface_patch *patch);

/* Sums all but the specks, and frees the grid's cells. The `level` is one at or below which most of the horizontal
 * area lies. The bounds are empty if the grid was. False if memory ran out. */
bool outlier_grid_finish(outlier_grid *grid, grid_cell *body);

#endif
