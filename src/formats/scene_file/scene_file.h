/* Scene files. docs/scene-files.md describes them. */
#ifndef FORMATS_SCENE_FILE_SCENE_FILE_H
#define FORMATS_SCENE_FILE_SCENE_FILE_H

#include "scene/scene.h"

/* Reads into an empty scene, under its settings, and sets its sky. A model counts as a scene file that places it and
 * has no keys, so that overrides work on it too. Of a file with a `base` it takes only the settings, and puts in
 * `*base` the path, from malloc, that is to be read next. */
rutile_status scene_file_read(const char *path, bool is_model, rutile_scene *scene, char **base, rutile_error *error);

#endif
