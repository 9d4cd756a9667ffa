/* An advisory lock that keeps two renders from writing one checkpoint. It locks the file itself, so it works through
 * any path and across NFS, needs no lock file, and ends with its process. file_replace_locked locks each new file
 * before renaming it into place. Readers are not blocked. */
#ifndef BASE_FILE_LOCK_H
#define BASE_FILE_LOCK_H

#include <rutile/rutile.h>

/* A zeroed lock holds nothing. */
typedef struct file_lock {
    bool is_open;
    int descriptor;
    int failure; /* an errno value, if the file system has no locks. The file is then open but not locked */
} file_lock;

/* Locks the file at `path`, unless `lock` already holds it. A missing file is no failure, and nothing is locked. Fails
 * with RUTILE_BAD_FILE if someone else holds the lock. */
rutile_status file_lock_take(file_lock *lock, const char *path, rutile_error *error);

/* Fails with RUTILE_BAD_FILE if the file is locked. It does not take the lock. */
rutile_status file_check_unlocked(const char *path, rutile_error *error);

/* Locks a file that was just created. The lock keeps its own copy of the descriptor. Returns 0 or an errno value. */
int file_lock_new_file(file_lock *lock, int descriptor);

void file_lock_release(file_lock *lock);

#endif
