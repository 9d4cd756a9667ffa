#include "view/watch.h"

#include "report.h"

#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

struct timespec watch_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return now;
}

static struct stat stat_or_zero(const char *path) {
    struct stat file_stat;
    return stat(path, &file_stat) == 0 ? file_stat : (struct stat){0};
}

static bool is_before(struct timespec a, struct timespec b) {
    return a.tv_sec != b.tv_sec ? a.tv_sec < b.tv_sec : a.tv_nsec < b.tv_nsec;
}

static int by_text(const void *a, const void *b) { return strcmp(a, b); }

void watch_add(watch *w, const char *path, struct timespec since) {
    if (tfind(path, &w->paths, by_text)) return;
    struct stat file_stat = stat_or_zero(path);
    /* A stamp from the future is another machine's clock. */
    w->has_pending_change |=
        !is_before(file_stat.st_ctim, since) && file_stat.st_ctim.tv_sec <= watch_clock().tv_sec + 1;
    if (w->count == w->capacity) {
        w->capacity = 2 * w->capacity + 8;
        w->files = allocated(reallocarray(w->files, w->capacity, sizeof *w->files));
    }
    char *own = allocated(strdup(path));
    allocated(tsearch(own, &w->paths, by_text));
    w->files[w->count++] = (watched_file){own, file_stat};
}

bool watch_has_settled(watch *w) {
    bool has_changed = false;
    for (size_t i = 0; i < w->count; i++) {
        struct stat now = stat_or_zero(w->files[i].path), last = w->files[i].file_stat;
        has_changed |= now.st_ino != last.st_ino || now.st_size != last.st_size ||
                       is_before(now.st_ctim, last.st_ctim) || is_before(last.st_ctim, now.st_ctim);
        w->files[i].file_stat = now;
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
