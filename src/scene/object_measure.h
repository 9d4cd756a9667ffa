/* Measures an object, so that a projector can be aimed at it. Skins and morphs count as at rest. */
#ifndef SCENE_OBJECT_MEASURE_H
#define SCENE_OBJECT_MEASURE_H

#include "scene/scene.h"

/* A node, and those below it that follow it directly. */
typedef struct node_range {
    rutile_id first, end;
} node_range;

typedef struct object_measure {
    dbox bounds;
    bool has_exact_shape;
    double front; /* the greatest z at which the line meets a triangle that faces +Z; without one, minus infinity */
} object_measure;

/* In the space that `view` takes the first node's to. The line runs along Z, through the x and y of `line`. */
rutile_status measure_object(const rutile_scene *scene, node_range nodes, const affine *view, dvec3 line,
                             object_measure *measured, rutile_error *error);

#endif
