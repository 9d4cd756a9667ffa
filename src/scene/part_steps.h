/* The steps of parts_find, in their order. Each is false when memory runs out.
 *
 * The file's own division gives wholes. Those that may hold stones are divided into shells, and are joined again if
 * they hold none. */
#ifndef SCENE_PART_STEPS_H
#define SCENE_PART_STEPS_H

#include "scene/parts.h"

/* Where a node is, for the search. See part_sections.c. */
typedef struct node_place {
    affine to_section, section_to_world;
    rutile_id section; /* the node that starts it, or 0 */
    rutile_id number;  /* in its model; it names a node that has no name */
    bool starts_section;
    bool is_of_model; /* false for what a scene file places beside an opened model */
} node_place;

/* One for each node, or NULL. */
node_place *find_node_places(const rutile_scene *scene, arena *memory);

typedef struct whole_list {
    ARRAY(scene_part) all; /* without their measures, and named only by `whole_name` */
} whole_list;

/* With `only_named_stones`, it lists nothing unless a material or a name could be a stone's. */
bool list_wholes(const rutile_scene *scene, bool only_named_stones, arena *memory, whole_list *wholes);

typedef struct shell_list {
    uint32_t count;
    uint32_t *triangles, *ends; /* the whole's triangles in the order of shells, and where each shell's end */
} shell_list;

/* NULL when memory runs out. All instances of a mesh share the result. */
const shell_list *shells_of(const rutile_scene *scene, const scene_part *whole, arena *memory);

/* Sets the shape of each part that may be a stone, and links the pieces of those that are split. */
bool parts_measure_shapes(const rutile_scene *scene, part_list *parts);

/* Sets the evidence and the role of each part. */
void parts_give_roles(const rutile_scene *scene, part_list *parts);

/* Gives each part a name of its own, and finds those that are equal. */
bool parts_give_names(part_list *parts);

/* ---- What the steps share ---- */

/* True if its material or its name says that it is metal. */
bool part_is_declared_metal(const rutile_scene *scene, const scene_part *part);

/* Sorts triangles by their labels, keeping their order otherwise. Gives the end of each label's run, or NULL. */
uint32_t *sort_by_label(arena *memory, uint32_t *triangles, const uint32_t *labels, uint32_t count, size_t label_count);

/* NAME, a separator and a number, in the arena. NULL if `name` is, or when memory runs out. */
const char *numbered_name(arena *memory, const char *name, char separator, size_t number);

/* The index after the last shell of the whole whose first shell is at `start`. */
static inline size_t end_of_whole(const part_list *parts, size_t start) {
    size_t end = start;
    while (end < parts->all.count && parts->all.items[end].whole == parts->all.items[start].whole) end++;
    return end;
}

#endif
