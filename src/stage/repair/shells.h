/* The shells of a mesh's solid parts. A shell is a set of triangles that shared edges connect. */
#ifndef STAGE_REPAIR_SHELLS_H
#define STAGE_REPAIR_SHELLS_H

#include "stage/steps.h"

typedef struct shell_triangle {
    uint32_t part, index; /* in the mesh, and in that part */
    bool is_reversed;     /* wound opposite to most of its shell's area */
} shell_triangle;

/* All lengths are in the mesh's own space. */
typedef struct shell {
    const rutile_material_desc *material; /* of its first triangle */
    uint32_t first, count;                /* of the triangles */
    dbox bounds;
    double area, reversed_area;
    dvec3 vector_area; /* the sum of its normals times their areas: zero for a closed shell */
    double volume;     /* negative if it is wound inwards */
    /* The area of the holes in the surface that it is part of, over that surface's area. A flat sheet has 1, a
     * hemisphere a half, and a solid with cracks about 0. */
    double openness;
    bool is_closed; /* apart from cracks and small holes */
} shell;

typedef struct mesh_shells {
    ARRAY(shell_triangle) triangles; /* shell by shell. Those without area are left out */
    ARRAY(shell) shells;
} mesh_shells;

/* `found` starts zeroed. False when memory runs out. Free it either way. */
bool find_solid_shells(const staging *s, const scene_mesh *mesh, mesh_shells *found);
void mesh_shells_free(mesh_shells *found);

static inline dvec3 shell_corner(const scene_mesh *mesh, shell_triangle triangle, size_t corner) {
    return part_corner(&mesh->parts.items[triangle.part], 3 * (size_t)triangle.index + corner);
}

#endif
