/* Noticing that a scene's files have changed. It asks the disk, which also works over a network. */
#ifndef VIEW_WATCH_H
#define VIEW_WATCH_H

#include "base/os/file_info.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct watched_file {
    char *path;
    file_info info; /* all 0 if it is not there */
} watched_file;

/* A zeroed one watches nothing. */
typedef struct watch {
    watched_file *files;
    size_t count, capacity;
    void *paths; /* a search tree, which owns them */
    bool has_pending_change;
} watch;

/* A change since then counts, as the file may have been read before it. */
void watch_add(watch *w, const char *path, file_time since);

/* True when files had changed by the last call and have not since, so that one is not read while it is written. */
bool watch_has_settled(watch *w);

void watch_free(watch *w);

#endif
