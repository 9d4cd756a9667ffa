/* What a part's alpha says about it: which triangles can be seen at all, and whether it is a baked shadow. */
#ifndef SCENE_OPACITY_H
#define SCENE_OPACITY_H

#include "scene/scene.h"

typedef struct part_opacity {
    float least_vertex_alpha; /* that a triangle needs at a corner to be seen; 0: all are seen; infinite: none is */
    bool is_shadow;           /* flat, blended, and dark or unlit, as a baked shadow is */
} part_opacity;

/* The `least_vertex_alpha` of a material's parts. A catcher is not seen. It may read all of a texture. */
float material_least_vertex_alpha(const rutile_scene *scene, const rutile_material_desc *material);

/* `least_vertex_alpha` is that of the part's material. */
part_opacity part_opacity_from(const rutile_scene *scene, const mesh_part *part, float least_vertex_alpha);

/* False if the triangle is fully clear or has no area. `corners` are its own, in any space. */
bool triangle_is_visible(const mesh_part *part, part_opacity opacity, size_t triangle, const dvec3 corners[3]);

#endif
