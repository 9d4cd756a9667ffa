/* Compares files' inodes, sizes and change times between polls. */
#include "view/watch.h"

#include "report.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>

#define MAX_CLOCK_SKEW_NANOSECONDS 2000000000

static int by_text(const void *a, const void *b) { return strcmp(a, b); }

void watch_add(watch *w, const char *path, file_time since) {
    if (tfind(path, &w->paths, by_text)) return;
    file_info info = file_info_of(path);
    /* A timestamp in the future comes from another machine's clock, and is ignored. */
    w->has_pending_change |= info.changed >= since && info.changed <= file_time_now() + MAX_CLOCK_SKEW_NANOSECONDS;
    if (w->count == w->capacity) {
        w->capacity = 2 * w->capacity + 8;
        w->files = allocated(reallocarray(w->files, w->capacity, sizeof *w->files));
    }
    char *own = allocated(strdup(path));
    allocated(tsearch(own, &w->paths, by_text));
    w->files[w->count++] = (watched_file){own, info};
}

bool watch_has_settled(watch *w) {
    bool has_changed = false;
    for (size_t i = 0; i < w->count; i++) {
        file_info now = file_info_of(w->files[i].path), last = w->files[i].info;
        has_changed |= now.inode != last.inode || now.size != last.size || now.changed != last.changed;
        w->files[i].info = now;
    }
    bool has_settled = w->has_pending_change && !has_changed;
    w->has_pending_change = has_changed;
    return has_settled;
}

void watch_free(watch *w) {
    tdestroy(w->paths, free);
    free(w->files);
    *w = (watch){0};
}
