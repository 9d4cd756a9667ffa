/* A scene's animations. A pose writes the transforms and the weights of the nodes that they drive, and no more. */
#ifndef SCENE_ANIMATION_H
#define SCENE_ANIMATION_H

#include "base/names.h"
#include "scene/affine.h"
#include "scene/track.h"

typedef enum driven_property { DRIVES_TRANSLATION, DRIVES_ROTATION, DRIVES_SCALE, DRIVES_WEIGHTS } driven_property;

/* A node that some animation drives, and how it stands at rest. */
typedef struct driven_node {
    rutile_id node;
    affine rest;
    transform_parts rest_parts, parts; /* the second as the last pose left them */
    float *rest_weights;
    bool is_moved, is_morphed; /* by any animation */
} driven_node;

typedef struct animation_channel {
    rutile_id animation, driven;
    driven_property property;
    track keys;
    rutile_id default_animation; /* the animation that its model plays when a pose names none */
    bool is_borrowed;            /* the keys are those of a model */
} animation_channel;

typedef struct scene_animations {
    name_list names;
    ARRAY(float) durations;
    ARRAY(driven_node) driven;
    ARRAY(animation_channel) channels;
} scene_animations;

rutile_status scene_add_animation(rutile_scene *scene, const char *name, float duration, rutile_error *error);

/* The node's transform, of which `parts` are the parts, and its weights become its rest. Once for each node. */
rutile_status scene_add_driven_node(rutile_scene *scene, rutile_id node, const transform_parts *parts, rutile_id *id,
                                    rutile_error *error);

/* Takes over the keys, also on failure. Keys of weights are as wide as the node has weights. */
rutile_status scene_add_channel(rutile_scene *scene, animation_channel channel, rutile_error *error);

/* As rutile_scene_pose and rutile_scene_rest. */
rutile_status scene_pose(rutile_scene *scene, const char *animation, float seconds, rutile_error *error);
void scene_rest(rutile_scene *scene);

/* The seconds after which the channels that scene_pose plays for `animation` stand still. */
rutile_status scene_animation_duration(const rutile_scene *scene, const char *animation, float *duration,
                                       rutile_error *error);

void animations_free(scene_animations *animations);

#endif
