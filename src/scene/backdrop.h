/* A backdrop is huge scenery of any shape around a small model: a photographer's sweep, a floor with a wall, uneven
 * ground, or a dome that faces inwards. */
#ifndef SCENE_BACKDROP_H
#define SCENE_BACKDROP_H

#include "scene/layout.h"

typedef struct backdrop_split {
    dbox model, scenery;
    bool is_patterned; /* the scenery has a texture */
} backdrop_split;

/* Splits the meshes within `whole` into large and small ones. False unless the large ones are an open surface that
 * mostly lies flat, or a dome. `swept` stands for the meshes that move, or is NULL. */
bool split_off_backdrop(const rutile_scene *scene, const scene_layout *layout, const dbox *whole, const dbox *swept,
                        backdrop_split *split);

#endif
