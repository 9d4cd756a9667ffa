/* Warnings of stones that cannot be traced as they were meant. */
#ifndef SCENE_GEM_MESH_CHECK_H
#define SCENE_GEM_MESH_CHECK_H

#include "scene/scene.h"

/* Of each mesh that a node places, once. */
rutile_status scene_check_gem_meshes(rutile_scene *scene, rutile_error *error);

#endif
