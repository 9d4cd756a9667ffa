/* Loads a faceting design as a model that holds one colourless stone. */
#ifndef FORMATS_CUT_DESIGN_MODEL_H
#define FORMATS_CUT_DESIGN_MODEL_H

#include "scene/scene.h"

/* Adds the material "stone". It has the design's refractive index if that is plausible, and is diamond otherwise. */
rutile_status design_add_material(const rutile_cut *cut, rutile_scene *scene, rutile_id *material, rutile_error *error);

/* Adds the cut that the scene's path names. `node_name` may be NULL. `width` is in metres; 0 is the default. */
rutile_status design_read_model(rutile_scene *scene, const char *node_name, float width, rutile_error *error);

#endif
