/* The scene that the viewer edits, as the tree of a scene file. For a model or a cut, that is a file which has it as
 * its base, and which exists only once it is saved.
 *
 *     file ──▶ saved tree ── edits ──▶ present tree ──▶ flags, which open the scene and make the command
 *                                                   └─▶ text, with the file's own comments and order */
#ifndef VIEW_DOCUMENT_DOCUMENT_H
#define VIEW_DOCUMENT_DOCUMENT_H

#include "base/span.h"
#include "view/document/tree.h"

enum { MAX_UNDO_STEPS = 500 };

typedef struct document {
    char *path; /* of the file that the command opens; NULL until there is one */
    bool is_scene_file;
    byte_span bytes;    /* of the scene file, as it was last read or written */
    char *text;         /* the same as UTF-8; NULL if it has never been valid TOML */
    json_t *saved;      /* the tree of `path` */
    json_t *versions;   /* [text, tree] of what the file held before each of the viewer's last saves */
    json_t *own_render; /* the file's own [render], before the viewer changed or saved it */
    json_t *clean;      /* the tree at which there is nothing to save */
    json_t *history;    /* trees, the oldest first */
    size_t present;     /* an index in `history` */
    char *step;         /* the page's name for the present step, while later edits may join it */
    uint64_t serial;    /* incremented whenever the present tree changes */
} document;

/* `path` may be NULL. A file that cannot be read gives an empty tree, and opening its scene reports the error. */
document document_open(const char *path);
void document_free(document *d);

/* Borrowed. */
json_t *document_tree(const document *d);

/* Each takes over the tree. The first starts the history there. The second makes an undo step, or joins the last one
 * if that has the same `step`, which may be NULL. The third replaces the last step, and none can be redone. */
void document_start_at(document *d, json_t *tree);
void document_commit(document *d, json_t *tree, const char *step);
void document_revert(document *d, json_t *tree);

bool document_can_step(const document *d, int direction);
void document_step(document *d, int direction); /* -1 undoes, and 1 redoes */

/* True if the scene file no longer holds `bytes`. */
bool document_file_has_changed(const document *d);

/* Merges what another program has written to the scene file into every step. Returns true if that undid an edit. */
bool document_merge_file(document *d);

/* Reads a tree from TOML, with the option "edit" of `settings`. That and `text` may be NULL. */
rutile_status document_parse(const char *name, byte_span bytes, const rutile_settings *settings, char **text,
                             json_t **tree, rutile_error *error);

#endif
