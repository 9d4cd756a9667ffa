/* Reads a model through the scene cache. */
#ifndef FORMATS_CACHED_MODEL_H
#define FORMATS_CACHED_MODEL_H

#include "formats/model_formats.h"

/* Has the effect of `read`, which is called only if the cache has no current copy of the model. Enter the model's path
 * sandbox first. `cache` must outlast the scene. */
rutile_status cached_model_read(cache_client *cache, scene_reader *read, const char *path, const rutile_load_desc *desc,
                                rutile_scene *scene, rutile_error *error);

#endif
