/* Noticing that a file is being written while this thread loads it, and so may have been read in part. */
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

/* Whether it is the same file with other contents. One that a rename replaced is still whole. */
bool file_was_rewritten(const file_info *before, const file_info *after);

/* From here to file_changes_end, the files that this thread opens are noted. */
void file_changes_begin(file_changes *changes);
rutile_status file_changes_note(const char *path, const file_info *info, rutile_error *error);

/* Fails if a noted file has been rewritten since, which also explains any other failure. Otherwise gives `status`. */
rutile_status file_changes_end(file_changes *changes, rutile_status status, rutile_error *error);

#endif
