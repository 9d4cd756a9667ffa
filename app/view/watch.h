/* Watches a scene's files for changes. It polls with stat, which also works on network file systems. */
#ifndef VIEW_WATCH_H
#define VIEW_WATCH_H

#include "base/os/file_info.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct watched_file {
    char *path;
    file_info info; /* zeroed if the file does not exist */
} watched_file;

/* A zeroed struct watches nothing. */
typedef struct watch {
    watched_file *files;
    size_t count, capacity;
    void *paths; /* a tsearch tree, which owns the paths */
    bool has_pending_change;
} watch;

/* Watches a file. A change after `since` counts, since the file may have been read before that change. */
void watch_add(watch *w, const char *path, file_time since);

/* Debouncing: true if files had changed at the previous call and have not changed since, so that a half-written file is
 * not read. */
bool watch_has_settled(watch *w);

void watch_free(watch *w);

#endif
