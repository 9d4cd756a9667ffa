/* Gives each solid part a medium, and finds the media that contain the camera. Media are sorted by size, which is their
 * priority as nested dielectrics: the smaller one wins. */
#include "kernel/material/media.h"
#include "kernel/geometry/carving.h"
#include "stage/optics.h"
#include "stage/solid_angle.h"
#include "stage/structures.h"

#include <math.h>
#include <stdlib.h>

static dvec3 corner_of(const staged_scene *staged, uint triangle, int corner) {
    return to_dvec3(staged->vertices.items[staged->triangles.items[triangle][corner]].position_u.xyz);
}

/* Lists the solid parts. Until add_media sorts them, a part's `medium` is its index in that list. */
static bool list_solids(staging *s) {
    staged_scene *staged = s->staged;
    for (uint i = 0; i < staged->parts.count; i++) {
        part_data *part = &staged->parts.items[i];
        if (!is_solid(authored_material(s, part->material))) continue;
        triangle_range triangles = staged_triangles_of(staged, i);
        if (triangles.count == 0) continue;
        solid_part solid = {.part = i, .end_triangle = triangles.first + triangles.count, .bounds = part_bounds(s, i)};
        solid.is_fog = authored_material(s, part->material)->fog > 0;
        part->medium = (uint)s->solids.count;
        if (!ARRAY_PUSH(s->solids, solid)) return false;
    }
    return true;
}

/* True if the solid contains the point. A mesh is tested by its generalised winding number (Jacobson et al. 2013),
 * which tolerates small holes. */
static bool encloses(const staged_scene *staged, const solid_part *solid, dvec3 point) {
    for (int axis = 0; axis < 3; axis++)
        if (point[axis] < solid->bounds.low[axis] || point[axis] > solid->bounds.high[axis]) return false;
    uvec4 first = staged->triangles.items[staged->parts.items[solid->part].first_triangle];
    scene_view view = stage_view(staged);
    if (first.x == NONE && view.shapes[first.y].kind == SHAPE_CARVED)
        return carving_contains(&view, first.y, to_vec4(point).xyz);
    if (first.x == NONE) return shape_sdf(&view, first.y, to_vec4(point).xyz).w < 0;
    double windings = 0;
    for (uint triangle = staged->parts.items[solid->part].first_triangle; triangle < solid->end_triangle; triangle++)
        windings += winding_of_triangle(corner_of(staged, triangle, 0) - point, corner_of(staged, triangle, 1) - point,
                                        corner_of(staged, triangle, 2) - point);
    return windings > 0.5;
}

typedef void solid_visitor(const staged_scene *staged, const instance_data *instance, solid_part *solid);

static void visit_placed_solids(staging *s, solid_visitor *visit) {
    const staged_scene *staged = s->staged;
    for (size_t i = 0; i < staged->instances.count && s->solids.count > 0; i++) {
        const instance_data *instance = &staged->instances.items[i];
        part_range parts = staged_parts_of(staged, instance);
        for (uint part = parts.first; part < parts.end; part++)
            if (staged->parts.items[part].medium != NONE)
                visit(staged, instance, &s->solids.items[staged->parts.items[part].medium]);
    }
}

static void measure(const staged_scene *staged, const instance_data *instance, solid_part *solid) {
    uint structure = staged->parts.items[solid->part].structure;
    vec3 span = structure == NONE ? to_vec4(solid->bounds.high - solid->bounds.low).xyz
                                  : 2 * staged->structures.items[structure].axis.xyz;
    solid->size = MAX(solid->size, dvec3_length(to_dvec3(vector_to_world(instance, span))));
    if (staged->parts.items[solid->part].optic == NONE) return;
    optic_data *optic = &staged->optics.items[staged->parts.items[solid->part].optic];
    optic->width = (float)MAX(optic->width, optic_width(optic, instance));
}

static void test_camera_inside(const staged_scene *staged, const instance_data *instance, solid_part *solid) {
    const camera_data *camera = &staged->job.camera;
    solid->has_camera |= (camera->projection != ORTHOGRAPHIC || solid->is_fog) &&
                         encloses(staged, solid, to_dvec3(point_to_object(instance, camera->origin.xyz)));
}

