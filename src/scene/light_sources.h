/* Which sources of light a scene places, and whether it has a camera. */
#ifndef SCENE_LIGHT_SOURCES_H
#define SCENE_LIGHT_SOURCES_H

#include "scene/scene.h"

typedef struct light_sources {
    bool has_light_node, has_camera;
    bool has_emission;     /* an emissive surface */
    bool has_own_emission; /* an emissive surface whose material does not come from a placed model */
} light_sources;

light_sources scene_light_sources(const rutile_scene *scene);

/* True if the material came with a model that the scene places. */
bool material_is_of_model(const rutile_scene *scene, rutile_id material);

#endif
