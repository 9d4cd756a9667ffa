/* Union-find over the numbers from 0. A set is named by its root, the number that is its own parent. */
#ifndef BASE_DISJOINT_SETS_H
#define BASE_DISJOINT_SETS_H

#include <stddef.h>
#include <stdint.h>

/* The parents of the numbers below `count`, each in a set by itself. From malloc; NULL when memory runs out. */
uint32_t *sets_create(size_t count);

uint32_t sets_find(uint32_t *parents, uint32_t number);

/* The lesser of the two roots becomes the root of the union. */
void sets_join(uint32_t *parents, uint32_t a, uint32_t b);

#endif
