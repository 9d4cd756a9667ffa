/* The opacity of a mesh part, for automatic framing: which triangles are visible, and whether it is a baked shadow. */
#ifndef SCENE_OPACITY_H
#define SCENE_OPACITY_H

#include "scene/scene.h"

typedef struct part_opacity {
    float least_vertex_alpha; /* a triangle is visible if a vertex has this alpha; 0: all are; infinity: none is */
    bool is_shadow;           /* flat, blended, and dark or unlit, as a baked shadow is */
} part_opacity;

/* The `least_vertex_alpha` for parts with this material. A catcher counts as invisible. This may scan a whole
 * texture. */
float material_least_vertex_alpha(const rutile_scene *scene, const rutile_material_desc *material);

/* `least_vertex_alpha` is that of the part's material. */
part_opacity part_opacity_from(const rutile_scene *scene, const mesh_part *part, float least_vertex_alpha);

/* False if the triangle is fully transparent or degenerate. `corners` are its vertices, in any space. */
bool triangle_is_visible(const mesh_part *part, part_opacity opacity, size_t triangle, const dvec3 corners[3]);

#endif
