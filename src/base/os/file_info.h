/* What a path names, and where its symbolic links lead. */
#ifndef BASE_OS_FILE_INFO_H
#define BASE_OS_FILE_INFO_H

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>

typedef enum file_type { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_SPECIAL } file_type;

/* Nanoseconds since 1970. */
typedef int64_t file_time;

typedef struct file_info {
    file_type type;
    uint64_t device, inode; /* together they identify the file, whatever its path */
    uint64_t size;          /* in bytes */
    uint64_t size_on_disk;  /* in bytes; less than `size` for a sparse file */
    file_time modified;     /* of the contents */
    file_time changed;      /* of the contents or the metadata; programs cannot set it */
} file_info;

/* Follows symbolic links. On failure all fields are 0, so the type is FILE_MISSING, and errno has the cause. */
file_info file_info_of(const char *path);
file_info file_info_of_descriptor(int descriptor);

/* The present time, by the coarse clock that the system stamps files with. */
file_time file_time_now(void);

/* When either is false, errno has the cause. */
bool path_exists(const char *path);
bool path_is_readable(const char *path);

/* The absolute path without links or "..", in `real`, which has PATH_MAX bytes, or from malloc if `real` is NULL.
 * Returns NULL and sets errno if the path leads to nothing. */
char *path_resolve(const char *path, char *real);

/* Follows symbolic links in the last component only. The target need not exist. */
void path_follow_links(const char *path, char real[PATH_MAX]);

/* True if the path stands for an open descriptor, as /dev/stdout does. */
bool path_is_descriptor(const char *path);

#endif
