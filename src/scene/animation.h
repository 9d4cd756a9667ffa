/* Keyframe animation, as in glTF. Posing changes only the transforms and morph weights of animated nodes. */
#ifndef SCENE_ANIMATION_H
#define SCENE_ANIMATION_H

#include "base/names.h"
#include "scene/affine.h"
#include "scene/track.h"

typedef enum driven_property { DRIVES_TRANSLATION, DRIVES_ROTATION, DRIVES_SCALE, DRIVES_WEIGHTS } driven_property;

/* An animated node and its rest pose. */
typedef struct driven_node {
    rutile_id node;
    affine rest;
    transform_parts rest_parts, parts; /* at rest, and in the current pose */
    float *rest_weights;
    bool is_moved, is_morphed; /* by any animation */
} driven_node;

typedef struct animation_channel {
    rutile_id animation, driven;
    driven_property property;
    track keys;
    rutile_id default_animation; /* the animation that its model plays when a pose names none */
    bool is_borrowed;            /* a model owns the keys */
} animation_channel;

typedef struct scene_animations {
    name_list names;
    ARRAY(float) durations;
    ARRAY(driven_node) driven;
    ARRAY(animation_channel) channels;
} scene_animations;

rutile_status scene_add_animation(rutile_scene *scene, const char *name, float duration, rutile_error *error);

/* Records the node's current transform (`parts`, as TRS) and morph weights as its rest pose. Call it once per node. */
rutile_status scene_add_driven_node(rutile_scene *scene, rutile_id node, const transform_parts *parts, rutile_id *id,
                                    rutile_error *error);

/* Takes ownership of the keys, also on failure. A key of a weights channel has one value per morph target. */
rutile_status scene_add_channel(rutile_scene *scene, animation_channel channel, rutile_error *error);

/* As rutile_scene_pose and rutile_scene_rest. */
rutile_status scene_pose(rutile_scene *scene, const char *animation, float seconds, rutile_error *error);
void scene_rest(rutile_scene *scene);

/* The duration, in seconds, of what scene_pose plays for `animation`. */
rutile_status scene_animation_duration(const rutile_scene *scene, const char *animation, float *duration,
                                       rutile_error *error);

void animations_free(scene_animations *animations);

#endif
