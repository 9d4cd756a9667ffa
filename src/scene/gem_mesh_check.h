/* Warnings about gem meshes that are not closed, or whose materials set fields that a gem ignores. */
#ifndef SCENE_GEM_MESH_CHECK_H
#define SCENE_GEM_MESH_CHECK_H

#include "scene/scene.h"

/* Checks each placed mesh once, and adds to the scene's warnings. */
rutile_status scene_check_gem_meshes(rutile_scene *scene, rutile_error *error);

#endif
