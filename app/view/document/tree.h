/* A scene file's keys as a JSON tree. A tree is never changed: an edit gives a new one that shares the rest. A key is a
 * JSON array of names and indices, as in ["light", 0, "position"]. Each function that gives a tree gives a new
 * reference, unless it says otherwise. */
#ifndef VIEW_DOCUMENT_TREE_H
#define VIEW_DOCUMENT_TREE_H

#include "json.h"

/* Borrowed; NULL if there is none. */
json_t *tree_at(json_t *tree, const json_t *key);
json_t *tree_member(json_t *tree, const char *table, const char *name);

/* Takes over `value`, and removes the key if that is NULL. An index at a list's end appends. Missing tables and lists
 * are made, and one at the top level goes with its last entry. False, with no change, if the key cannot exist. */
bool tree_set(json_t **tree, const json_t *key, json_t *value);
void tree_set_member(json_t **tree, const char *table, const char *name, json_t *value);

/* Like json_equal, and two NULLs are equal. */
bool trees_are_equal(const json_t *a, const json_t *b);

/* A list that may be changed. A scene file may write a list as its one item, and NULL is an empty one. */
json_t *list_copy(json_t *value);

/* True if the first items of `list` are those of `start`, which may be NULL. */
bool list_starts_with(const json_t *list, const json_t *start);

/* The index in `changed`, another version of `list`, of the entry at `index`; or SIZE_MAX if it is gone. An entry is
 * known by its name, by being equal, or else by its place. */
size_t list_find_counterpart(const json_t *list, size_t index, const json_t *changed);

/* The changes that turn one tree into another when they are made in order. Each is [key, value], or [key] to remove. */
json_t *tree_changes(json_t *from, json_t *to);

/* A three-way merge. Where both have changed the same key, `theirs` wins and `*has_conflict` is set. */
json_t *tree_merge(json_t *ancestor, json_t *ours, json_t *theirs, bool *has_conflict);

#endif
