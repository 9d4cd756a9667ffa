#include "base/arena.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct memo {
    int subject;
    size_t key_size;
    const void *key;
    void *value;
} memo;

void *arena_adopt(arena *p, void *block) {
    if (block && ARRAY_PUSH(p->blocks, block)) return block;
    free(block);
    return NULL;
}

void *arena_allocate(arena *p, size_t count, size_t item_size) {
    p->bytes += count * item_size;
    return arena_adopt(p, array_zeroed(count, item_size));
}

static int compare_memos(const void *first, const void *second) {
    const memo *a = first, *b = second;
    if (a->subject != b->subject) return a->subject - b->subject;
    if (a->key_size != b->key_size) return a->key_size < b->key_size ? -1 : 1;
    return memcmp(a->key, b->key, a->key_size);
}

void *arena_memo(arena *p, int subject, const void *key, size_t key_size, size_t size) {
    memo *const *known = tfind(&(memo){subject, key_size, key, NULL}, &p->memos, compare_memos);
    if (known) return (*known)->value;
    memo *added = arena_allocate(p, 1, sizeof *added + key_size);
    if (!added) return NULL;
    *added = (memo){subject, key_size, memcpy(added + 1, key, key_size), arena_allocate(p, 1, size)};
    return added->value && tsearch(added, &p->memos, compare_memos) ? added->value : NULL;
}

static void free_nothing(void *item) { (void)item; }

void arena_free(arena *p) {
    tdestroy(p->memos, free_nothing);
    for (size_t i = 0; i < p->blocks.count; i++) free(p->blocks.items[i]);
    free(p->blocks.items);
    *p = (arena){0};
}
