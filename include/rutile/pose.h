/* Animation: poses, skins, morph weights and movers (simple procedural motion). A scene can be posed and rendered any
 * number of times; posing never changes its stored meshes. */
#ifndef RUTILE_POSE_H
#define RUTILE_POSE_H

#include "base.h"

RUTILE_BEGIN_C

/* Resets the scene to its rest pose, then evaluates an animation and the movers at `seconds`. An animation holds its
 * first and last keys. `animation` is a name, or else an index in digits or "all"; NULL: each model's first. */
RUTILE_API rutile_status rutile_scene_pose(rutile_scene *scene, const char *animation, float seconds,
                                           rutile_error *error);

/* Restores the rest pose: every animated matrix and morph weight gets the value it was loaded with, and the movers go
 * to time 0. Values that no animation drives are unchanged. */
RUTILE_API void rutile_scene_rest(rutile_scene *scene);

/* Adds the current pose to the bounds used by the automatic framing, floor and light rig, so that those stay fixed
 * across all the poses that were added. */
RUTILE_API rutile_status rutile_scene_sweep(rutile_scene *scene, rutile_error *error);

typedef enum rutile_mover_kind { RUTILE_MOVER_TURN = 0, RUTILE_MOVER_SLIDE = 1 } rutile_mover_kind;

typedef enum rutile_motion {
    RUTILE_MOTION_SWING = 0, /* forwards and back in one period, easing at both ends */
    RUTILE_MOTION_LOOP = 1,  /* forwards in one period, then again from the start */
    RUTILE_MOTION_ONCE = 2,  /* forwards in one period, then stops */
} rutile_motion;

/* A mover rotates or translates a node in its parent's space, after any animation and any earlier mover. */
typedef struct rutile_mover_desc {
    size_t struct_size;
    rutile_id node;
    rutile_mover_kind kind;
    rutile_motion motion;
    double pivot[3];
    float axis[3];   /* of any length; default +Y */
    float travel[2]; /* from and to: degrees, right-handed about the axis, or metres along it */
    float period;    /* in seconds; default 4 */
    float offset;    /* seconds added to the time */
} rutile_mover_desc;
RUTILE_DECLARE_DEFAULTS(mover)

/* The node moves at once to where the mover has it at time 0. */
RUTILE_API rutile_status rutile_scene_add_mover(rutile_scene *scene, const rutile_mover_desc *desc,
                                                rutile_error *error);

/* Finds the first node with this name. */
RUTILE_API rutile_status rutile_scene_find_node(const rutile_scene *scene, const char *name, rutile_id *node,
                                                rutile_error *error);

/* Get and set a node's local transform, the matrix of rutile_node_desc. Joints are nodes, so this also poses a skin. */
RUTILE_API rutile_status rutile_scene_get_node_matrix(const rutile_scene *scene, rutile_id node, double matrix[16],
                                                      rutile_error *error);
RUTILE_API rutile_status rutile_scene_set_node_matrix(rutile_scene *scene, rutile_id node, const double matrix[16],
                                                      rutile_error *error);

/* Sets the weights of the first `count` morph targets of the node's mesh. The others become 0. */
RUTILE_API rutile_status rutile_scene_set_node_weights(rutile_scene *scene, rutile_id node, const float *weights,
                                                       uint32_t count, rutile_error *error);

typedef struct rutile_skin_desc {
    size_t struct_size;
    uint32_t joint_count;
    const rutile_id *joints;             /* nodes */
    const double *inverse_bind_matrices; /* 16 per joint, from mesh space to joint space; NULL: identities */
} rutile_skin_desc;
RUTILE_DECLARE_DEFAULTS(skin)

RUTILE_API rutile_status rutile_scene_add_skin(rutile_scene *scene, const rutile_skin_desc *desc, rutile_id *id,
                                               rutile_error *error);

/* Skins the node's mesh: it follows the joints and ignores the node's transform, as in glTF. RUTILE_NONE removes the
 * skin. */
RUTILE_API rutile_status rutile_scene_set_node_skin(rutile_scene *scene, rutile_id node, rutile_id skin,
                                                    rutile_error *error);

RUTILE_END_C

#endif
