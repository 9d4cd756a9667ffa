/* The paths of files in a tree. */
#ifndef VIEW_DOCUMENT_PATHS_H
#define VIEW_DOCUMENT_PATHS_H

#include "json.h"

/* True if this text, under a key of this name, is a path. */
bool is_path_key(const char *name, const char *text);

/* Gives what replaces a path, or NULL to keep it. */
typedef json_t *path_mapping(const char *path, void *context);

/* Both give a new reference. `name` is that of the value's key, or "" for a whole tree. */
json_t *paths_mapped(json_t *value, const char *name, path_mapping *map, void *context);

/* Adds each path of the tree to the keys of `paths`. */
void paths_collect(json_t *tree, json_t *paths);

/* Relative paths start beside `file`. One that names no file stays. */
json_t *value_with_absolute_paths(json_t *value, const char *name, const char *file);
static inline json_t *paths_made_absolute(json_t *tree, const char *file) {
    return value_with_absolute_paths(tree, "", file);
}

#endif