void find_media_of_camera(staging *s) {
    visit_placed_solids(s, test_camera_inside);
    for (uint rank = 0; rank < s->solids.count; rank++) {
        solid_part *solid = &s->solids.items[rank];
        if (solid->has_camera &&
            (solid->is_fog || !(s->staged->parts.items[solid->part].filters & FILTER_NULL_SURFACE)))
            s->staged->job.camera.media = media_enter(s->staged->job.camera.media, rank);
        solid->has_camera = false;
    }
}

/* Fog has a lower priority than every solid. */
static int by_size(const void *a, const void *b) {
    const solid_part *first = a, *second = b;
    if (first->is_fog != second->is_fog) return first->is_fog ? 1 : -1;
    if (first->size != second->size) return first->size < second->size ? -1 : 1;
    return first->part < second->part ? -1 : 1;
}

/* The single-scattering albedo at which a semi-infinite medium reflects `color`. Van de Hulst ("Multiple Light
 * Scattering", 1980) gives color = (1 - s)(1 - 0.139 s) / (1 + 1.17 s), where s^2 = 1 - albedo. */
static float single_scattering_albedo(double color) {
    double b = 1.139 + 1.17 * color, s = 2 * (1 - color) / (b + sqrt(b * b - 4 * 0.139 * (1 - color)));
    return (float)(1 - s * s);
}

/* The limit on the base-2 optical depth across a solid. More would look the same, and would overflow a shadow ray's
 * sum. */
#define MAX_TAU 1e4

/* Without a subsurface radius, a solid is this many mean free paths across. */
#define USUAL_FREE_PATHS 50

static medium_data medium_from(const staging *s, uint32_t material, double size) {
    const rutile_material_desc *m = authored_material(s, material);
    const rutile_gem_desc *gem = structured_gem(s, material);
    double free_path = size / (gem ? free_paths_across(gem) : USUAL_FREE_PATHS);
    double most = MAX_TAU / MAX(size, 1e-20);
    if (m->fog > 0)
        return (medium_data){.extinction = (float)MIN(m->fog * M_LOG2E, most),
                             .albedo = with_w(vec3_from(m->fog_albedo), 1),
                             .ior = 1,
                             .anisotropy = m->fog_anisotropy,
                             .is_fog = true,
                             .optic = NONE};
    medium_data medium = {.ior = staged_ior(m), .dispersion = (staged_ior(m) - 1) * m->dispersion / 20, .optic = NONE};
    vec3 tau = tau_from_transmittance(vec3_from(m->attenuation_color));
    for (int i = 0; i < 3; i++) {
        double absorbed = m->attenuation_distance > 0 ? MAX(tau[i], 0) / m->attenuation_distance : 0, scattering = 0;
        if (m->subsurface > 0) {
            scattering = M_LOG2E / (m->subsurface_radius[i] > 0 ? m->subsurface_radius[i] : free_path);
            medium.albedo[i] = single_scattering_albedo(m->base_color[i] * m->subsurface_color[i]) *
                               (float)(scattering / (scattering + absorbed));
            medium.albedo.w = 1;
        }
        medium.extinction[i] = (float)MIN(absorbed + scattering, most);
    }
    return medium;
}

static bool add_media(staging *s) {
    staged_scene *staged = s->staged;
    solid_part *solids = s->solids.items;
    visit_placed_solids(s, measure);
    qsort(solids, s->solids.count, sizeof *solids, by_size);
    for (uint rank = 0; rank < s->solids.count; rank++) {
        part_data *part = &staged->parts.items[solids[rank].part];
        part->medium = rank;
        medium_data medium =
            part->optic != NONE ? gem_medium(s, part) : medium_from(s, part->material, solids[rank].size);
        if (!ARRAY_PUSH(staged->media, medium)) return false;
    }
    return true;
}

rutile_status stage_media(staging *s) {
    return list_solids(s) && (s->solids.count == 0 || add_media(s)) ? RUTILE_OK : FAIL_MEMORY(s->error);
}
