/* Dynamic arrays. A zeroed array is empty; free(array.items) frees one. */
#ifndef BASE_ARRAY_H
#define BASE_ARRAY_H

#include <stdbool.h>
#include <stddef.h>

#define ARRAY(type)             \
    struct {                    \
        type *items;            \
        size_t count, capacity; \
    }

#define COUNT_OF(fixed_array) (sizeof(fixed_array) / sizeof *(fixed_array))
#define MIN(a, b) ((a) < (b) ? (a) : (b))
#define MAX(a, b) ((a) > (b) ? (a) : (b))

/* Makes room for `more` items beyond the count. False when memory runs out; the array is then unchanged. */
#define ARRAY_RESERVE(array, more) \
    array_reserve(&(array).items, &(array).capacity, (array).count, more, sizeof(__typeof__(*(array).items)))

/* Appends a value. False when memory runs out. */
#define ARRAY_PUSH(array, ...)                                        \
    (((array).count < (array).capacity || ARRAY_RESERVE(array, 1)) && \
     ((array).items[(array).count++] = (__VA_ARGS__), true))

/* Appends the items of another array. False when memory runs out. */
#define ARRAY_APPEND(array, other)                                                                            \
    ((other).count == 0 ||                                                                                    \
     (ARRAY_RESERVE(array, (other).count) &&                                                                  \
      (__builtin_memcpy((array).items + (array).count, (other).items, (other).count * sizeof *(array).items), \
       (array).count += (other).count, true)))

bool array_reserve(void *items_pointer, size_t *capacity, size_t count, size_t more, size_t item_size);

/* Like calloc, but a count of 0 is no failure. */
void *array_zeroed(size_t count, size_t item_size);

/* A copy from malloc. NULL if `items` is NULL or memory runs out. */
void *array_copy(const void *items, size_t count, size_t item_size);

/* Uninitialised memory for random access, aligned to a cache line, or to a huge page if it is large. */
void *array_aligned(size_t count, size_t item_size);

#endif
