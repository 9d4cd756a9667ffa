#include "base/array.h"
#include "base/os/memory.h"

#include <stdlib.h>
#include <string.h>

enum { CACHE_LINE = 64, HUGE_PAGE = 2 << 20 };

bool array_reserve(void *items_pointer, size_t *capacity, size_t count, size_t more, size_t item_size) {
    size_t needed;
    if (__builtin_add_overflow(count, more, &needed)) return false;
    if (needed <= *capacity) return true;
    size_t grown = MAX(needed, *capacity + *capacity / 2 + 8);
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    items = reallocarray(items, grown, item_size);
    if (!items) return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = grown;
    return true;
}

void *array_zeroed(size_t count, size_t item_size) { return calloc(MAX(count, 1), item_size); }

void *array_copy(const void *items, size_t count, size_t item_size) {
    void *copy = items ? reallocarray(NULL, MAX(count, 1), item_size) : NULL;
    return copy ? memcpy(copy, items, count * item_size) : NULL;
}

void *array_aligned(size_t count, size_t item_size) {
    size_t size;
    void *items;
    if (__builtin_mul_overflow(MAX(count, 1), item_size, &size)) return NULL;
    bool large = size >= HUGE_PAGE;
    if (posix_memalign(&items, large ? HUGE_PAGE : CACHE_LINE, size) != 0) return NULL;
    if (large) memory_prefer_huge_pages(items, size);
    return items;
}
