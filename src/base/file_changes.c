#include "base/file_changes.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static _Thread_local file_changes *current;

bool file_was_rewritten(const struct stat *before, const struct stat *after) {
    return before->st_dev == after->st_dev && before->st_ino == after->st_ino &&
           (before->st_size != after->st_size || before->st_mtim.tv_sec != after->st_mtim.tv_sec ||
            before->st_mtim.tv_nsec != after->st_mtim.tv_nsec);
}

void file_changes_begin(file_changes *changes) {
    *changes = (file_changes){.outer = current};
    current = changes;
}

rutile_status file_changes_note(const char *path, const struct stat *facts, rutile_error *error) {
    if (!current) return RUTILE_OK;
    char *copy = strdup(path);
    if (copy && ARRAY_PUSH(current->files, (opened_file){copy, *facts})) return RUTILE_OK;
    free(copy);
    return FAIL_MEMORY(error);
}

rutile_status file_changes_end(file_changes *changes, rutile_status status, rutile_error *error) {
    current = changes->outer;
    for (size_t i = 0; i < changes->files.count; i++) {
        opened_file *file = &changes->files.items[i];
        struct stat now;
        if (stat(file->path, &now) == 0 && file_was_rewritten(&file->facts, &now))
            status = FAIL(error, RUTILE_BAD_FILE, "%s: " FILE_CHANGED, file->path);
        free(file->path);
    }
    free(changes->files.items);
    return status;
}
