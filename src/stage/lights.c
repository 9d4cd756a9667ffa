/* Packs lamps (local lights), suns (directional lights) and emissive surfaces for the kernel, and estimates their power
 * for light sampling. */
#include "kernel/light/lights.h"
#include "base/parallel.h"
#include "scene/light_sources.h"
#include "stage/light_tree.h"
#include "stage/spectra.h"

#include <math.h>
#include <stdlib.h>

/* The number of samples that estimate a textured emitter's power: per triangle, and for all together. */
enum { MIN_POWER_SAMPLES = 4, MAX_POWER_SAMPLES = 256, POWER_SAMPLE_BUDGET = 1000000 };

/* A sun whose 1 - cos(angular radius) is below this is too small for float directions, and becomes a delta light. */
#define MIN_ONE_MINUS_COS 5e-9f

static uint flags_of(const rutile_light_desc *light) {
    bool is_round = light->kind == RUTILE_LIGHT_POINT || light->kind == RUTILE_LIGHT_SPOT;
    return (light->two_sided ? LIGHT_TWO_SIDED : 0) | (light->visible && !is_round ? LIGHT_VISIBLE : 0) |
           (light->shadow ? 0 : LIGHT_SHADOWLESS) | (light->soft_range ? LIGHT_SOFT_RANGE : 0);
}

static void set_lamp_shape(const placed_light *placed, lamp_data *lamp) {
    const rutile_light_desc *light = placed->light;
    bool is_rect = light->kind == RUTILE_LIGHT_RECT;
    lamp->kind = is_rect ? LAMP_RECT : (light->kind == RUTILE_LIGHT_DISC ? LAMP_DISC : LAMP_SPHERE);
    lamp->radius = is_rect ? 0 : light->radius;
    lamp->area = is_rect ? light->size[0] * light->size[1] : PI * square(light->radius);
    if (!(lamp->area > 1e-30f)) lamp->kind = LAMP_POINT;
    frame axes = frame_along(unit_or(-lamp->direction.xyz, v3(0, 0, 1)), to_vec4(dvec3_unit(placed->to_world.x)).xyz);
    lamp->across.xyz = axes.x * (is_rect ? 0.5f * light->size[0] : light->radius);
    lamp->up.xyz = axes.y * (is_rect ? 0.5f * light->size[1] : light->radius);
}

static lamp_data lamp_from(const staging *s, const placed_light *placed, vec4 strength) {
    const rutile_light_desc *light = placed->light;
    lamp_data lamp = {
        .position = to_vec4(placed->to_world.origin - s->centre),
        .direction = to_vec4(-dvec3_unit(placed->to_world.z)),
        .intensity = strength,
        .cone_offset = 1,
        .inverse_range = light->range > 0 ? k_min(1 / light->range, 1e15f) : 0,
        .flags = flags_of(light),
    };
    if (light->kind == RUTILE_LIGHT_SPOT) {
        float inner = circle_point(light->inner_cone / 360).x, outer = circle_point(light->outer_cone / 360).x;
        lamp.cone_scale = 1 / k_max(inner - outer, 1e-6f);
        lamp.cone_offset = -outer * lamp.cone_scale;
    }
    set_lamp_shape(placed, &lamp);
    return lamp;
}

static sun_data sun_from(const placed_light *placed, vec4 strength) {
    float one_minus_cos = 2 * square(circle_point(placed->light->radius / 720).y);
    return (sun_data){.toward = to_vec4(dvec3_unit(placed->to_world.z)),
                      .irradiance = strength,
                      .cone_one_minus_cos = one_minus_cos < MIN_ONE_MINUS_COS ? 0 : one_minus_cos,
                      .limb_darkening = placed->light->limb_darkening,
                      .flags = flags_of(placed->light)};
}

/* `area` is the light's own, or a sun's solid angle; 0 without a size. */
static void record_area_light(staging *s, const rutile_light_desc *light, vec4 strength, double area) {
    if (area > 0) s->brightest_light = MAX(s->brightest_light, largest(strength.xyz) / area);
    if (area > 0 || !light->shadow) s->staged->job.features |= FEATURE_AREA_LIGHTS;
}

