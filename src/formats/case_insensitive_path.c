#include "formats/case_insensitive_path.h"

#include <dirent.h>
#include <limits.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

/* Links named "a" and "A" to their own folder would double the search at every step of a path. */
enum { MAX_STEPS = 256 };

typedef struct listing {
    dev_t device;
    ino_t inode;
    struct dirent **entries; /* sorted without regard to case */
    int count;
} listing;

static int folded(char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter; }

/* A slash ends a name. Unlike strcasecmp, this is the same in every locale. */
static int compare_folded(const char *a, const char *b) {
    for (;; a++, b++) {
        int left = *a == '/' ? 0 : folded(*a), right = *b == '/' ? 0 : folded(*b);
        if (left != right || left == 0) return left - right;
    }
}

static int by_name(const struct dirent **a, const struct dirent **b) {
    int order = compare_folded((*a)->d_name, (*b)->d_name);
    return order != 0 ? order : strcmp((*a)->d_name, (*b)->d_name);
}

static int by_identity(const void *a, const void *b) {
    const listing *left = a, *right = b;
    if (left->device != right->device) return left->device < right->device ? -1 : 1;
    return (left->inode > right->inode) - (left->inode < right->inode);
}

/* Of the folder that the first `length` bytes of `path` name. NULL if there is none. */
static const listing *list_folder(folder_listings *listings, const char *path, size_t length) {
    char folder[PATH_MAX];
    struct stat facts;
    if (snprintf(folder, sizeof folder, "%.*s.", (int)length, path) >= PATH_MAX || stat(folder, &facts) != 0)
        return NULL;
    listing key = {.device = facts.st_dev, .inode = facts.st_ino};
    listing **known = tfind(&key, &listings->tree, by_identity);
    if (known) return *known;
    listing *added = malloc(sizeof *added);
    if (added) *added = key;
    if (!added || !tsearch(added, &listings->tree, by_identity)) {
        free(added);
        return NULL;
    }
    added->count = scandir(folder, &added->entries, NULL, by_name);
    return added;
}

static int lower_bound(const listing *folder, const char *name) {
    int low = 0;
    for (int high = folder->count; low < high;) {
        int middle = low + (high - low) / 2;
        if (compare_folded(folder->entries[middle]->d_name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool find_from(folder_listings *listings, char *path, size_t start, int *steps_left) {
    start += strspn(path + start, "/");
    char *name = path + start;
    size_t length = strcspn(name, "/");
    const listing *folder = (*steps_left)-- > 0 ? list_folder(listings, path, start) : NULL;
    if (!folder) return false;
    for (int i = lower_bound(folder, name); i < folder->count && compare_folded(folder->entries[i]->d_name, name) == 0;
         i++) {
        memcpy(name, folder->entries[i]->d_name, length);
        if (!name[length] || find_from(listings, path, start + length, steps_left)) return true;
    }
    return false;
}

bool find_path_ignoring_case(folder_listings *listings, char *path, size_t start) {
    char tried[PATH_MAX];
    if (snprintf(tried, sizeof tried, "%s", path) >= PATH_MAX || !find_from(listings, tried, start, &(int){MAX_STEPS}))
        return false;
    memcpy(path, tried, strlen(tried) + 1);
    return true;
}

static void listing_free(void *item) {
    listing *folder = item;
    for (int i = 0; i < folder->count; i++) free(folder->entries[i]);
    free(folder->entries);
    free(folder);
}

void folder_listings_free(folder_listings *listings) {
    tdestroy(listings->tree, listing_free);
    listings->tree = NULL;
}
