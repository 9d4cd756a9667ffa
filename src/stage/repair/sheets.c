/* An open surface encloses no volume, so it cannot absorb as a solid. If its material has a thickness, it becomes a
 * thin wall that absorbs over that thickness. The wall gets its own material, since the thickness may depend on the
 * instance's scale. */
#include "kernel/math/elementary.h"
#include "stage/repair/repair.h"

#include <math.h>

/* A surface is a solid below SOLID_OPENNESS, and a sheet from SHEET_OPENNESS. In between it is a solid with a missing
 * face, unless its thickness is under THIN_SHARE of its mean chord length. */
#define SOLID_OPENNESS 0.05
#define SHEET_OPENNESS 0.4
#define THIN_SHARE 0.125

/* Instances whose scales differ only in this many low bits, by under 1%, share a wall material and so stay
 * instances. */
enum { IGNORED_SCALE_BITS = 16 };

/* The kinds of key for arena_memo. */
enum { MEMO_PIECES, MEMO_SHEET_PARTS, MEMO_MESH, MEMO_MATERIAL };

/* The open shells of one material, in the world. Together they may enclose a solid that is split over several meshes.
 */
typedef struct open_pieces {
    dvec3 vector_area;
    double vector_length, largest_area; /* `vector_length` is the sum of the lengths of the pieces' vector areas */
} open_pieces;

typedef struct wall_mesh {
    scene_mesh *mesh;
    uint32_t index;
} wall_mesh;

bool absorbs_over_thickness(const rutile_material_desc *m) {
    return m->thickness > 0 && m->attenuation_distance > 0 && !is_optic(m) && m->fog == 0 && m->subsurface == 0;
}

static bool has_absorbing_part(const staging *s, const scene_mesh *mesh) {
    for (size_t i = 0; i < mesh->parts.count; i++)
        if (absorbs_over_thickness(part_material(s, &mesh->parts.items[i]))) return true;
    return false;
}

static double mean_scale(const placed_mesh *placed) {
    const affine *m = &placed->to_world;
    return sqrt((dvec3_dot(m->x, m->x) + dvec3_dot(m->y, m->y) + dvec3_dot(m->z, m->z)) / 3);
}

static double world_thickness(const rutile_material_desc *m, const placed_mesh *placed) {
    return m->thickness * (m->thickness_scales ? mean_scale(placed) : 1);
}

static open_pieces *pieces_of(staging *s, const shell *own) {
    return arena_memo(&s->repairs, MEMO_PIECES, &own->material, sizeof(void *), sizeof(open_pieces));
}

static bool add_open_pieces(staging *s, const placed_mesh *placed, const mesh_shells *solids) {
    affine for_areas = affine_for_normals(&placed->to_world);
    for (size_t i = 0; i < solids->shells.count; i++) {
        const shell *own = &solids->shells.items[i];
        if (own->is_closed) continue;
        open_pieces *pieces = pieces_of(s, own);
        if (!pieces) return false;
        dvec3 vector_area = affine_vector(&for_areas, own->vector_area);
        pieces->vector_area += vector_area;
        pieces->vector_length += dvec3_length(vector_area);
        pieces->largest_area = MAX(pieces->largest_area, own->area * mean_scale(placed) * mean_scale(placed));
    }
    return true;
}

static bool is_sheet(staging *s, const placed_mesh *placed, const shell *own) {
    if (own->is_closed || own->openness < SOLID_OPENNESS) return false;
    double thickness = world_thickness(own->material, placed);
    const open_pieces *pieces = pieces_of(s, own);
    bool pieces_close = dvec3_length(pieces->vector_area) < SOLID_OPENNESS * pieces->vector_length &&
                        pieces->vector_length > SOLID_OPENNESS * pieces->largest_area;
    if (pieces_close) return thickness < THIN_SHARE * sqrt(pieces->largest_area);
    double mean_chord = 4 * fabs(own->volume) / own->area * mean_scale(placed);
    return own->openness >= SHEET_OPENNESS || thickness < THIN_SHARE * mean_chord;
}

