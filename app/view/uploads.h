/* Files that the page sends. Each drop has a folder of its own, within a private one that goes when the viewer ends. */
#ifndef VIEW_UPLOADS_H
#define VIEW_UPLOADS_H

#include "view/view_options.h"

#define MAX_UPLOAD_BYTES (4ull << 30)
enum { MAX_CHUNK_BYTES = 4 << 20, MAX_UPLOAD_FILES = 4096 };

/* A zeroed one is empty. */
typedef struct uploads {
    char *root;
    char *folder; /* of the drop that is coming, or NULL */
    uint64_t bytes;
    uint32_t files;
} uploads;

/* Clears away the earlier drops that are not in use. */
rutile_status uploads_begin(uploads *u, const view_options *in_use, rutile_error *error);

/* A file's pieces come in order. */
rutile_status uploads_add_chunk(uploads *u, const char *name, uint64_t offset, const void *bytes, size_t size,
                                rutile_error *error);

/* Ends the drop: its file of that name becomes the scene or the sky. */
rutile_status uploads_open(uploads *u, const char *name, view_options *c, rutile_error *error);

void uploads_free(uploads *u);

#endif
