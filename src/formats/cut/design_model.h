/* A design as a model: one colourless stone. */
#ifndef FORMATS_CUT_DESIGN_MODEL_H
#define FORMATS_CUT_DESIGN_MODEL_H

#include "scene/scene.h"

/* The material "stone": of the index that the design was made for if a gem could have that, or else diamond. */
rutile_status design_add_material(const rutile_cut *cut, rutile_scene *scene, rutile_id *material, rutile_error *error);

/* Reads the file at the scene's path. */
rutile_status design_read_model(rutile_scene *scene, rutile_error *error);

#endif
