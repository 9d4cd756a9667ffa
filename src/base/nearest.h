/* Finds the known name closest to a misspelt one, for "did you mean" messages. */
#ifndef BASE_NEAREST_H
#define BASE_NEAREST_H

#include <stddef.h>

/* The edit distance of rutile_name_distance. Only the first MAX_COMPARED_BYTES of each name count. */
enum { MAX_COMPARED_BYTES = 255 };
size_t name_distance(const char *a, const char *b);

typedef struct nearest_name {
    const char *wanted;
    const char *name; /* NULL until one is offered */
    size_t distance;
} nearest_name;

/* Keeps `known` if it is closer than the best name so far. `known` may be NULL. */
void nearest_offer(nearest_name *nearest, const char *known);

#endif
