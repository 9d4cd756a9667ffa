#include "file_set.h"

#include "base/os/file_info.h"
#include "paths.h"
#include "report.h"

#include <limits.h>
#include <search.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { KEY_SIZE = PATH_MAX + 64 };

typedef struct set_entry {
    char *key;
    max_align_t value[];
} set_entry;

static int by_key(const void *a, const void *b) {
    return strcmp(((const set_entry *)a)->key, ((const set_entry *)b)->key);
}

/* A file is known by its folder's inode with its name, which outlast its replacement, and if it exists also by its own
 * inode. Gives the number of keys. */
static int make_keys(const char *path, char keys[2][KEY_SIZE]) {
    char real[PATH_MAX], folder[PATH_MAX + 1];
    path_follow_links(path, real);
    const char *name = basename(real);
    snprintf(folder, sizeof folder, "%.*s.", (int)(name - real), real);
    struct stat facts;
    if (stat(folder, &facts) == 0)
        snprintf(keys[0], KEY_SIZE, "%ju:%ju/%s", (uintmax_t)facts.st_dev, (uintmax_t)facts.st_ino, name);
    else
        snprintf(keys[0], KEY_SIZE, "?%s", real);
    if (stat(path, &facts) != 0) return 1;
    snprintf(keys[1], KEY_SIZE, "%ju:%ju", (uintmax_t)facts.st_dev, (uintmax_t)facts.st_ino);
    return 2;
}

static void entry_free(void *item) {
    free(((set_entry *)item)->key);
    free(item);
}

void file_set_add(file_set *set, const char *path, const void *value, size_t size) {
    char keys[2][KEY_SIZE];
    for (int i = make_keys(path, keys); i-- > 0;) {
        set_entry *added = allocated(malloc(sizeof *added + size));
        added->key = allocated(strdup(keys[i]));
        memcpy(added->value, value, size);
        if (*(set_entry **)allocated(tsearch(added, &set->tree, by_key)) != added) entry_free(added);
    }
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
