#include "base/file_stamps.h"

#include "base/mount.h"
#include "base/path_sandbox.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local file_stamps *current;

static bool is_allowed(const char *path) { return path_sandbox_check(path, NULL) == RUTILE_OK; }

void file_stamps_begin(file_stamps *stamps) {
    *stamps = (file_stamps){0};
    current = stamps;
}

/* What is in a zip has the zip's stamp. */
void file_stamps_note(const char *path) {
    if (!current || mount_current()) return;
    if (current->all.count > 0 && strcmp(current->all.items[current->all.count - 1].path, path) == 0) return;
    int cause = errno;
    file_stamp stamp = {strdup(path), .info = file_info_of(path)};
    /* A second change within this tick of the clock would leave the stamp as it is. */
    current->is_unreliable |= stamp.info.changed == file_time_now();
    if (!stamp.path || !ARRAY_PUSH(current->all, stamp)) {
        free(stamp.path);
        current->is_unreliable = true;
    }
    errno = cause;
}

void file_stamps_end(void) {
    file_stamps *stamps = current;
    current = NULL;
    for (size_t i = 0; i < stamps->all.count; i++)
        stamps->all.items[i].is_allowed = is_allowed(stamps->all.items[i].path);
}

static bool is_current(const file_stamp *stamp) {
    file_info then = stamp->info, now = file_info_of(stamp->path);
    return then.type == now.type && then.device == now.device && then.inode == now.inode && then.size == now.size &&
           then.modified == now.modified && then.changed == now.changed && stamp->is_allowed == is_allowed(stamp->path);
}

bool file_stamps_are_current(const file_stamps *stamps) {
    for (size_t i = 0; i < stamps->all.count; i++)
        if (!is_current(&stamps->all.items[i])) return false;
    return !stamps->is_unreliable;
}

void file_stamps_free(file_stamps *stamps) {
    for (size_t i = 0; i < stamps->all.count; i++) free(stamps->all.items[i].path);
    free(stamps->all.items);
}
