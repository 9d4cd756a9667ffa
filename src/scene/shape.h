/* Exact shapes. A plane or a sharp box is just as exact in triangles, and becomes them. */
#ifndef SCENE_SHAPE_H
#define SCENE_SHAPE_H

#include "scene/cut/carving.h"

typedef struct scene_shape {
    rutile_shape_desc whole, members[2]; /* without their names */
    stone_carving *carving;              /* in place of those, or NULL */
} scene_shape;

/* In its own space. */
dbox shape_bounds(const scene_shape *shape);

affine union_member_pose(const rutile_union_member *member);

#endif
