/* Files that are dropped on the page and uploaded. Each upload gets its own folder inside a private temporary one,
 * which is deleted when the viewer exits. */
#ifndef VIEW_UPLOADS_H
#define VIEW_UPLOADS_H

#include "view/view_options.h"

#define MAX_UPLOAD_BYTES (4ull << 30)
enum { MAX_CHUNK_BYTES = 4 << 20, MAX_UPLOAD_FILES = 4096 };

/* A zeroed struct has no uploads. */
typedef struct uploads {
    char *root;
    char *folder; /* the folder of the upload in progress, or NULL */
    uint64_t bytes;
    uint32_t files;
} uploads;

/* Starts an upload, and deletes the earlier ones that are no longer in use. */
rutile_status uploads_begin(uploads *u, const view_options *in_use, rutile_error *error);

/* Appends a chunk to a file. A file's chunks must arrive in order. */
rutile_status uploads_add_chunk(uploads *u, const char *name, uint64_t offset, const void *bytes, size_t size,
                                rutile_error *error);

/* Ends the upload, and opens its file `name` as the scene or the sky. */
rutile_status uploads_open(uploads *u, const char *name, view_options *c, rutile_error *error);

void uploads_free(uploads *u);

#endif