static rutile_status add_placed_light(staging *s, const placed_light *placed) {
    staged_scene *staged = s->staged;
    const rutile_light_desc *light = placed->light;
    vec3 tint;
    uint illuminant;
    TRY(stage_illuminant(s, light->temperature, &tint, &illuminant));
    vec4 strength = min4(with_w(vec3_from(light->color) * tint, 0) * light->intensity, splat4(FAR));
    if (average(strength.xyz) == 0) return RUTILE_OK;
    if (light->kind == RUTILE_LIGHT_DIRECTIONAL) {
        sun_data sun = sun_from(placed, strength);
        sun.illuminant = illuminant;
        record_area_light(s, light, strength, M_PI * sun.cone_one_minus_cos);
        return ARRAY_PUSH(staged->suns, sun) ? RUTILE_OK : FAIL_MEMORY(s->error);
    }
    lamp_data lamp = lamp_from(s, placed, strength);
    lamp.illuminant = illuminant;
    record_area_light(s, light, strength, lamp.kind == LAMP_POINT ? 0 : lamp.area);
    emitter_data emitter = {EMITTER_IS_LAMP | (uint)staged->lamps.count, NONE};
    return ARRAY_PUSH(staged->emitters, emitter) && ARRAY_PUSH(staged->lamps, lamp) ? RUTILE_OK : FAIL_MEMORY(s->error);
}

static infinite_light all_suns(const staged_scene *staged) {
    infinite_light total = {0};
    for (size_t i = 0; i < staged->suns.count; i++) {
        const sun_data *sun = &staged->suns.items[i];
        total.power += average(sun->irradiance.xyz);
        total.vector_irradiance += to_dvec3(sun->toward.xyz) * average(sun->irradiance.xyz);
    }
    return total;
}

static void compute_sun_pmf(staging *s) {
    sun_data *suns = s->staged->suns.items;
    double total = all_suns(s->staged).power;
    s->staged->job.sun_count = (uint)s->staged->suns.count;
    for (uint i = 0; i < s->staged->suns.count; i++) suns[i].pmf = (float)(average(suns[i].irradiance.xyz) / total);
    s->typical_light += total / M_PI;
}

/* Sets the sampling weight of one kind of infinite light. Light that is not in its vector irradiance counts as uniform,
 * with a mean cosine of 1/4. */
static void weigh_infinite_light(light_kinds *kinds, uint kind, infinite_light light) {
    if (!(light.power > 0)) return;
    vec3 vector_irradiance = to_vec4(light.vector_irradiance / light.power).xyz;
    kinds->x[kind] = vector_irradiance.x, kinds->y[kind] = vector_irradiance.y, kinds->z[kind] = vector_irradiance.z;
    kinds->spread[kind] = k_max(0.25f * (1 - length3(vector_irradiance)), 0) + MIN_COSINE;
    kinds->strength[kind] = (float)MIN(light.power, FAR);
    kinds->present[kind] = 1;
}

static void weigh_sky_sectors(const staging *s, const affine *turn, sky_data *sky) {
    double total = 0;
    for (uint i = 0; i < SKY_SECTORS; i++) total += s->sky_sectors[i].power;
    for (uint i = 0; i < SKY_SECTORS; i++) {
        infinite_light light = s->sky_sectors[i];
        if (!(light.power > 0)) continue;
        sky_sectors *side = i < 4 ? &sky->left : &sky->right;
        vec3 mean = to_vec4(affine_vector(turn, light.vector_irradiance / light.power)).xyz;
        side->x[i % 4] = mean.x, side->y[i % 4] = mean.y, side->z[i % 4] = mean.z;
        side->spread[i % 4] = 0.32f * k_max(1 - dot3(mean, mean), 0) + 0.03f;
        side->share[i % 4] = (float)(light.power / total);
    }
}

