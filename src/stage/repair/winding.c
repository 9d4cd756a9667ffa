/* Repairs the winding of solids. Faces must point outwards, since that is how a path knows whether it enters or leaves.
 * Only a cavity, such as a bubble, points inwards: a shell that lies within a solid of the same refractive index and is
 * wound the other way. */
#include "stage/repair/repair.h"

#include <math.h>
#include <stdlib.h>

/* Only the MAX_CONTAINERS largest shells are tried as containers. A shell is inside one if all of its TEST_POINTS
 * are. */
enum { MAX_CONTAINERS = 1024, TEST_POINTS = 6 };

/* With more than this share of its area reversed, a shell's winding says nothing of what it is. */
#define UNEVEN_SHARE 0.2

typedef struct placed_shell {
    const placed_mesh *placed;
    mesh_repair *mesh;
    const shell *shell;
    dbox bounds; /* the bounds and the volume are in world space */
    double volume;
    bool is_cavity;
} placed_shell;

typedef ARRAY(placed_shell) placed_shell_list;

static bool is_inward(const shell *own) { return own->volume < 0; }
static bool is_uneven(const shell *own) { return own->reversed_area > UNEVEN_SHARE * own->area; }

static dvec3 world_corner(const placed_shell *own, size_t triangle, size_t corner) {
    return affine_point(&own->placed->to_world,
                        shell_corner(own->placed->mesh, own->mesh->solids.triangles.items[triangle], corner));
}

/* The ray-parity test. The ray's direction is irrational, so that it misses the edges of regular shapes. */
static bool contains_point(const placed_shell *own, dvec3 point) {
    const dvec3 direction = {0.7548776662, 0.5698402910, 0.3247179572};
    bool is_inside = false;
    for (size_t i = own->shell->first; i < own->shell->first + own->shell->count; i++) {
        dvec3 a = world_corner(own, i, 0) - point, b = world_corner(own, i, 1) - point,
              c = world_corner(own, i, 2) - point;
        double side = dvec3_dot(a, dvec3_cross(b, c));
        is_inside ^= dvec3_dot(direction, dvec3_cross(a, b)) * side > 0 &&
                     dvec3_dot(direction, dvec3_cross(b, c)) * side > 0 &&
                     dvec3_dot(direction, dvec3_cross(c, a)) * side > 0;
    }
    return is_inside;
}

/* The centre is tested too: a liquid that overlaps the wall of its glass has most of its surface inside that wall, but
 * not its centre. */
static bool contains_shell(const placed_shell *outer, const placed_shell *inner) {
    for (int axis = 0; axis < 3; axis++)
        if (inner->bounds.low[axis] < outer->bounds.low[axis] || inner->bounds.high[axis] > outer->bounds.high[axis])
            return false;
    for (size_t i = 0; i < TEST_POINTS; i++) {
        size_t triangle = inner->shell->first + i * inner->shell->count / TEST_POINTS;
        dvec3 sum =
            world_corner(inner, triangle, 0) + world_corner(inner, triangle, 1) + world_corner(inner, triangle, 2);
        if (!contains_point(outer, sum / 3)) return false;
    }
    dvec3 middle = dbox_centre(&inner->bounds);
    return !contains_point(inner, middle) || contains_point(outer, middle);
}

static bool have_same_ior(const rutile_material_desc *a, const rutile_material_desc *b) {
    return a->gem == b->gem && (is_gem(a) || a->ior == b->ior);
}

/* `larger` are the shells before it, the largest first. */
static bool is_cavity(const placed_shell *own, const placed_shell *larger, size_t count) {
    bool may_be_cavity = is_inward(own->shell) || is_uneven(own->shell);
    for (const placed_shell *outer = larger + count; outer-- > larger;) {
        /* In a mesh that is wholly inside out, the cavities point outwards. */
        bool is_inverted = outer->placed == own->placed && is_inward(outer->shell) != outer->is_cavity;
        if ((may_be_cavity || is_inverted) && contains_shell(outer, own))
            return !outer->is_cavity && have_same_ior(outer->shell->material, own->shell->material);
    }
    return false;
}

static bool rewind_shell(staging *s, mesh_repair *mesh, const shell *own, bool inwards) {
    for (size_t i = own->first; i < own->first + own->count; i++) {
        shell_triangle triangle = mesh->solids.triangles.items[i];
        if (triangle.is_reversed == (is_inward(own) != inwards)) continue;
        uint32_t *indices = editable_indices(s, mesh, triangle.part);
        if (!indices) return false;
        uint32_t *corners = indices + 3 * (size_t)triangle.index, second = corners[1];
        corners[1] = corners[2];
        corners[2] = second;
    }
    return true;
}

static bool has_miswound_shell(const repair_context *r) {
    for (const mesh_repair *mesh = r->meshes; mesh < r->meshes + r->s->layout.mesh_count; mesh++) {
        for (size_t i = 0; i < mesh->solids.shells.count; i++) {
            const shell *own = &mesh->solids.shells.items[i];
            if (own->is_closed && (is_inward(own) || own->reversed_area > 0)) return true;
        }
    }
    return false;
}

static bool list_closed_shells(const repair_context *r, placed_shell_list *list) {
    for (mesh_repair *mesh = r->meshes; mesh < r->meshes + r->s->layout.mesh_count; mesh++) {
        for (size_t i = 0; i < mesh->solids.shells.count; i++) {
            placed_shell own = {mesh->first, mesh, &mesh->solids.shells.items[i], .bounds = DBOX_EMPTY};
            if (!own.shell->is_closed) continue;
            for (size_t corner = 0; corner < 3 * (size_t)own.shell->count; corner++)
                dbox_grow(&own.bounds, world_corner(&own, own.shell->first + corner / 3, corner % 3));
            own.volume = fabs(own.shell->volume * affine_determinant(&own.placed->to_world));
            if (!ARRAY_PUSH(*list, own)) return false;
        }
    }
    return true;
}

static int largest_first(const void *a, const void *b) {
    const placed_shell *first = a, *second = b;
    if (first->volume != second->volume) return first->volume > second->volume ? -1 : 1;
    if (first->mesh != second->mesh) return first->mesh < second->mesh ? -1 : 1;
    return first->shell < second->shell ? -1 : 1;
}

/* A mesh that is placed several times is judged where it is placed first. */
bool repair_winding(repair_context *r) {
    if (!has_miswound_shell(r)) return true;
    placed_shell_list list = {0};
    bool has_memory = list_closed_shells(r, &list);
    if (list.count > 0) qsort(list.items, list.count, sizeof *list.items, largest_first);
    for (size_t i = 0; has_memory && i < list.count; i++) {
        placed_shell *own = &list.items[i];
        own->is_cavity = is_cavity(own, list.items, MIN(i, MAX_CONTAINERS));
        has_memory = rewind_shell(r->s, own->mesh, own->shell, own->is_cavity);
    }
    free(list.items);
    return has_memory;
}
