/* The survey of a scene: its parts as the file has them, the materials that they show now, and its objects. */
#ifndef SCENE_SURVEY_H
#define SCENE_SURVEY_H

#include "scene/parts.h"

/* Fills scene->survey. */
rutile_status scene_survey(rutile_scene *scene, rutile_error *error);

/* Summarises a material that the node's mesh has. The strings are the scene's. */
rutile_shown_material summarise_material(const rutile_scene *scene, rutile_id material, rutile_id node);

#endif
