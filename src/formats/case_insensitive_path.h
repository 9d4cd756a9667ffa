/* Finding a file whose name is in another letter case. Where a model was made, the case may not have mattered. */
#ifndef FORMATS_CASE_INSENSITIVE_PATH_H
#define FORMATS_CASE_INSENSITIVE_PATH_H

#include <stdbool.h>
#include <stddef.h>

/* Each folder is listed once, however many files are sought in it. A zeroed one is empty. */
typedef struct folder_listings {
    void *tree;
} folder_listings;

/* Changes the case of `path`, from byte `start` on, to that of a file that exists. False leaves it as it was. */
bool find_path_ignoring_case(folder_listings *listings, char *path, size_t start);

void folder_listings_free(folder_listings *listings);

#endif
