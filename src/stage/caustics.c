/* Decides which parts cast caustics, and which light is left to photons. */
#include "kernel/math/vector.h"
#include "stage/steps.h"

#include <math.h>
#include <stdlib.h>

/* Polished metal has 0.1, and hammered 0.14. */
#define MOST_CASTER_ROUGHNESS 0.2f
#define LEAST_CASTER_METALLIC 0.8f
#define LEAST_CASTER_TRANSMISSION 0.5f

/* In units of the scene's typical radiance. A job has photons if a lamp or the sky is brighter than these, and they
 * then carry all that is above PHOTON_THRESHOLD. A sky may be brighter, since its shadows are not black. */
#define SMALL_LAMP 12
#define SMALL_SKY_PEAK 50
#define PHOTON_THRESHOLD 8

/* The photons suffice for casters with this many times the area that the picture covers. */
#define MOST_CASTER_FRAMES 12

/* Only so many lights are looked for inside glass. */
enum { MAX_ENCLOSED_LIGHTS = 4096 };

static bool is_fog(const rutile_material_desc *m) { return m->fog > 0; }

/* Photons do not scatter in fog. */
static bool has_caustics(const staging *s) {
    rutile_switch asked = s->desc->caustics;
    bool is_wanted = asked == RUTILE_AUTO ? s->desc->quality != RUTILE_QUALITY_REFERENCE : asked == RUTILE_ON;
    return is_wanted && !s->gauge && !any_part(s, is_fog);
}

static bool may_cast(const staging *s, const part_data *part) {
    const rutile_material_desc *m = authored_material(s, part->material);
    if (part->optic != NONE) return true;
    if (part->structure != NONE || m->catcher || m->unlit || m->subsurface > 0 || m->shadow != RUTILE_SHADOW_CAST ||
        m->roughness > MOST_CASTER_ROUGHNESS)
        return false;
    if (m->transmission < LEAST_CASTER_TRANSMISSION)
        return m->metallic >= LEAST_CASTER_METALLIC && m->transmission == 0;
    /* A thin wall bends no light, so a straight shadow ray is exact for it. */
    return !(part->filters & FILTER_TRANSPARENT) || (is_solid(m) && s->desc->transmissive_shadows != RUTILE_ON);
}

static bool encloses_light(const staging *s, const dbox *bounds) {
    for (size_t i = 0; i < MIN(s->local_lights.count, MAX_ENCLOSED_LIGHTS); i++) {
        const light_extent *light = &s->local_lights.items[i];
        if (light->intensity > 0 && dbox_contains(bounds, &(dbox){to_dvec3(light->low), to_dvec3(light->high)}))
            return true;
    }
    return false;
}

static caster_extent placed_extent(const instance_data *instance, const caster_extent *own) {
    affine to_world = {to_dvec3(instance->x.xyz), to_dvec3(instance->y.xyz), to_dvec3(instance->z.xyz),
                       to_dvec3(instance->origin.xyz)};
    caster_extent placed = {own->part, DBOX_EMPTY, own->area * square(staged_scale_of(instance))};
    dbox_join_transformed(&placed.bounds, &own->bounds, &to_world);
    return placed;
}

/* `own` has each part's extent in its own space, with no area if it cannot cast. */
static bool place_casters(staging *s, const caster_extent *own) {
    for (size_t placed = 0; placed < s->staged->instances.count; placed++) {
        const instance_data *instance = &s->staged->instances.items[placed];
        part_range parts = staged_parts_of(s->staged, instance);
        for (uint i = parts.first; i < parts.end; i++)
            if (own[i].area > 0 && !ARRAY_PUSH(s->casters, placed_extent(instance, &own[i]))) return false;
    }
    return true;
}

/* Glass around a light, such as a bulb, lights the whole scene, for which photons are too few. Shadow rays pass it. */
static void drop_bulbs(staging *s, caster_extent *own) {
    size_t kept = 0;
    for (const caster_extent *c = s->casters.items; c != s->casters.items + s->casters.count; c++)
        if (s->staged->parts.items[c->part].filters & FILTER_TRANSPARENT && encloses_light(s, &c->bounds))
            own[c->part].area = 0;
    for (size_t i = 0; i < s->casters.count; i++)
        if (own[s->casters.items[i].part].area > 0) s->casters.items[kept++] = s->casters.items[i];
    s->casters.count = kept;
}

