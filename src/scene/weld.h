/* Vertex welding. */
#ifndef SCENE_WELD_H
#define SCENE_WELD_H

#include "scene/weld_grid.h"

/* Gives each position a number, from 0. Those in one cell of a fine grid get the same. */
typedef struct welder {
    weld_grid grid;
    uint64_t *cells; /* a hash table with open addressing; 0 is an empty slot */
    uint32_t *numbers;
    uint32_t slot_bits, count;
} welder;

/* For at most `positions` of them, within `bounds`. False when memory runs out. Free it either way. */
bool welder_create(const dbox *bounds, size_t positions, welder *w);
void welder_free(welder *w);
uint32_t weld(welder *w, dvec3 position);

#endif
