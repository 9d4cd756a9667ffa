/* Detects files that another program writes while this thread loads them, and that may therefore be incomplete. */
#ifndef BASE_FILE_CHANGES_H
#define BASE_FILE_CHANGES_H

#include "base/array.h"
#include "base/os/file_info.h"

#include <rutile/rutile.h>

#define FILE_CHANGED "the file changed while it was read"

typedef struct opened_file {
    char *path;
    file_info info;
} opened_file;

typedef struct file_changes {
    struct file_changes *outer;
    ARRAY(opened_file) files;
} file_changes;

/* True if the file was modified in place. A file that was replaced by a rename does not count: it was read whole. */
bool file_was_rewritten(const file_info *before, const file_info *after);

/* Until file_changes_end, file_read records each file that this thread opens, by calling file_changes_note. */
void file_changes_begin(file_changes *changes);
rutile_status file_changes_note(const char *path, const file_info *info, rutile_error *error);

/* Returns `status`, unless a recorded file has been rewritten. That failure then replaces any other, as its likely
 * cause. */
rutile_status file_changes_end(file_changes *changes, rutile_status status, rutile_error *error);

#endif
