/* A cache of file contents, keyed by inode, so a file is in memory once whatever paths lead to it. */
#ifndef BASE_FILE_CACHE_H
#define BASE_FILE_CACHE_H

#include "base/span.h"

#include <rutile/rutile.h>

/* A zeroed cache is empty. */
typedef struct file_cache {
    void *tree;
} file_cache;

/* Like file_read_unchecked, but the cache owns the bytes. A file that has changed is read again. */
rutile_status file_cache_read_unchecked(file_cache *cache, const char *path, byte_span *data, rutile_error *error);

void file_cache_free(file_cache *cache);

#endif
