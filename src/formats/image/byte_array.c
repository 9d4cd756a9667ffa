/* A file in memory, for encoders that write out of order. */
#include "formats/image/codecs.h"

#include <string.h>

bool byte_array_write_at(byte_array *file, size_t offset, const void *bytes, size_t size) {
    if (size == 0) return true;
    size_t count = MAX(file->count, offset + size);
    if (!ARRAY_RESERVE(*file, count - file->count)) return false;
    if (offset > file->count) memset(file->items + file->count, 0, offset - file->count);
    memcpy(file->items + offset, bytes, size);
    file->count = count;
    return true;
}
