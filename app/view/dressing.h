/* Gives parts a material, by the rules in a tree's option "part". The list stays short: a rule that decides nothing any
 * more is dropped, and so is a material that the viewer made for it. */
#ifndef VIEW_DRESSING_H
#define VIEW_DRESSING_H

#include "view/parts.h"

/* `indices` are those of the survey. `material` is a MATERIAL of the option; a table, which goes under [materials];
 * "shown", which takes back "hidden"; or NULL for the parts' own. */
rutile_status dress_parts(const scene_parts *parts, const json_t *indices, json_t *material, json_t **tree,
                          rutile_error *error);

/* Drops the rules for an object that is about to be removed, since a rule must match something. */
void undress_object(const scene_parts *parts, size_t entry, json_t **tree);

#endif
