/* A limit on the files that this thread may read. It is checked where files are opened, so no reader can forget it. */
#ifndef BASE_FENCE_H
#define BASE_FENCE_H

#include <rutile/rutile.h>

typedef struct fence {
    const char *folder;
    const char *exception; /* one path outside it, or NULL */
} fence;

/* It must last until the next call, which may be with NULL. */
void fence_set(const fence *limit);

/* RUTILE_BAD_FILE beyond the fence, whether or not there is such a file. */
rutile_status fence_check(const char *path, rutile_error *error);

#endif
