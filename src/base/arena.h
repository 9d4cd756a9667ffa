/* An arena: allocations that are all freed together, with a table of memoized results. A zeroed arena is empty. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/array.h"

typedef struct arena {
    ARRAY(void *) blocks;
    size_t bytes;
    void *memos; /* a tsearch tree */
} arena;

/* The three functions below return NULL when memory runs out. */

/* Allocates zeroed memory. */
void *arena_allocate(arena *memory, size_t count, size_t item_size);

/* Takes ownership of a block from malloc, which may be NULL, and returns it. */
void *arena_adopt(arena *memory, void *block);

/* Storage for a memoized result: `size` bytes, zeroed at first. The same `kind` and key give the same bytes. */
void *arena_memo(arena *memory, int kind, const void *key, size_t key_size, size_t size);

void arena_free(arena *memory);

#endif
