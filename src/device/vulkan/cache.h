/* What drivers have compiled, kept in files under the user's cache folder. Whatever goes wrong costs only time. */
#ifndef DEVICE_VULKAN_CACHE_H
#define DEVICE_VULKAN_CACHE_H

#include "base/file.h"

/* A file holds one version of what it is named for, so a new driver or kernel leaves no stale files behind. */
typedef struct cache_key {
    char name[64];
    uint64_t version;
} cache_key;

/* From malloc. NULL, and a size of 0, unless the file is whole and of this version. */
void *cache_load(const cache_key *key, size_t *size);
void cache_store(const cache_key *key, const void *bytes, size_t size);

#endif
