/* Runs the mesh repairs, with copy-on-write of the meshes that they change. */
#include "stage/repair/repair.h"

#include <stdlib.h>

static void *copy_items(staging *s, const void *items, size_t count, size_t item_size) {
    return arena_adopt(&s->repairs, array_copy(items, count, item_size));
}

scene_mesh *copy_mesh(staging *s, const scene_mesh *mesh) {
    scene_mesh *copy = copy_items(s, mesh, 1, sizeof *mesh);
    if (copy) copy->parts.items = copy_items(s, mesh->parts.items, mesh->parts.count, sizeof(mesh_part));
    return copy && copy->parts.items ? copy : NULL;
}

static mesh_part *editable_part(staging *s, mesh_repair *mesh, size_t part) {
    if (!mesh->copy) mesh->copy = copy_mesh(s, mesh->first->mesh);
    return mesh->copy ? &mesh->copy->parts.items[part] : NULL;
}

uint32_t *editable_indices(staging *s, mesh_repair *mesh, size_t part) {
    mesh_part *own = editable_part(s, mesh, part);
    if (own && own->indices == mesh->first->mesh->parts.items[part].indices)
        own->indices = copy_items(s, own->indices, own->triangle_count, 3 * sizeof *own->indices);
    return own ? own->indices : NULL;
}

float *editable_positions(staging *s, mesh_repair *mesh, size_t part) {
    mesh_part *own = editable_part(s, mesh, part);
    if (own && own->positions == mesh->first->mesh->parts.items[part].positions)
        own->positions = copy_items(s, own->positions, own->vertex_count, 3 * sizeof *own->positions);
    return own ? own->positions : NULL;
}

bool make_placements_editable(staging *s) {
    scene_layout *repaired = &s->repaired;
    if (repaired->meshes.items == s->layout.meshes.items)
        repaired->meshes.items = copy_items(s, repaired->meshes.items, repaired->meshes.count, sizeof(placed_mesh));
    return repaired->meshes.items != NULL;
}

static bool place_copies(const repair_context *r) {
    for (size_t i = 0; i < r->s->layout.meshes.count; i++) {
        const scene_mesh *copy = r->meshes[r->s->layout.meshes.items[i].mesh_index].copy;
        if (!copy) continue;
        if (!make_placements_editable(r->s)) return false;
        r->s->repaired.meshes.items[i].mesh = copy;
    }
    return true;
}

/* The quality `reference` renders the file as it is. A gauge always repairs, to measure the intended stone. */
static bool repairs_are_enabled(const staging *s) { return s->gauge || s->desc->quality != RUTILE_QUALITY_REFERENCE; }

static bool needs_shells(const staging *s, const scene_mesh *mesh) {
    for (size_t i = 0; i < mesh->parts.count; i++) {
        const rutile_material_desc *m = part_material(s, &mesh->parts.items[i]);
        if (is_solid(m) && (repairs_are_enabled(s) || is_gem(m) || absorbs_over_thickness(m))) return true;
    }
    return false;
}

static void warn_of_winding(staging *s, const mesh_repair *mesh) {
    for (size_t i = 0; i < mesh->solids.shells.count; i++) {
        const shell *own = &mesh->solids.shells.items[i];
        if (is_gem(own->material) && own->is_closed && (own->reversed_area > 0 || own->volume < 0))
            warnings_add(&s->staged->warnings,
                         "%s: a gem has faces that are wound inwards, which the quality reference does not mend",
                         scene_title(s->scene));
    }
}

static bool repair_meshes(repair_context *r) {
    staging *s = r->s;
    for (size_t index = 0; index < s->layout.meshes.count; index++) {
        const placed_mesh *placed = &s->layout.meshes.items[index];
        mesh_repair *mesh = &r->meshes[placed->mesh_index];
        if (mesh->first) continue;
        mesh->first = placed;
        if (needs_shells(s, placed->mesh) && !find_solid_shells(s, placed->mesh, &mesh->solids)) return false;
        if (!repairs_are_enabled(s)) warn_of_winding(s, mesh);
    }
    if (repairs_are_enabled(s) && !(repair_winding(r) && separate_coplanar_faces(r) && place_copies(r))) return false;
    return make_absorbing_sheets(r);
}

rutile_status stage_repairs(staging *s) {
    s->repaired = s->layout;
    repair_context r = {s, array_zeroed(s->layout.mesh_count, sizeof *r.meshes)};
    if (!r.meshes) return FAIL_MEMORY(s->error);
    bool has_memory = repair_meshes(&r);
    for (size_t i = 0; i < s->layout.mesh_count; i++) mesh_shells_free(&r.meshes[i].solids);
    free(r.meshes);
    return has_memory ? RUTILE_OK : FAIL_MEMORY(s->error);
}
