#include "base/file_changes.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

static _Thread_local file_changes *current;

bool file_was_rewritten(const file_info *before, const file_info *after) {
    return before->device == after->device && before->inode == after->inode &&
           (before->size != after->size || before->modified != after->modified);
}

void file_changes_begin(file_changes *changes) {
    *changes = (file_changes){.outer = current};
    current = changes;
}

rutile_status file_changes_note(const char *path, const file_info *info, rutile_error *error) {
    if (!current) return RUTILE_OK;
    char *copy = strdup(path);
    if (copy && ARRAY_PUSH(current->files, (opened_file){copy, *info})) return RUTILE_OK;
    free(copy);
    return FAIL_MEMORY(error);
}

rutile_status file_changes_end(file_changes *changes, rutile_status status, rutile_error *error) {
    current = changes->outer;
    for (size_t i = 0; i < changes->files.count; i++) {
        opened_file *file = &changes->files.items[i];
        file_info now = file_info_of(file->path);
        if (file_was_rewritten(&file->info, &now))
            status = FAIL(error, RUTILE_BAD_FILE, "%s: " FILE_CHANGED, file->path);
        free(file->path);
    }
    free(changes->files.items);
    return status;
}
