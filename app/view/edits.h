/* The page's edits of a tree: a key and its value, or some parts and their material. */
#ifndef VIEW_EDITS_H
#define VIEW_EDITS_H

#include "view/parts.h"
#include "view/uploads.h"

/* Replaces `*tree` by the edited one. After a failure it may be half edited. No edit can name a file, other than an
 * upload or one that the tree has already. */
rutile_status edits_apply(const json_t *edits, const scene_parts *parts, const uploads *u, json_t **tree,
                          rutile_error *error);

/* The tree as the page sees it, with {"upload": ID} for the path of an upload. */
json_t *tree_for_page(json_t *tree, const uploads *u);

#endif
