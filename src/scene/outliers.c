/* Clusters patches into islands, and rejects the small, distant ones. */
#include "scene/outliers.h"

#include <math.h>
#include <stdlib.h>

/* The core consists of the largest islands, up to CORE_FRACTION of the area, and every island with at least
 * LARGE_FRACTION of it. */
#define CORE_FRACTION 0.75
#define LARGE_FRACTION 0.02

/* Any other island is kept if its distance to the kept ones is within both NEAR limits or both FAR limits. One limit is
 * in sizes of the core, and the other in the island's own size, the square root of its area. */
#define NEAR_CORE_SIZES 0.25
#define NEAR_OWN_SIZES 400.0
#define FAR_CORE_SIZES 3.0
#define FAR_OWN_SIZES 40.0

/* The area of an island with too few triangles to be closed is weighted by STRAY_WEIGHT. */
enum { MIN_CLOSED_TRIANGLES = 4 };
#define STRAY_WEIGHT 0.0625

#define HORIZONTAL_FRACTION 0.75 /* above 0.5, since half of a slab's horizontal area is its underside */

#define EMPTY_CELL ((grid_cell){.bounds = DBOX_EMPTY, .level = -INFINITY})

static void join_cell(grid_cell *cell, const grid_cell *other) {
    dbox_join(&cell->bounds, &other->bounds);
    cell->area += other->area;
    cell->horizontal_area += other->horizontal_area;
    cell->level = MAX(cell->level, other->level);
    cell->triangles += other->triangles;
}

/* A patch is binned by its corner farthest from the centre, so that a large patch does not share the body's cells. */
static uint16_t *cell_number_of(outlier_grid *grid, const dbox *box) {
    dvec3 low = box->low - grid->centre, high = box->high - grid->centre, corner = 0;
    double distance = 0, radius = grid->radius;
    for (int axis = 0; axis < 3; axis++) {
        corner[axis] = high[axis] > -low[axis] ? high[axis] : low[axis];
        distance = MAX(distance, fabs(corner[axis]));
    }
    int shell = 0;
    for (; shell < GRID_SHELLS - 1 && distance >= radius; shell++) radius *= 2;
    dvec3 place = (corner * (0.499 / MAX(radius, distance)) + 0.5) * GRID_SIDE;
    return &grid->cell_numbers[shell][(int)place.x][(int)place.y][(int)place.z];
}

void outlier_grid_add(outlier_grid *grid, const surface_patch *patch) {
    uint16_t *number = cell_number_of(grid, &patch->bounds);
    if (*number == 0) {
        grid->is_out_of_memory |= !ARRAY_PUSH(grid->cells, EMPTY_CELL);
        if (grid->is_out_of_memory) return;
        *number = (uint16_t)grid->cells.count;
    }
    grid_cell added = {patch->bounds, patch->area, patch->horizontal_area,
                       patch->horizontal_area > 0 ? patch->bounds.high.y : -INFINITY, patch->triangles};
    join_cell(&grid->cells.items[*number - 1], &added);
}

/* The largest separation of two boxes along any axis; 0 or less if they touch. */
static double gap_between(const dbox *a, const dbox *b) {
    double gap = -INFINITY;
    for (int axis = 0; axis < 3; axis++)
        gap = MAX(gap, MAX(a->low[axis] - b->high[axis], b->low[axis] - a->high[axis]));
    return gap;
}

/* Merges touching cells into islands, in place, and returns the number of islands. */
static size_t join_touching(grid_cell *cells, size_t count) {
    size_t islands = 0;
    for (size_t i = 0; i < count; i++) {
        grid_cell island = cells[i];
        for (size_t j = 0; j < islands;) {
            if (gap_between(&island.bounds, &cells[j++].bounds) > 0) continue;
            join_cell(&island, &cells[j - 1]);
            cells[j - 1] = cells[--islands];
            j = 0;
        }
        cells[islands++] = island;
    }
    return islands;
}

static double weight_of(const grid_cell *island) {
    return island->triangles < MIN_CLOSED_TRIANGLES ? STRAY_WEIGHT * island->area : island->area;
}

/* Moves an island to the end of those that are kept. */
static void keep(grid_cell *islands, size_t index, size_t *kept, grid_cell *body) {
    grid_cell island = islands[index];
    islands[index] = islands[*kept];
    islands[(*kept)++] = island;
    join_cell(body, &island);
}

static grid_cell without_outliers(grid_cell *islands, size_t count) {
    double total = 0, taken = 0;
    for (size_t i = 0; i < count; i++) total += weight_of(&islands[i]);
    grid_cell body = EMPTY_CELL;
    size_t kept = 0;
    while (kept < count) {
        size_t largest = kept;
        for (size_t i = kept; i < count; i++)
            if (weight_of(&islands[i]) > weight_of(&islands[largest])) largest = i;
        if (taken > CORE_FRACTION * total && weight_of(&islands[largest]) < LARGE_FRACTION * total) break;
        taken += weight_of(&islands[largest]);
        keep(islands, largest, &kept, &body);
    }
    double core_size = dbox_longest_side(&body.bounds);
    for (size_t before = 0; before < kept;) {
        before = kept;
        for (size_t i = kept; i < count; i++) {
            double gap = gap_between(&body.bounds, &islands[i].bounds), own_size = sqrt(weight_of(&islands[i]));
            if (gap <= MIN(NEAR_CORE_SIZES * core_size, NEAR_OWN_SIZES * own_size) ||
                gap <= MIN(FAR_CORE_SIZES * core_size, FAR_OWN_SIZES * own_size))
                keep(islands, i, &kept, &body);
        }
    }
    return body;
}

static double main_level(const grid_cell *cells, size_t count) {
    double total = 0, level = INFINITY;
    for (size_t i = 0; i < count; i++) total += cells[i].horizontal_area;
    for (size_t i = 0; i < count; i++) {
        if (cells[i].horizontal_area == 0 || cells[i].level >= level) continue;
        double below = 0;
        for (size_t j = 0; j < count; j++) below += cells[j].level <= cells[i].level ? cells[j].horizontal_area : 0;
        if (below >= HORIZONTAL_FRACTION * total) level = cells[i].level;
    }
    return level;
}

bool outlier_grid_finish(outlier_grid *grid, grid_cell *body) {
    double level = main_level(grid->cells.items, grid->cells.count);
    *body = without_outliers(grid->cells.items, join_touching(grid->cells.items, grid->cells.count));
    body->level = level;
    free(grid->cells.items);
    return !grid->is_out_of_memory;
}
