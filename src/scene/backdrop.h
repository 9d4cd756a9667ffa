/* A backdrop is huge scenery of any shape around a small model: a photographer's sweep, a floor with a wall, uneven
 * ground, or a dome that faces inwards. */
#ifndef SCENE_BACKDROP_H
#define SCENE_BACKDROP_H

#include "scene/layout.h"

typedef struct backdrop_split {
    dbox model, scenery;
    bool is_patterned; /* the scenery has a texture */
} backdrop_split;

/* Splits the meshes within `whole` into large (scenery) and small (model). False unless the scenery is a mostly
 * horizontal open surface, or a dome. `swept` bounds the moving meshes in all poses, or is NULL. */
bool split_off_backdrop(const rutile_scene *scene, const scene_layout *layout, const dbox *whole, const dbox *swept,
                        backdrop_split *split);

/* Of all that split_off_backdrop reads of materials. */
uint64_t digest_backdrop_materials(uint64_t digest, const rutile_scene *scene, const scene_layout *layout);

#endif
