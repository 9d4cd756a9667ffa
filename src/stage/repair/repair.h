/* Repairs of the faults that exporters leave in meshes. The scene's meshes are never changed: a repair edits a copy,
 * which the staging's `repaired` layout refers to. */
#ifndef STAGE_REPAIR_REPAIR_H
#define STAGE_REPAIR_REPAIR_H

#include "stage/repair/shells.h"
#include "stage/steps.h"

/* One mesh of the layout, however often it is placed. */
typedef struct mesh_repair {
    const placed_mesh *first; /* its first placement; NULL if it has none */
    scene_mesh *copy;         /* NULL until it is edited */
    mesh_shells solids;       /* the shells of its solid parts; empty if no repair needs them */
} mesh_repair;

typedef struct repair_context {
    staging *s;
    mesh_repair *meshes; /* by mesh_index */
} repair_context;

/* The mesh of a placement if that is its first, or else NULL. Unlike the order of meshes, that of placements stays when
 * a part is given another material. */
static inline mesh_repair *first_placed_at(const repair_context *r, size_t placement) {
    const placed_mesh *placed = &r->s->layout.meshes.items[placement];
    return r->meshes[placed->mesh_index].first == placed ? &r->meshes[placed->mesh_index] : NULL;
}

/* The mesh with the edits so far. */
static inline const scene_mesh *repaired_mesh(const mesh_repair *mesh) {
    return mesh->copy ? mesh->copy : mesh->first->mesh;
}

/* Each gives a copy that may be written to, or NULL when memory runs out. A mesh's copy shares its parts' arrays. */
scene_mesh *copy_mesh(staging *s, const scene_mesh *mesh);
uint32_t *editable_indices(staging *s, mesh_repair *mesh, size_t part);
float *editable_positions(staging *s, mesh_repair *mesh, size_t part);

/* Gives `s->repaired` placements of its own, so that they may be written to. False when memory runs out. */
bool make_placements_editable(staging *s);

/* The repairs. Each is false when memory runs out. */

/* Winds each closed shell of a solid outwards, and each cavity inwards. */
bool repair_winding(repair_context *r);

/* Offsets decals, and faces that lie back to back, from the surface that they are coplanar with. */
bool separate_coplanar_faces(repair_context *r);

/* Turns open surfaces that absorb into thin walls. It edits placements, so it runs last. */
bool make_absorbing_sheets(repair_context *r);

/* True if make_absorbing_sheets applies to open surfaces of this material. */
bool absorbs_over_thickness(const rutile_material_desc *m);

#endif
