#include "base/arena.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct memo {
    int kind;
    size_t key_size;
    const void *key;
    void *value;
} memo;

void *arena_adopt(arena *memory, void *block) {
    if (block && ARRAY_PUSH(memory->blocks, block)) return block;
    free(block);
    return NULL;
}

void *arena_allocate(arena *memory, size_t count, size_t item_size) {
    memory->bytes += count * item_size;
    return arena_adopt(memory, array_zeroed(count, item_size));
}

static int compare_memos(const void *first, const void *second) {
    const memo *a = first, *b = second;
    if (a->kind != b->kind) return a->kind - b->kind;
    if (a->key_size != b->key_size) return a->key_size < b->key_size ? -1 : 1;
    return memcmp(a->key, b->key, a->key_size);
}

void *arena_memo(arena *memory, int kind, const void *key, size_t key_size, size_t size) {
    memo *const *known = tfind(&(memo){kind, key_size, key, NULL}, &memory->memos, compare_memos);
    if (known) return (*known)->value;
    memo *added = arena_allocate(memory, 1, sizeof *added + key_size);
    if (!added) return NULL;
    *added = (memo){kind, key_size, memcpy(added + 1, key, key_size), arena_allocate(memory, 1, size)};
    return added->value && tsearch(added, &memory->memos, compare_memos) ? added->value : NULL;
}

static void free_nothing(void *item) { (void)item; }

void arena_free(arena *memory) {
    tdestroy(memory->memos, free_nothing);
    for (size_t i = 0; i < memory->blocks.count; i++) free(memory->blocks.items[i]);
    free(memory->blocks.items);
    *memory = (arena){0};
}
