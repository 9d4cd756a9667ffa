/* Whole files in and out. */
#ifndef BASE_FILE_H
#define BASE_FILE_H

#include "base/file_lock.h"
#include "base/span.h"

#include <limits.h>
#include <rutile/rutile.h>

/* Copies a regular file into memory of its own, which later changes to the file do not touch. Anything else is
 * RUTILE_BAD_FILE, at once, and so is a file that changes meanwhile. An empty file is an empty span, and so is `*file`
 * after a failure. */
rutile_status file_read(const char *path, byte_span *file, rutile_error *error);

/* The same, outside any path_sandbox: for a file that the system named. */
rutile_status file_read_unchecked(const char *path, byte_span *file, rutile_error *error);

/* Leaves an empty span, which it also accepts. */
void file_free(byte_span *file);

/* Reads a file's first and last `size` bytes into `buffer`, which holds twice that. False if it cannot be opened. */
bool file_read_ends(const char *path, size_t size, uint8_t *buffer, byte_span *head, byte_span *tail);

/* In any letter case. `ending` includes its dot. */
bool path_has_ending(const char *path, const char *ending);

/* The folder that holds `path`, as dirname(1) gives it. Returns `folder`. */
const char *path_folder(const char *path, char folder[PATH_MAX]);

/* `name` as seen from the folder that holds `file`. From malloc; NULL when memory runs out. */
char *path_beside(const char *file, const char *name);

/* Of a name that a file gives. One letter before the colon is a drive. */
bool path_is_url(const char *name);
#define URL_REFUSAL "\"%.200s\" is a URL, but only local files may be named, by their paths"

/* Files that were made on Windows have its separator. */
void path_turn_backslashes(char *name);

/* By their text alone, so both must be as realpath gives them. */
bool path_is_under(const char *path, const char *folder);

/* Fails with RUTILE_WRITE_FAILED if file_replace could not write there, and as file_check_unlocked does. Leaves nothing
 * behind. */
rutile_status file_check_writable(const char *path, rutile_error *error);

/* The file at `path` is the old one or the new one, never a part of either. It keeps its mode, and a symbolic link is
 * written through. A device, a FIFO or an open descriptor (/dev/stdout) is written in place. */
rutile_status file_replace(const char *path, const void *bytes, size_t size, rutile_error *error);

/* The same, and on return the new file outlasts a loss of power. */
rutile_status file_replace_durably(const char *path, const void *bytes, size_t size, rutile_error *error);

/* As file_replace_durably, after file_lock_take. The lock moves to the new file. */
rutile_status file_replace_locked(const char *path, const void *bytes, size_t size, file_lock *lock,
                                  rutile_error *error);

/* Waits until no thread has a temporary file, and makes all later writes fail. A signal handler may call it. */
void file_stop_writes(void);

#endif
