/* Vertex welding by spatial hashing, and union-find. */
#include "stage/repair/weld.h"

#include <stdlib.h>

/* The diagonal of the bounds spans 2^CELL_BITS cells. A cell is wide enough to close a seam where sin(2 pi) is not
 * exactly 0. */
enum { CELL_BITS = 18 };

bool welder_create(const dbox *bounds, size_t positions, welder *w) {
    double diagonal = dvec3_length(bounds->high - bounds->low);
    *w = (welder){bounds->low, diagonal > 0 ? (1 << CELL_BITS) / diagonal : 0, .slot_bits = 1};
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
    dvec3 place = (position - w->origin) * w->cells_per_unit + 1.0 / 3; /* keeps round numbers off cell borders */
    uint64_t cell = 1;
    for (int axis = 0; axis < 3; axis++) cell = cell << (CELL_BITS + 1) | (uint64_t)place[axis];
    size_t slot = (cell ^ cell >> 29) * 0x9e3779b97f4a7c15u >> (64 - w->slot_bits);
    while (w->cells[slot] != 0 && w->cells[slot] != cell) slot = (slot + 1) & (((size_t)1 << w->slot_bits) - 1);
    if (w->cells[slot] == 0) w->numbers[slot] = w->count++;
    w->cells[slot] = cell;
    return w->numbers[slot];
}

uint32_t *sets_create(size_t count) {
    uint32_t *parents = array_zeroed(count, sizeof *parents);
    for (size_t i = 0; parents && i < count; i++) parents[i] = (uint32_t)i;
    return parents;
}

uint32_t sets_find(uint32_t *parents, uint32_t number) {
    while (parents[number] != number) number = parents[number] = parents[parents[number]];
    return number;
}

void sets_join(uint32_t *parents, uint32_t a, uint32_t b) {
    a = sets_find(parents, a);
    b = sets_find(parents, b);
    parents[MAX(a, b)] = MIN(a, b);
}
