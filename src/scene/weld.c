/* Vertex welding by spatial hashing. */
#include "scene/weld.h"

#include <stdlib.h>

/* The diagonal of the bounds spans 2^CELL_BITS cells. A cell is wide enough to close a seam where sin(2 pi) is not
 * exactly 0. */
enum { CELL_BITS = 18 };

bool welder_create(const dbox *bounds, size_t positions, welder *w) {
    *w = (welder){weld_grid_over(bounds, CELL_BITS), .slot_bits = 1};
    while ((size_t)1 << w->slot_bits < 2 * positions) w->slot_bits++;
    w->cells = array_zeroed((size_t)1 << w->slot_bits, sizeof *w->cells);
    w->numbers = array_zeroed((size_t)1 << w->slot_bits, sizeof *w->numbers);
    return w->cells && w->numbers;
}

void welder_free(welder *w) {
    free(w->cells);
    free(w->numbers);
}

uint32_t weld(welder *w, dvec3 position) {
    uint64_t cell = weld_grid_cell(&w->grid, position);
    size_t slot = (cell ^ cell >> 29) * 0x9e3779b97f4a7c15u >> (64 - w->slot_bits);
    while (w->cells[slot] != 0 && w->cells[slot] != cell) slot = (slot + 1) & (((size_t)1 << w->slot_bits) - 1);
    if (w->cells[slot] == 0) w->numbers[slot] = w->count++;
    w->cells[slot] = cell;
    return w->numbers[slot];
}
