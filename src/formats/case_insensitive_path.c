/* Searches cached folder listings for a path that differs only in letter case. */
#include "formats/case_insensitive_path.h"
#include "base/os/file_info.h"
#include "base/os/folder.h"

#include <limits.h>
#include <search.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* Bounds the search: links named "a" and "A" to their own folder would double it at every component of a path. */
enum { MAX_STEPS = 256 };

typedef struct listing {
    uint64_t device, inode;
    name_list names; /* sorted without regard to case */
} listing;

static int folded(char letter) { return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : (unsigned char)letter; }

/* Compares two path components, ignoring ASCII case. Unlike strcasecmp, it does not depend on the locale. */
static int compare_folded(const char *a, const char *b) {
    for (;; a++, b++) {
        int left = *a == '/' ? 0 : folded(*a), right = *b == '/' ? 0 : folded(*b);
        if (left != right || left == 0) return left - right;
    }
}

static int by_name(const void *a, const void *b) {
    const char *left = *(char *const *)a, *right = *(char *const *)b;
    int order = compare_folded(left, right);
    return order != 0 ? order : strcmp(left, right);
}

static int by_identity(const void *a, const void *b) {
    const listing *left = a, *right = b;
    if (left->device != right->device) return left->device < right->device ? -1 : 1;
    return (left->inode > right->inode) - (left->inode < right->inode);
}

/* Returns the cached listing of the folder named by the first `length` bytes of `path`, or NULL if there is no such
 * folder. */
static const listing *list_folder(folder_listings *listings, const char *path, size_t length) {
    char folder[PATH_MAX];
    if (snprintf(folder, sizeof folder, "%.*s.", (int)length, path) >= PATH_MAX) return NULL;
    file_info info = file_info_of(folder);
    if (info.type == FILE_MISSING) return NULL;
    listing key = {.device = info.device, .inode = info.inode};
    listing **known = tfind(&key, &listings->tree, by_identity);
    if (known) return *known;
    listing *added = malloc(sizeof *added);
    if (added) *added = key;
    if (!added || !tsearch(added, &listings->tree, by_identity)) {
        free(added);
        return NULL;
    }
    folder_list(folder, &added->names);
    if (added->names.count > 0) qsort(added->names.items, added->names.count, sizeof *added->names.items, by_name);
    return added;
}

static int lower_bound(const listing *folder, const char *name) {
    size_t low = 0;
    for (size_t high = folder->names.count; low < high;) {
        size_t middle = low + (high - low) / 2;
        if (compare_folded(folder->names.items[middle], name) < 0)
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
    for (size_t i = lower_bound(folder, name);
         i < folder->names.count && compare_folded(folder->names.items[i], name) == 0; i++) {
        memcpy(name, folder->names.items[i], length);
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
    names_free(&folder->names);
    free(folder);
}

void folder_listings_free(folder_listings *listings) {
    tdestroy(listings->tree, listing_free);
    listings->tree = NULL;
}
