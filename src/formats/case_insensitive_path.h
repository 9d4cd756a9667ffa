/* Case-insensitive file lookup, for models made on systems whose file names ignore case. */
#ifndef FORMATS_CASE_INSENSITIVE_PATH_H
#define FORMATS_CASE_INSENSITIVE_PATH_H

#include <stdbool.h>
#include <stddef.h>

/* A cache of folder listings, so that each folder is read once. It starts zeroed. */
typedef struct folder_listings {
    void *tree;
} folder_listings;

/* Changes the letter case of `path`, from byte `start` on, to match an existing file. Returns false, with `path`
 * unchanged, if there is none. */
bool find_path_ignoring_case(folder_listings *listings, char *path, size_t start);

void folder_listings_free(folder_listings *listings);

#endif
