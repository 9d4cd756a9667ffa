#include "base/file_cache.h"

#include "base/array.h"
#include "base/error.h"
#include "base/file.h"
#include "base/os/file_info.h"

#include <errno.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

typedef struct cached_file {
    uint64_t identity[4];
    byte_span data;
} cached_file;

static int by_identity(const void *a, const void *b) {
    const cached_file *left = a, *right = b;
    return memcmp(left->identity, right->identity, sizeof left->identity);
}

rutile_status file_cache_read_unchecked(file_cache *cache, const char *path, byte_span *data, rutile_error *error) {
    file_info info = file_info_of(path);
    if (info.type == FILE_MISSING) return FAIL(error, RUTILE_BAD_FILE, "%s: %s", path, strerror(errno));
    cached_file file = {.identity = {info.device, info.inode, info.size, (uint64_t)info.modified}};
    cached_file **known = tfind(&file, &cache->tree, by_identity);
    if (!known) {
        TRY(file_read_unchecked(path, &file.data, error));
        cached_file *added = array_copy(&file, 1, sizeof file);
        known = added ? tsearch(added, &cache->tree, by_identity) : NULL;
        if (!known) {
            free(added);
            file_free(&file.data);
            return FAIL_MEMORY(error);
        }
    }
    *data = (*known)->data;
    return RUTILE_OK;
}

static void cached_file_free(void *file) {
    file_free(&((cached_file *)file)->data);
    free(file);
}

void file_cache_free(file_cache *cache) {
    tdestroy(cache->tree, cached_file_free);
    cache->tree = NULL;
}
