#include "base/os/file_info.h"

#include "base/file_stamps.h"
#include "base/mount.h"

#include <linux/magic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <time.h>
#include <unistd.h>

enum { MAX_LINKS = 40, BLOCK_BYTES = 512 };

/* Unsigned, so that a time stamp after the year 2262 wraps and does not overflow. */
static file_time nanoseconds_of(struct timespec time) {
    return (file_time)((uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec);
}

static file_info info_from(const struct stat *found) {
    return (file_info){.type = S_ISREG(found->st_mode)   ? FILE_REGULAR
                               : S_ISDIR(found->st_mode) ? FILE_FOLDER
                                                         : FILE_SPECIAL,
                       .device = found->st_dev,
                       .inode = found->st_ino,
                       .size = (uint64_t)found->st_size,
                       .size_on_disk = BLOCK_BYTES * (uint64_t)found->st_blocks,
                       .modified = nanoseconds_of(found->st_mtim),
                       .changed = nanoseconds_of(found->st_ctim)};
}

file_info file_info_of(const char *path) {
    if (mount_covers(path)) return mount_file_info(path);
    struct stat found;
    return stat(path, &found) == 0 ? info_from(&found) : (file_info){0};
}

file_info file_info_of_descriptor(int descriptor) {
    struct stat found;
    return fstat(descriptor, &found) == 0 ? info_from(&found) : (file_info){0};
}

file_time file_time_now(void) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return nanoseconds_of(now);
}

static bool allows_access(const char *path, int mode) {
    file_stamps_note(path);
    return mount_covers(path) ? mount_file_info(path).type != FILE_MISSING : access(path, mode) == 0;
}

bool path_exists(const char *path) { return allows_access(path, F_OK); }
bool path_is_readable(const char *path) { return allows_access(path, R_OK); }
char *path_resolve(const char *path, char *real) { return realpath(path, real); }

static bool is_in_proc(const char *path) {
    char folder[PATH_MAX + 1];
    snprintf(folder, sizeof folder, "%.*s.", (int)(basename(path) - path), path);
    struct statfs system;
    return statfs(folder, &system) == 0 && system.f_type == PROC_SUPER_MAGIC;
}

void path_follow_links(const char *path, char real[PATH_MAX]) {
    char target[PATH_MAX];
    ssize_t length;
    snprintf(real, PATH_MAX, "%s", path);
    for (int i = 0; i < MAX_LINKS && (length = readlink(real, target, sizeof target)) > 0 && !is_in_proc(real); i++) {
        char *name = target[0] == '/' ? real : basename(real);
        snprintf(name, (size_t)(real + PATH_MAX - name), "%.*s", (int)length, target);
    }
}

bool path_is_descriptor(const char *path) {
    char real[PATH_MAX];
    path_follow_links(path, real);
    return is_in_proc(real);
}