rutile_status stage_casters(staging *s) {
    staged_scene *staged = s->staged;
    if (!has_caustics(s)) return RUTILE_OK;
    caster_extent *own = array_zeroed(staged->parts.count, sizeof *own);
    for (uint i = 0; own && i < staged->parts.count; i++) {
        triangle_range triangles = staged_triangles_of(staged, i);
        if (triangles.count > 0 && may_cast(s, &staged->parts.items[i]))
            own[i] = (caster_extent){i, part_bounds(s, i), part_area(s, i)};
    }
    bool has_memory = own && place_casters(s, own);
    if (has_memory && s->casters.count > 0) drop_bulbs(s, own);
    free(own);
    if (s->casters.count > 0) staged->job.features |= FEATURE_CAUSTICS;
    return has_memory ? RUTILE_OK : FAIL_MEMORY(s->error);
}

/* ---- What depends on the view ---- */

/* The width of a pixel at a box: at its middle, or at twice the distance of its nearest point if that is less. */
static double footprint_at(const camera_data *camera, const dbox *box) {
    if (camera->projection == ORTHOGRAPHIC) return length3(camera->right.xyz);
    vec3 eye = camera->origin.xyz, low = to_vec4(box->low).xyz, high = to_vec4(box->high).xyz;
    float to_middle = length3(0.5f * (low + high) - eye), to_nearest = length3(min3(max3(eye, low), high) - eye);
    float distance = k_max(k_min(to_middle, 2 * to_nearest), 0.125f * length3(high - low));
    return distance * (camera->projection == EQUIRECT ? 2 * PI * camera->pixel_size.x : length3(camera->right.xyz));
}

/* The width of a pixel for which the photons just suffice for this area. */
static double least_footprint(const staged_scene *staged, double area) {
    double side = MAX(staged->job.frame_width, staged->frame_height);
    return sqrt(area / MOST_CASTER_FRAMES) / side;
}

/* A part that is far larger than the view, such as a window or a table, would spread the photons too thinly. */
static void mark_casters(staging *s) {
    part_data *parts = s->staged->parts.items;
    for (size_t i = 0; i < s->casters.count; i++) parts[s->casters.items[i].part].caustics = PART_IS_CASTER;
    for (size_t i = 0; i < s->casters.count; i++) {
        const caster_extent *caster = &s->casters.items[i];
        if (least_footprint(s->staged, caster->area) > footprint_at(&s->staged->job.camera, &caster->bounds))
            parts[caster->part].caustics = PART_IS_TOO_LARGE;
    }
}

static bool has_delta_light(const staged_scene *staged) {
    const sun_data *suns = staged->suns.items;
    const lamp_data *lamps = staged->lamps.items;
    for (size_t i = 0; i < staged->suns.count; i++)
        if (suns[i].cone_one_minus_cos == 0 && !(suns[i].flags & LIGHT_SHADOWLESS)) return true;
    for (size_t i = 0; i < staged->lamps.count; i++)
        if (lamps[i].kind == LAMP_POINT && !(lamps[i].flags & LIGHT_SHADOWLESS)) return true;
    return false;
}

static bool has_small_light(const staging *s) {
    double typical = s->staged->typical_radiance;
    return has_delta_light(s->staged) || s->brightest_light > SMALL_LAMP * typical ||
           s->brightest_sky > SMALL_SKY_PEAK * typical;
}

void choose_casters(staging *s) {
    staged_scene *staged = s->staged;
    job_data *job = &staged->job;
    if (!(job->features & FEATURE_CAUSTICS)) return;
    mark_casters(s);
    caster_extent all = {.bounds = DBOX_EMPTY};
    for (size_t i = 0; i < s->casters.count; i++) {
        const caster_extent *caster = &s->casters.items[i];
        if (staged->parts.items[caster->part].caustics != PART_IS_CASTER) continue;
        dbox_join(&all.bounds, &caster->bounds);
        all.area += caster->area;
    }
    if (all.area == 0) all.bounds = (dbox){0};
    dvec3 margin = 1e-3 * dbox_longest_side(&all.bounds);
    job->casters_low = to_vec4(all.bounds.low - margin);
    job->casters_high = to_vec4(all.bounds.high + margin);
    job->photon_threshold =
        all.area > 0 && has_small_light(s) ? (float)MIN(PHOTON_THRESHOLD * staged->typical_radiance, 0.5 * FAR) : FAR;
    double footprint = MAX(footprint_at(&job->camera, &all.bounds), least_footprint(staged, all.area));
    job->caustic_footprint = k_clamp((float)footprint, 1e-12f, 1e12f);
}
