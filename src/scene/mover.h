/* Movers: procedural animation that rotates or translates a node. */
#ifndef SCENE_MOVER_H
#define SCENE_MOVER_H

#include "scene/affine.h"

#include <rutile/rutile.h>

typedef struct scene_mover {
    rutile_mover_desc desc;
    affine before; /* the node's transform before this mover was applied */
} scene_mover;

rutile_status scene_add_mover(rutile_scene *scene, const rutile_mover_desc *desc, rutile_error *error);

/* movers_undo restores the nodes' transforms. Follow each call with one of movers_play. */
void movers_undo(rutile_scene *scene);
void movers_play(rutile_scene *scene, float seconds);

#endif
