/* Gives a material another colour, and keeps the light and dark of its textures. */
#ifndef SCENE_RECOLOR_H
#define SCENE_RECOLOR_H

#include "scene/texture_mean.h"

/* True if the material has a texture, a sheen, a coat, a grain or content that recolouring would keep. */
bool material_has_detail(const rutile_material_desc *material);

/* Changes `material` so that its mean base colour over the part is `color`, which is linear. The surface's material is
 * this one. It may add images to the scene; calls with the same `memory` share them. */
rutile_status material_recolor(rutile_scene *scene, const part_surface *surface, vec3 color, arena *memory,
                               rutile_material_desc *material, rutile_error *error);

#endif
