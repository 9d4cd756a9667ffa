/* The paths that a reader has looked at, and what each held. While they hold the same, its result stays valid. */
#ifndef BASE_FILE_STAMPS_H
#define BASE_FILE_STAMPS_H

#include "base/array.h"
#include "base/os/file_info.h"

typedef struct file_stamp {
    char *path;
    file_info info;  /* also of a folder, or of a missing file */
    bool is_allowed; /* by the path sandbox */
} file_stamp;

typedef struct file_stamps {
    ARRAY(file_stamp) all;
    bool is_unreliable;
} file_stamps;

/* Until file_stamps_end, each path that this thread reads, tests or lists is stamped, by calling file_stamps_note.
 * Recordings do not nest. */
void file_stamps_begin(file_stamps *stamps);
void file_stamps_note(const char *path);
void file_stamps_end(void);

/* True if no path has changed, and if the path sandbox now allows the same ones. */
bool file_stamps_are_current(const file_stamps *stamps);
void file_stamps_free(file_stamps *stamps);

#endif
