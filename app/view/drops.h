/* Files that the page sends. Each drop has a folder of its own, within a private one that goes when the viewer ends. */
#ifndef VIEW_DROPS_H
#define VIEW_DROPS_H

#include "view/choices.h"

#define MOST_DROP_BYTES (4ull << 30)
enum { MOST_PIECE_BYTES = 4 << 20, MOST_DROP_FILES = 4096 };

/* A zeroed one is empty. */
typedef struct drops {
    char *root;
    char *folder; /* of the drop that is coming, or NULL */
    uint64_t bytes;
    uint32_t files;
} drops;

/* Clears away the earlier drops that are not in use. */
rutile_status drops_begin(drops *d, const choices *in_use, rutile_error *error);

/* A file's pieces come in order. */
rutile_status drops_add_piece(drops *d, const char *name, uint64_t offset, const void *bytes, size_t size,
                              rutile_error *error);

/* Ends the drop: its file of that name becomes the scene or the sky. */
rutile_status drops_open(drops *d, const char *name, choices *c, rutile_error *error);

void drops_free(drops *d);

#endif
