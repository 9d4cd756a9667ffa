/* A view of bytes that it does not own. */
#ifndef BASE_SPAN_H
#define BASE_SPAN_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct byte_span {
    const uint8_t *bytes;
    size_t size;
} byte_span;

/* Consumes `count` bytes from the front and returns them. NULL if fewer are left. */
static inline const uint8_t *span_take(byte_span *rest, size_t count) {
    if (count > rest->size) return NULL;
    const uint8_t *taken = rest->bytes;
    rest->bytes += count;
    rest->size -= count;
    return taken;
}

/* Gives the `size` bytes at `offset`. False if they are not all within `whole`. */
static inline bool span_part(byte_span whole, size_t offset, size_t size, byte_span *part) {
    if (offset > whole.size || size > whole.size - offset) return false;
    *part = (byte_span){size > 0 ? whole.bytes + offset : NULL, size};
    return true;
}

static inline bool span_starts_with(byte_span span, const char *prefix) {
    return span.size >= strlen(prefix) && memcmp(span.bytes, prefix, strlen(prefix)) == 0;
}

static inline bool spans_are_equal(byte_span a, byte_span b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.bytes, b.bytes, a.size) == 0);
}

#endif