/* For each part, the number of its triangles in sheets minus the number of the others. The result is cached; counts[0]
 * marks it as computed. */
static const int64_t *sheet_majorities(staging *s, const mesh_repair *mesh) {
    int64_t *counts = arena_memo(&s->repairs, MEMO_SHEET_PARTS, &mesh->first->mesh_index, sizeof(uint32_t),
                                 (mesh->first->mesh->parts.count + 1) * sizeof *counts);
    if (!counts) return NULL;
    for (size_t i = 0; counts[0] == 0 && i < mesh->solids.shells.count; i++) {
        const shell *own = &mesh->solids.shells.items[i];
        int vote = is_sheet(s, mesh->first, own) ? 1 : -1;
        for (size_t t = own->first; t < own->first + own->count; t++)
            counts[1 + mesh->solids.triangles.items[t].part] += vote;
    }
    counts[0] = 1;
    return counts + 1;
}

static uint32_t coarse_scale(const placed_mesh *placed) {
    return (float_bits((float)mean_scale(placed)) + (1u << (IGNORED_SCALE_BITS - 1))) >> IGNORED_SCALE_BITS;
}

/* Gives the part the thin-walled form of its material. */
static bool make_wall(staging *s, const placed_mesh *placed, mesh_part *part) {
    wall_material wall = {*part_material(s, part), part->material};
    const uint32_t key[] = {part->material, wall.desc.thickness_scales ? coarse_scale(placed) : 0};
    rutile_id *known = arena_memo(&s->repairs, MEMO_MATERIAL, key, sizeof key, sizeof *known);
    if (!known) return false;
    if (*known == 0) {
        wall.desc.thickness = (float)world_thickness(&wall.desc, placed);
        wall.desc.double_sided |= wall.desc.solid;
        wall.desc.solid = wall.desc.thickness_scales = false;
        if (!ARRAY_PUSH(s->walls, wall)) return false;
        *known = first_wall_material(s) + (rutile_id)s->walls.count - 1;
    }
    part->material = *known;
    return true;
}

static bool make_walls(staging *s, const placed_mesh *placed, const mesh_repair *source, wall_mesh *walls) {
    const int64_t *majorities = sheet_majorities(s, source);
    *walls = (wall_mesh){copy_mesh(s, placed->mesh), placed->mesh_index};
    if (!majorities || !walls->mesh) return false;
    bool depends_on_scale = false;
    for (size_t i = 0; i < walls->mesh->parts.count; i++) {
        const rutile_material_desc *m = part_material(s, &walls->mesh->parts.items[i]);
        if (!absorbs_over_thickness(m) || !(is_solid(m) ? majorities[i] > 0 : m->thickness_scales)) continue;
        depends_on_scale |= m->thickness_scales;
        if (!make_wall(s, placed, &walls->mesh->parts.items[i])) return false;
    }
    if (depends_on_scale) walls->index = (uint32_t)s->repaired.mesh_count++;
    return true;
}

bool make_absorbing_sheets(repair_context *r) {
    staging *s = r->s;
    const placed_mesh *placements = s->layout.meshes.items;
    for (size_t i = 0; i < s->layout.meshes.count; i++)
        if (has_absorbing_part(s, placements[i].mesh) &&
            !add_open_pieces(s, &placements[i], &r->meshes[placements[i].mesh_index].solids))
            return false;
    for (size_t i = 0; i < s->layout.meshes.count; i++) {
        if (!has_absorbing_part(s, placements[i].mesh)) continue;
        const uint32_t key[] = {placements[i].mesh_index, coarse_scale(&placements[i])};
        wall_mesh *walls = arena_memo(&s->repairs, MEMO_MESH, key, sizeof key, sizeof *walls);
        if (!walls || !make_placements_editable(s)) return false;
        placed_mesh *placed = &s->repaired.meshes.items[i];
        if (!walls->mesh && !make_walls(s, placed, &r->meshes[placed->mesh_index], walls)) return false;
        placed->mesh = walls->mesh;
        placed->mesh_index = walls->index;
    }
    return true;
}