void weigh_infinite_lights(staging *s) {
    job_data *job = &s->staged->job;
    affine turn = affine_from_degrees((dvec3){0, 360 * job->sky.turn, 0});
    weigh_infinite_light(&job->lights, LIGHTS_SUNS, all_suns(s->staged));
    weigh_infinite_light(&job->lights, LIGHTS_SKY_PEAKS,
                         (infinite_light){s->sky_peaks.power, affine_vector(&turn, s->sky_peaks.vector_irradiance)});
    weigh_infinite_light(&job->lights, LIGHTS_SKY_BASE, s->sky_base);
    weigh_sky_sectors(s, &turn, &job->sky);
}

/* Point `i` of a golden-ratio lattice in the unit square. */
static vec2 lattice_point(uint i, uint sample_count) {
    return v2(((float)i + 0.5f) / (float)sample_count, unit_float(0x80000000u + i * GOLDEN_STEP));
}

/* The mean emitted radiance of a triangle, over both of its sides. */
static double mean_radiance(const scene_view *scene, uint triangle, vec3 centre, vec3 normal, uint sample_count) {
    const material_data *material = &MATERIAL(material_of(scene, mesh_point_at(scene, triangle, 0, 0)));
    if (material->emission_texture == NONE && material->alpha_mode == ALPHA_OPAQUE &&
        !(material->features & (FEATURE_DECOR | FEATURE_NULL_SURFACES)))
        sample_count = 1;
    double sum = 0;
    for (uint i = 0; i < sample_count; i++)
        sum += average(triangle_light_sample(scene, triangle, i % 2 ? centre - normal : centre + normal,
                                             lattice_point(i, sample_count))
                           .radiance);
    return sum / sample_count;
}

static light_bounds triangle_bounds(const scene_view *scene, uint source, uint sample_count) {
    uvec4 triangle = scene->triangles[source];
    vec3 a = scene->vertices[triangle.x].position_u.xyz, b = scene->vertices[triangle.y].position_u.xyz,
         c = scene->vertices[triangle.z].position_u.xyz, span = triangle_area_normal(scene, triangle);
    light_bounds bounds = {min3(min3(a, b), c), max3(max3(a, b), c), .normal = unit_or(span, splat3(0))};
    vec3 off_plane = bounds.normal * largest(max3(bounds.high, -bounds.low));
    bounds.intensity = 0.5 * dvec3_length(to_dvec3(span)) * mean_radiance(scene, source, a, off_plane, sample_count);
    return bounds;
}

static light_bounds lamp_bounds(const lamp_data *lamp) {
    bool is_flat = lamp->kind == LAMP_RECT || lamp->kind == LAMP_DISC;
    vec3 half_extent = is_flat ? abs3(lamp->across.xyz) + abs3(lamp->up.xyz) : splat3(lamp->radius);
    if (lamp->kind != LAMP_POINT)
        half_extent += (largest(half_extent) + largest(abs3(lamp->position.xyz))) * BOX_MARGIN;
    light_bounds bounds = {lamp->position.xyz - half_extent, lamp->position.xyz + half_extent,
                           is_flat ? lamp->direction.xyz : 0, .intensity = average(lamp->intensity.xyz),
                           .is_area_light = lamp->kind != LAMP_POINT};
    bounds.is_aimed = is_flat ? !(lamp->flags & LIGHT_TWO_SIDED) : lamp->cone_scale > 0;
    bounds.aim = is_flat ? -lamp->direction
                         : with_w(-lamp->direction.xyz * lamp->cone_scale,
                                  lamp->cone_offset + lamp->cone_scale * TREE_COSINE_ERROR);
    return bounds;
}

/* The bounds of an emissive shape. Its mean intensity is estimated from the irradiance at points on a surrounding
 * sphere. */
static light_bounds shape_light_bounds(const scene_view *scene, uint instance, uint sample_count) {
    vec4 bounding_sphere = scene->instances[instance].origin;
    float distance = 8 * bounding_sphere.w;
    light_bounds bounds = {.low = bounding_sphere.xyz - bounding_sphere.w,
                           .high = bounding_sphere.xyz + bounding_sphere.w};
    for (uint i = 0; i < sample_count; i++) {
        vec3 from = sample_cap(lattice_point(i, sample_count), -1) * distance + bounding_sphere.xyz;
        light_sample light =
            shape_light_sample(scene, instance, from, v2(unit_float(hash(2 * i)), unit_float(hash(2 * i + 1))));
        bounds.intensity += (double)average(light.radiance) / light.pdf * distance * distance / sample_count;
    }
    return bounds;
}

