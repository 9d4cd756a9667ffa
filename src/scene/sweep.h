/* Swept bounds: the union of the moving meshes' bounds over many poses, which keeps the framing fixed in an
 * animation. */
#ifndef SCENE_SWEEP_H
#define SCENE_SWEEP_H

#include "base/array.h"
#include "scene/affine.h"

#include <rutile/rutile.h>

typedef struct swept_node {
    dbox bounds;     /* of its mesh, in all poses */
    bool is_subject; /* it lay within the subject in some pose, so all of its poses count */
} swept_node;

typedef struct swept_volume {
    dbox bounds, ground; /* of the subject among what moves, and of a ground that moves with it. Either may be empty */
    ARRAY(swept_node) nodes;
    uint64_t triangles; /* the number of moving triangles */
} swept_volume;

/* As rutile_scene_sweep. */
rutile_status scene_sweep(rutile_scene *scene, rutile_error *error);

/* Sweeps all of an animation, named as for scene_pose, and all of the movers' travel. Frames lie `1 / fps` apart, with
 * one at `start`. The scene is left in any pose. */
rutile_status scene_sweep_animation(rutile_scene *scene, const char *animation, float start, float fps,
                                    rutile_error *error);

#endif
