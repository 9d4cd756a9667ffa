/* Which sources of light a scene places, and whether it has a camera. */
#ifndef SCENE_LIGHT_SOURCES_H
#define SCENE_LIGHT_SOURCES_H

#include "scene/scene.h"

typedef struct light_sources {
    bool has_light_node; /* other than those that only add to the studio */
    bool has_camera;
    bool has_emission;     /* an emissive surface */
    bool has_own_emission; /* an emissive surface whose material does not come from a placed model */
} light_sources;

static inline bool light_joins_studio(const rutile_light_desc *light) {
    return light->with_studio && light->kind != RUTILE_LIGHT_DIRECTIONAL;
}

light_sources scene_light_sources(const rutile_scene *scene);

/* True if the material came with a model that the scene places. */
bool material_is_of_model(const rutile_scene *scene, rutile_id material);

#endif
