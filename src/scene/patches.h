/* Patches are the input of subject detection (subject.h). A patch is one visible triangle, or a whole mesh if its
 * bounding box describes it well enough. */
#ifndef SCENE_PATCHES_H
#define SCENE_PATCHES_H

#include "scene/layout.h"

typedef struct surface_patch {
    dbox bounds;            /* in the world */
    double area;            /* of a whole mesh, that of its box */
    double horizontal_area; /* the horizontal part of the area, counted on one side */
    uint64_t triangles;
    const mesh_part *part; /* of a whole mesh, its first; NULL if the patch is not of one mesh */
    bool is_shadow;        /* horizontal, and of a part that looks like a baked shadow */
} surface_patch;

/* The patch of a solid box. */
surface_patch patch_of_box(const dbox *box);

/* The patch of a whole mesh, which must have some visible surface. */
surface_patch patch_of_mesh(const placed_mesh *placed);

/* False if the triangle is not visible. */
bool patch_of_triangle(const placed_mesh *placed, size_t part, size_t triangle, surface_patch *patch);

/* True for a shape, and for a mesh that is placed too often for each copy's triangles to be visited. */
bool mesh_is_never_split(const scene_layout *layout, const placed_mesh *placed);

typedef void patch_visitor(void *context, const surface_patch *patch);

/* Visits the mesh as one patch, or else one in every `stride` of its triangles. */
void visit_patches(const scene_layout *layout, const placed_mesh *placed, size_t stride, patch_visitor *visit,
                   void *context);

#endif
