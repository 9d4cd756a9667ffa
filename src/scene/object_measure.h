/* Measures an object, so that a projector can be aimed at it. Skins and morphs count as at rest. */
#ifndef SCENE_OBJECT_MEASURE_H
#define SCENE_OBJECT_MEASURE_H

#include "scene/scene.h"

/* A node and its descendants, which have consecutive ids. */
typedef struct node_range {
    rutile_id first, end;
} node_range;

typedef struct object_measure {
    dbox bounds;
    bool has_exact_shape;
    double front; /* the greatest z at which the line meets a triangle that faces +Z; without one, minus infinity */
} object_measure;

/* Measures in the space into which `view` transforms the first node. The line is parallel to Z, through the x and y of
 * `line`. */
rutile_status measure_object(const rutile_scene *scene, node_range nodes, const affine *view, dvec3 line,
                             object_measure *measured, rutile_error *error);

/* A flat ring about the Y axis, at y = 0. */
typedef struct annulus {
    double inner_radius, outer_radius;
} annulus;

/* True if a part that is placed by `pose` crosses the annulus's plane, but nowhere within the annulus. */
bool part_misses_annulus(const mesh_part *part, const affine *pose, annulus ring);

#endif
