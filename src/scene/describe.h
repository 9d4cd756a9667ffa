/* The summary of a scene that rutile_scene_describe returns. */
#ifndef SCENE_DESCRIBE_H
#define SCENE_DESCRIBE_H

#include <rutile/rutile.h>

/* Fills scene->info. */
rutile_status scene_describe(rutile_scene *scene, rutile_error *error);

#endif
