/* Files that are each held in memory once, however often and by whatever path they are asked for. */
#ifndef BASE_FILE_CACHE_H
#define BASE_FILE_CACHE_H

#include "base/span.h"

#include <rutile/rutile.h>

/* A zeroed one is empty. */
typedef struct file_cache {
    void *tree;
} file_cache;

/* As file_read_unchecked, but the bytes are the cache's. A file that has changed is read again. */
rutile_status file_cache_read_unchecked(file_cache *cache, const char *path, byte_span *data, rutile_error *error);

void file_cache_free(file_cache *cache);

#endif
