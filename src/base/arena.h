/* Memory that is all freed at once, and results that are worked out once. A zeroed arena is empty. */
#ifndef BASE_ARENA_H
#define BASE_ARENA_H

#include "base/array.h"

typedef struct arena {
    ARRAY(void *) blocks;
    size_t bytes;
    void *memos; /* a tree of tsearch */
} arena;

/* Each gives NULL when memory runs out. */

/* Zeroed. */
void *arena_allocate(arena *p, size_t count, size_t item_size);

/* Takes over a block from malloc, which may be NULL. */
void *arena_adopt(arena *p, void *block);

/* The same `size` bytes, zeroed at first, whenever the subject and the key's bytes are the same. */
void *arena_memo(arena *p, int subject, const void *key, size_t key_size, size_t size);

void arena_free(arena *p);

#endif
