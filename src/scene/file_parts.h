/* The parts of a scene as its file has them, kept after options have given them other materials. Masks match these, so
 * that a pattern picks the same parts as it does for --part. */
#ifndef SCENE_FILE_PARTS_H
#define SCENE_FILE_PARTS_H

#include "scene/parts.h"

struct file_parts {
    part_list parts;
    size_t mesh_count; /* of the scene, before the parts were assigned */
    size_t node_count;
    rutile_id *meshes;          /* of each node, after that */
    const rutile_id *materials; /* as parts_assign left them; NULL if nothing was assigned */
};

/* As parts_assign. On success the scene takes over the list, and leaves `parts` empty. */
rutile_status parts_assign_and_keep(rutile_scene *scene, part_list *parts, rutile_id *materials, rutile_error *error);

/* Makes the scene keep its present parts, unless it has kept some that are current. */
rutile_status parts_keep_current(rutile_scene *scene, rutile_error *error);

/* Points `*parts` at the parts that the scene has kept. If it has none, or if a node has been given another mesh since,
 * it finds the present ones in `found`. Free `found` in any case. */
rutile_status parts_as_in_file(const rutile_scene *scene, part_list *found, const part_list **parts,
                               rutile_error *error);

/* True if the parts are the kept ones, and parts_assign made this mesh as a copy. The group of each triangle is then
 * the index of its part among those of the node. In any other mesh, the parts have their slots and triangles. */
bool parts_are_groups(const rutile_scene *scene, const part_list *parts, rutile_id mesh);

void file_parts_destroy(file_parts *kept);

#endif
