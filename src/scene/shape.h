/* Analytic shapes. A plane, or a box without rounding, is converted to triangles instead. */
#ifndef SCENE_SHAPE_H
#define SCENE_SHAPE_H

#include "scene/cut/carving.h"

typedef struct scene_shape {
    rutile_shape_desc whole, members[2]; /* without their names */
    stone_carving *carving;              /* a carved stone, which replaces the fields above; or NULL */
} scene_shape;

/* The shape's bounds in object space. */
dbox shape_bounds(const scene_shape *shape);

affine union_member_pose(const rutile_union_member *member);

#endif
