/* Union-find with path halving. */
#include "base/disjoint_sets.h"

#include "base/array.h"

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
