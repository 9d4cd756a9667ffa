/* Loads a faceting design as a model that holds one colourless stone. */
#ifndef FORMATS_CUT_DESIGN_MODEL_H
#define FORMATS_CUT_DESIGN_MODEL_H

#include "scene/scene.h"

/* Adds the material "stone". It has the design's refractive index if that is plausible, and is diamond otherwise. */
rutile_status design_add_material(const rutile_cut *cut, rutile_scene *scene, rutile_id *material, rutile_error *error);

/* Reads the design at `scene->path` into the scene. */
rutile_status design_read_model(rutile_scene *scene, rutile_error *error);

#endif
