/* Gives parts a material, by the rules in a tree's option "part". The list stays short: a rule that decides nothing any
 * more is dropped, and so is a material that the viewer made for it. */
#ifndef VIEW_DRESSING_H
#define VIEW_DRESSING_H

#include "view/parts.h"

/* `indices` are those of the survey. `material` is a MATERIAL of the option; a table, which goes under [materials];
 * "shown", which takes back "hidden"; or NULL for the parts' own. */
rutile_status dress_parts(const scene_parts *parts, const json_t *indices, json_t *material, json_t **tree,
                          rutile_error *error);

/* The tree without its rules, and without the materials that were made for them. */
json_t *tree_undressed(json_t *tree);

/* Rewrites the rules for a scene in which each part of `before` has the index `moved_to`, or is gone. */
void move_rules(const scene_parts *before, const scene_parts *after, const rutile_id *moved_to, json_t **tree);

#endif