static light_bounds bounds_of(const scene_view *scene, uint emitter, uint sample_count) {
    uint source = scene->emitters[emitter].source, index = source & EMITTER_INDEX_BITS;
    light_bounds bounds = source & EMITTER_IS_LAMP    ? lamp_bounds(&scene->lamps[index])
                          : source & EMITTER_IS_SHAPE ? shape_light_bounds(scene, index, sample_count)
                                                      : triangle_bounds(scene, index, sample_count);
    bounds.emitter = emitter;
    return bounds;
}

/* Estimates the radiance of a white diffuse surface under all lights, without shadows. Each local light is evaluated at
 * the camera or at the origin, whichever is further from it. */
double typical_radiance(const staging *s) {
    double sum = s->typical_light;
    dvec3 camera = to_dvec3(s->staged->job.camera.origin.xyz);
    for (size_t i = 0; i < s->local_lights.count; i++) {
        const light_extent *light = &s->local_lights.items[i];
        dvec3 centre = to_dvec3(0.5f * (light->low + light->high)), size = to_dvec3(light->high - light->low);
        double distance = MAX(MAX(dvec3_length(centre), dvec3_length(centre - camera)), dvec3_length(size));
        sum += light->intensity / (M_PI * (distance > 0 ? distance * distance : 1));
    }
    return sum;
}

typedef struct power_estimate {
    scene_view scene;
    uint sample_count;
    light_bounds *lights; /* for each emitter */
} power_estimate;

static void estimate_emitters(void *context, size_t first, size_t count) {
    const power_estimate *e = context;
    for (size_t i = first; i < first + count; i++) e->lights[i] = bounds_of(&e->scene, (uint)i, e->sample_count);
}

/* Builds the light tree. An emitter whose estimated power is 0 is left out, and is found only by paths that hit it. */
static bool add_tree(staging *s) {
    enum { SAMPLES_PER_TASK = 1 << 14 };
    size_t emitters = s->staged->emitters.count, count = 0;
    light_bounds *lights = ARRAY_RESERVE(s->local_lights, emitters) ? array_zeroed(emitters, sizeof *lights) : NULL;
    if (!lights) return false;
    uint sample_count = (uint)MIN(MAX(POWER_SAMPLE_BUDGET / (emitters + 1), MIN_POWER_SAMPLES), MAX_POWER_SAMPLES);
    parallel_ranges(s->threads, emitters, SAMPLES_PER_TASK / sample_count, estimate_emitters,
                    &(power_estimate){stage_view(s->staged), sample_count, lights});
    for (uint emitter = 0; emitter < emitters; emitter++) {
        lights[count] = lights[emitter];
        s->local_lights.items[s->local_lights.count++] =
            (light_extent){lights[count].low, lights[count].high, lights[count].intensity};
        count += lights[count].intensity > 0;
    }
    bool built = light_tree_build(lights, count, s->staged);
    free(lights);
    return built;
}

rutile_status stage_lights(staging *s) {
    for (size_t i = 0; i < s->layout.lights.count; i++) {
        if (!light_joins_studio(s->layout.lights.items[i].light)) TRY(add_placed_light(s, &s->layout.lights.items[i]));
        if (i + s->scene->sky.suns.count < s->own_lights) s->staged->own_suns = (uint32_t)s->staged->suns.count;
    }
    size_t other_lamps = s->staged->lamps.count;
    for (size_t i = 0; i < s->layout.lights.count; i++)
        if (light_joins_studio(s->layout.lights.items[i].light)) TRY(add_placed_light(s, &s->layout.lights.items[i]));
    s->staged->studio_lamps = (uint32_t)(s->staged->lamps.count - other_lamps);
    compute_sun_pmf(s);
    return add_tree(s) ? RUTILE_OK : FAIL_MEMORY(s->error);
}
