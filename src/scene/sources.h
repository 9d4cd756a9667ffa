/* Which sources of light a scene places, and whether it has a camera. */
#ifndef SCENE_SOURCES_H
#define SCENE_SOURCES_H

#include "scene/scene.h"

typedef struct light_sources {
    bool has_lamp, has_camera;
    bool has_glow;     /* an emissive surface */
    bool has_own_glow; /* one whose material is not that of a placed model */
} light_sources;

light_sources scene_sources(const rutile_scene *scene);

#endif
