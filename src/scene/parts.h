/* The parts of a scene, as a user names them: a node's piece in one material, an OBJ group, or a connected shell.
 * One mesh_part holds one or more of them. */
#ifndef SCENE_PARTS_H
#define SCENE_PARTS_H

#include "base/arena.h"
#include "scene/scene.h"

typedef struct scene_part {
    const char *name;       /* unique in the scene */
    const char *whole_name; /* of the group or node that it is cut from */
    const char *kind_name;  /* shared by the equal shells of one whole; else its name */
    rutile_id node, material;
    uint32_t slot; /* the index of its mesh_part */
    uint32_t triangle_count;
    const uint32_t *triangles; /* of its mesh_part */
    double area;               /* in the world, before skins and morphs */
    dbox bounds;               /* likewise */
    size_t first_equal;        /* the index of the first part that equals it */
    rutile_part_role role;
} scene_part;

typedef struct part_list {
    ARRAY(scene_part) all; /* in the order of nodes, and then of slots */
    arena memory;
} part_list;

/* Free the list also after a failure. */
rutile_status parts_find(const rutile_scene *scene, part_list *parts, rutile_error *error);
void parts_free(part_list *parts);

/* Sets the role of each part. */
void parts_give_roles(const rutile_scene *scene, part_list *parts);

/* Fills scene->parts_info. */
rutile_status parts_describe(rutile_scene *scene, rutile_error *error);

/* Sets `matches[i]` for each part. The pattern is a glob, or a role such as "@metal". */
rutile_status parts_match(const rutile_scene *scene, const part_list *parts, const char *pattern, bool *matches,
                          rutile_error *error);

/* The error for a pattern that matches nothing. It lists the parts. */
rutile_status parts_fail_unmatched(const rutile_scene *scene, const part_list *parts, const char *pattern,
                                   rutile_error *error);

#define PART_UNCHANGED RUTILE_NONE
#define PART_HIDDEN (RUTILE_NONE - 1)

/* `materials` has a material, PART_UNCHANGED or PART_HIDDEN for each part. The list is out of date afterwards. */
rutile_status parts_assign(rutile_scene *scene, part_list *parts, const rutile_id *materials, rutile_error *error);

#endif
