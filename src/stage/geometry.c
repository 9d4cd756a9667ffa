/* Decides which meshes are flattened into world space and which are instanced, and stages both. One BVH is faster than
 * two levels, so a mesh is flattened wherever that costs little memory. Emitters must be flattened for light sampling,
 * and so must an instance whose transform is ill-conditioned. Moving meshes are instanced, so that the next pose can
 * reuse the other BVHs. */
#include "stage/optics.h"
#include "stage/parts.h"

#include <math.h>
#include <stdlib.h>

/* The number of triangles that flattening may add: for one mesh, for all meshes, and for all emissive meshes. */
enum { MESH_COPY_BUDGET = 32768, SCENE_COPY_BUDGET = 500000, EMITTER_COPY_BUDGET = 8000000 };

/* A transform can be instanced only within these limits. */
#define SMALLEST_SCALE 1e-6
#define LARGEST_SCALE 1e6
#define MIN_SQUARENESS 0.5 /* the volume that the normalised axes span */

typedef struct mesh_plan {
    const scene_mesh *mesh;
    size_t uses;
    bool is_copied, emits, deforms;
    const placed_mesh *first_instance; /* of `staged_mesh`, or NULL */
    uint32_t staged_mesh;
} mesh_plan;

bool mesh_emits(const staging *s, const scene_mesh *mesh) {
    for (size_t i = 0; i < mesh->parts.count; i++)
        if (s->staged->materials.items[staged_material(s, mesh->parts.items[i].material)].emission.w > 0) return true;
    return false;
}

static void plan_meshes(staging *s, mesh_plan *plans) {
    for (size_t i = 0; i < s->repaired.meshes.count; i++) {
        const placed_mesh *placed = &s->repaired.meshes.items[i];
        plans[placed->mesh_index].mesh = placed->mesh;
        plans[placed->mesh_index].uses++;
        plans[placed->mesh_index].deforms |= placed->deforms;
    }
    size_t plain_budget = SCENE_COPY_BUDGET, emitter_budget = EMITTER_COPY_BUDGET;
    for (mesh_plan *plan = plans; plan < plans + s->repaired.mesh_count; plan++) {
        if (plan->uses == 0) continue;
        size_t added = (plan->uses - 1) * mesh_triangle_count(plan->mesh);
        bool emits = plan->emits = mesh_emits(s, plan->mesh);
        size_t *budget = emits ? &emitter_budget : &plain_budget;
        size_t with_aliases = (MAX(plan->uses, plan->mesh->least_uses) - 1) * mesh_triangle_count(plan->mesh);
        plan->is_copied = added <= *budget && (emits || with_aliases <= MESH_COPY_BUDGET);
        if (plan->is_copied)
            *budget -= added;
        else if (emits)
            warnings_add_alike(&s->staged->warnings, "unsampled emitter", plan->mesh->name ? plan->mesh->name : "",
                               "mesh \"%s\" glows in too many places to be sampled, so its light is noisy",
                               plan->mesh->name ? plan->mesh->name : "");
    }
}

static bool can_be_instanced(const affine *m) {
    double x = dvec3_length(m->x), y = dvec3_length(m->y), z = dvec3_length(m->z);
    return MIN(MIN(x, y), z) >= SMALLEST_SCALE && MAX(MAX(x, y), z) <= LARGEST_SCALE &&
           fabs(affine_determinant(m)) >= MIN_SQUARENESS * x * y * z;
}

static bool goes_into_world(const mesh_plan *plan, const placed_mesh *placed, const affine *m) {
    return (plan->is_copied && (plan->emits || !placed->moves)) || !can_be_instanced(m);
}

/* Appends a mesh made of the triangles added since the previous mesh. */
static rutile_status close_mesh(staging *s) {
    staged_scene *staged = s->staged;
    triangle_range last = staged->meshes.count ? staged->meshes.items[staged->meshes.count - 1] : (triangle_range){0};
    uint32_t first = last.first + last.count;
    return ARRAY_PUSH(staged->meshes, (triangle_range){first, (uint32_t)staged->triangles.count - first})
               ? RUTILE_OK
               : FAIL_MEMORY(s->error);
}

static rutile_status stage_world(staging *s, const mesh_plan *plans) {
    for (size_t i = 0; i < s->repaired.meshes.count; i++) {
        const placed_mesh *placed = &s->repaired.meshes.items[i];
        affine m = recentred(s, placed);
        if (!mesh_is_exact(placed->mesh) && goes_into_world(&plans[placed->mesh_index], placed, &m))
            TRY(stage_mesh_parts(s, placed->mesh, &m, true));
        while (s->staged->world_part_nodes.count < s->staged->parts.count)
            if (!ARRAY_PUSH(s->staged->world_part_nodes, placed->node)) return FAIL_MEMORY(s->error);
    }
    TRY(close_mesh(s));
    return stage_instance(s, &AFFINE_IDENTITY, WORLD, RUTILE_NONE);
}

static rutile_status stage_instances(staging *s, mesh_plan *plans, bool deforming) {
    for (size_t i = 0; i < s->repaired.meshes.count; i++) {
        const placed_mesh *placed = &s->repaired.meshes.items[i];
        mesh_plan *plan = &plans[placed->mesh_index];
        affine m = recentred(s, placed);
        if (mesh_is_exact(placed->mesh) || plan->deforms != deforming || goes_into_world(plan, placed, &m)) continue;
        if (!can_reuse_staged_mesh(s, plan->first_instance, placed)) {
            plan->first_instance = placed;
            plan->staged_mesh = (uint32_t)s->staged->meshes.count;
            TRY(stage_mesh_parts(s, plan->mesh, &m, false));
            TRY(close_mesh(s));
        }
        if (s->staged->meshes.items[plan->staged_mesh].count > 0)
            TRY(stage_instance(s, &m, plan->staged_mesh, placed->node));
    }
    return RUTILE_OK;
}

static rutile_status stage_planned(staging *s, mesh_plan *plans) {
    staged_scene *staged = s->staged;
    TRY(stage_world(s, plans));
    TRY(stage_instances(s, plans, false));
    staged->rigid.meshes = staged->meshes.count;
    staged->rigid.vertices = staged->vertices.count;
    staged->rigid.triangles = staged->triangles.count;
    staged->rigid.parts = staged->parts.count;
    return stage_instances(s, plans, true);
}

rutile_status stage_geometry(staging *s) {
    mesh_plan *plans = array_zeroed(s->repaired.mesh_count, sizeof *plans);
    if (!plans) return FAIL_MEMORY(s->error);
    plan_meshes(s, plans);
    rutile_status status = stage_planned(s, plans);
    free(plans);
    return status;
}
