/* Finds the files that a model or scene refers to, without loading it. */
#ifndef FORMATS_DEPENDENCIES_H
#define FORMATS_DEPENDENCIES_H

#include "scene/scene.h"

/* Adds to the `files` of an empty scene every existing file that `path` or the scene's settings refer to, directly or
 * through other files, whether a render would use it or not. A damaged file gives the names that can still be found in
 * it, so the only failure is a lack of memory. */
rutile_status dependencies_list(const char *path, rutile_scene *scene, rutile_error *error);

#endif
