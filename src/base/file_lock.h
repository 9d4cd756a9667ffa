/* An advisory lock that gives one render a file. It is a lock on the file itself, so it holds however the path is
 * spelt and across NFS, needs no other file, and ends with its process. file_replace_locked moves it to each new file
 * before that takes the name. Readers are not held up. */
#ifndef BASE_FILE_LOCK_H
#define BASE_FILE_LOCK_H

#include <rutile/rutile.h>

/* It starts zeroed. */
typedef struct file_lock {
    bool is_open;
    int descriptor;
    int failure; /* an errno value, if the file system has no locks. The file is then open but not locked */
} file_lock;

/* Locks the file that `path` now names, unless it has that one already. If there is none, it holds nothing. One that
 * is locked elsewhere is RUTILE_BAD_FILE. */
rutile_status file_lock_take(file_lock *lock, const char *path, rutile_error *error);

/* Fails in the same way, but takes nothing. */
rutile_status file_check_unlocked(const char *path, rutile_error *error);

/* For a file that nobody else has yet. The lock keeps its own copy of the descriptor. Gives 0 or an errno value. */
int file_lock_new_file(file_lock *lock, int descriptor);

void file_lock_release(file_lock *lock);

#endif
