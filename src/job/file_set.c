#include "job/file_set.h"

#include "base/os/file_info.h"

#include <limits.h>
#include <search.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEY_SIZE = PATH_MAX + 64 };

typedef struct set_entry {
    char *key;
    max_align_t value[];
} set_entry;

static int by_key(const void *a, const void *b) {
    return strcmp(((const set_entry *)a)->key, ((const set_entry *)b)->key);
}

/* The first key is the folder's inode with the file's name, which stays the same when the file is replaced. A file that
 * exists has its own inode as a second key. Returns the number of keys. */
static int make_keys(const char *path, char keys[2][KEY_SIZE]) {
    char real[PATH_MAX], folder[PATH_MAX + 1];
    path_follow_links(path, real);
    const char *name = basename(real);
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - real), real);
    file_info info = file_info_of(folder);
    if (info.type != FILE_MISSING)
        snprintf(keys[0], KEY_SIZE, "%ju:%ju/%s", (uintmax_t)info.device, (uintmax_t)info.inode, name);
    else
        snprintf(keys[0], KEY_SIZE, "?%s", real);
    info = file_info_of(path);
    if (info.type == FILE_MISSING) return 1;
    snprintf(keys[1], KEY_SIZE, "%ju:%ju", (uintmax_t)info.device, (uintmax_t)info.inode);
    return 2;
}

static void entry_free(void *item) {
    free(((set_entry *)item)->key);
    free(item);
}

bool file_set_add(file_set *set, const char *path, const void *value, size_t size) {
    char keys[2][KEY_SIZE];
    for (int i = make_keys(path, keys); i-- > 0;) {
        set_entry *added = malloc(sizeof *added + size);
        if (!added) return false;
        added->key = strdup(keys[i]);
        memcpy(added->value, value, size);
        set_entry **stored = added->key ? tsearch(added, &set->tree, by_key) : NULL;
        if (!stored || *stored != added) entry_free(added);
        if (!stored) return false;
    }
    return true;
}

const void *file_set_find(const file_set *set, const char *path) {
    char keys[2][KEY_SIZE];
    for (int i = 0, count = make_keys(path, keys); i < count; i++) {
        set_entry *const *found = tfind(&(set_entry){keys[i]}, &set->tree, by_key);
        if (found) return (*found)->value;
    }
    return NULL;
}

void file_set_free(file_set *set) {
    tdestroy(set->tree, entry_free);
    set->tree = NULL;
}
