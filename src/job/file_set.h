/* A map from files to values. A file is found however its path is spelt: through "." and "..", a symbolic link or a
 * hard link. It need not exist. */
#ifndef JOB_FILE_SET_H
#define JOB_FILE_SET_H

#include <stdbool.h>
#include <stddef.h>

/* A zeroed one is empty. */
typedef struct file_set {
    void *tree;
} file_set;

/* Copies the value. A file that is in the set already keeps its first value. False when memory runs out. */
bool file_set_add(file_set *set, const char *path, const void *value, size_t size);

/* NULL if the file is not in the set. */
const void *file_set_find(const file_set *set, const char *path);
void file_set_free(file_set *set);

#endif
