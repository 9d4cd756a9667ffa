/* Runs the steps of staging, for a picture or a gauge. */
#include "stage/stage.h"

#include "base/parallel.h"
#include "kernel/channels.h"
#include "stage/fluorescence.h"
#include "stage/framing.h"
#include "stage/generated.h"
#include "stage/optics.h"
#include "stage/structures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The film's fixed-point scale: a power of two at which one sample can hold the brightest light, and 2^19 times the
 * typical radiance. The typical radiance is then 2^24 units; if a light is brighter still it is less, but never under
 * 2^8. */
static float film_scale(double typical, double brightest) {
    int exponent;
    if (typical > 0) brightest = MIN(brightest, 0x1p33 * typical);
    frexp(MAX(MAX(4 * brightest, 0x1p19 * typical), 1e-20), &exponent);
    return ldexpf(FILM_SAMPLE_LIMIT, -MIN(exponent, 120));
}

static rutile_status update_view_dependent(staging *s, bool *parts_have_changed) {
    rotate_sky(s);
    weigh_infinite_lights(s);
    find_media_of_camera(s);
    const camera_data *camera = &s->staged->job.camera;
    dvec3 eye = to_dvec3(camera->origin.xyz) + s->centre;
    s->staged->camera_is_inside =
        camera->projection != ORTHOGRAPHIC && dbox_contains(&s->layout.bounds, &(dbox){eye, eye});
    s->staged->typical_radiance = typical_radiance(s);
    s->staged->job.film_scale = film_scale(s->staged->typical_radiance, MAX(s->brightest_light, s->brightest_sky));
    choose_casters(s);
    calibrate_for_view(s);
    return stage_cutaways(s, parts_have_changed);
}

static rutile_status stage_shot(staging *s, const affine *view) {
    layout_free(&s->layout);
    TRY(layout_create_facing(s->scene, view, &s->layout, s->error));
    s->own_lights = s->layout.lights.count;
    TRY(stage_subject(s));
    TRY(stage_origin(s));
    s->staged->centre = s->centre;
    return stage_camera(s);
}

static void rotate_suns(staging *s) {
    for (size_t i = s->layout.lights.count - s->scene->sky.suns.count; i < s->layout.lights.count; i++) {
        affine *pose = &s->layout.lights.items[i].to_world;
        *pose = rotated_about_y(pose, 0, environment_rotation(s));
    }
}

static rutile_status stage_objects(staging *s) {
    TRY(stage_repairs(s));
    TRY(stage_bands(s));
    TRY(stage_letterings(s));
    TRY(stage_materials(s));
    TRY(stage_geometry(s));
    arena_free(&s->repairs);
    TRY(stage_shapes(s));
    s->staged->placed_triangles = s->layout.triangles;
    TRY(start_part_measures(s));
    return stage_media(s);
}

static rutile_status run_gauge_steps(staging *s) {
    TRY(layout_create(s->scene, &s->layout, s->error));
    size_t kept = 0;
    for (size_t i = 0; i < s->layout.meshes.count; i++)
        if (!is_catcher_mesh(s, s->layout.meshes.items[i].mesh))
            s->layout.meshes.items[kept++] = s->layout.meshes.items[i];
    s->layout.meshes.count = kept;
    TRY(stage_subject(s));
    TRY(stage_origin(s));
    TRY(stage_gauge_camera(s));
    TRY(stage_objects(s));
    find_media_of_camera(s);
    for (size_t i = 0; i < s->staged->media.count; i++)
        if (s->staged->media.items[i].optic != NONE) return RUTILE_OK;
    for (size_t i = 0; i < s->staged->parts.count; i++) {
        const rutile_gem_desc *gem = structured_gem(s, s->staged->parts.items[i].material);
        if (gem)
            return FAIL(s->error, RUTILE_BAD_ARGUMENT, "%s: %s is not a clear stone, so its light cannot be measured",
                        scene_title(s->scene), gem->name && *gem->name ? gem->name : "the gem");
    }
    return FAIL(s->error, RUTILE_BAD_ARGUMENT, "%s: there is no gem to measure", scene_title(s->scene));
}

static rutile_status run_steps(staging *s) {
    TRY(stage_shot(s, NULL));
    const camera_data *camera = &s->staged->job.camera;
    affine view = {
        to_dvec3(camera->right_axis.xyz), to_dvec3(camera->up_axis.xyz), -to_dvec3(camera->forward.xyz), {0, 0, 0}};
    if (scene_faces_camera(s->scene)) TRY(stage_shot(s, &view));
    rotate_suns(s);
    TRY(stage_auto_studio(s));
    calibrate_for_subject(s);
    TRY(stage_light_rig(s));
    TRY(stage_objects(s));
    TRY(stage_steam(s));
    TRY(stage_sky(s));
    TRY(stage_lights(s));
    stage_fluorescence(s);
    TRY(stage_casters(s));
    remember_part_measures(s);
    stage_film_passes(s);
    warn_of_unlit_gems(s);
    TRY(update_view_dependent(s, &(bool){0}));
    s->staged->has_light = s->staged->typical_radiance + s->brightest_light > 0;
    if (!s->staged->has_light && !s->has_ultraviolet)
        warnings_add(&s->staged->warnings, "the scene has no light and no sky");
    return RUTILE_OK;
}

static job_data job_from(const rutile_render_desc *desc) {
    rutile_bounces limits = desc->bounces;
    return (job_data){
        .bounce_limits = {limits.total, limits.diffuse, limits.glossy, limits.transmission},
        .inner_limit = desc->inner_bounces,
        .reflections_in_solids_are_inner = desc->quality != RUTILE_QUALITY_REFERENCE,
        .indirect_limit = MAX(desc->clamp_indirect, 0),
        .light_level = 1,
        .unlit_radiance = 1,
        .least_roughness = MAX(desc->filter_glossy, 0),
        .seed = desc->seed,
        .features = desc->sampler == RUTILE_SAMPLER_PCG ? FEATURE_PCG : 0,
    };
}

/* Moves a geometry array from one struct to another, without its items. */
#define MOVE_EMPTIED(to, from, name) \
    ((to)->name = (from)->name, (to)->name.count = 0, (from)->name = (__typeof__((from)->name)){0})
#define MOVE_GEOMETRY(to, from) \
    (MOVE_EMPTIED(to, from, vertices), MOVE_EMPTIED(to, from, attributes), MOVE_EMPTIED(to, from, triangles))

static rutile_status stage_all(staging *s) {
    staged_scene *staged = s->staged;
    *staged = (staged_scene){.job = job_from(s->desc), .is_edited = s->earlier};
    if (s->earlier) MOVE_GEOMETRY(staged, s->earlier);
    BORROW(staged->tables, generated_tables, COUNT_OF(generated_tables));
    BORROW(staged->sobol, generated_sobol, COUNT_OF(generated_sobol));
    s->threads = thread_count(s->desc->threads);
    TRY(make_stand_in_materials(s));
    return s->gauge ? run_gauge_steps(s) : run_steps(s);
}

static void staging_free(staging *s) {
    layout_free(&s->layout);
    arena_free(&s->repairs);
    free(s->walls.items);
    free(s->stand_ins);
    mesh_free(&s->floor);
    free(s->letterings);
    free(s->spectra.items);
    free(s->solids.items);
    free(s->local_lights.items);
    free(s->casters.items);
    free(s->measures);
}

rutile_status stage_create_gauge(const rutile_scene *scene, const rutile_render_desc *desc, const gauge_setup *gauge,
                                 staged_scene *staged, rutile_error *error) {
    staging s = {.scene = scene, .desc = desc, .gauge = gauge, .staged = staged, .error = error};
    rutile_status status = stage_all(&s);
    staging_free(&s);
    if (status != RUTILE_OK) stage_free(staged);
    return status;
}

rutile_status stage_create(const rutile_scene *scene, const rutile_render_desc *desc, staged_scene *staged,
                           rutile_error *error) {
    return stage_create_gauge(scene, desc, NULL, staged, error);
}

rutile_status stage_measure_span(const rutile_scene *scene, const rutile_render_desc *desc, double *span,
                                 rutile_error *error) {
    staged_scene staged = {0};
    staging s = {.scene = scene, .desc = desc, .staged = &staged, .error = error};
    rutile_status status = stage_shot(&s, NULL);
    *span = status == RUTILE_OK && s.layout.meshes.count > 0
                ? span_of_subject(&s, (double)staged.job.frame_width / staged.frame_height)
                : 0;
    staging_free(&s);
    stage_free(&staged);
    return status;
}

/* True if two renders agree in every field that the view-independent steps read. */
static bool are_alike(const rutile_render_desc *a, const rutile_render_desc *b) {
    return a->quality == b->quality && a->seed == b->seed && a->sampler == b->sampler &&
           memcmp(&a->bounces, &b->bounces, sizeof a->bounces) == 0 && a->inner_bounces == b->inner_bounces &&
           a->clamp_indirect == b->clamp_indirect && a->filter_glossy == b->filter_glossy &&
           a->transmissive_shadows == b->transmissive_shadows && a->caustics == b->caustics &&
           a->glass_alpha == b->glass_alpha && a->transparent == b->transparent && a->catcher == b->catcher &&
           a->reflection == b->reflection && a->aovs == b->aovs && a->spectral == b->spectral &&
           a->wavelength == b->wavelength && a->reading.glow_lights_scene == b->reading.glow_lights_scene &&
           !a->turntable && !b->turntable;
}

static bool has_polariser(const staged_scene *staged) { return staged->job.camera.polariser.w > 0; }

static void stage_cache_clear(stage_cache *held) {
    if (held->work) {
        if (held->work->earlier) MOVE_GEOMETRY(&held->earlier, &held->staged);
        held->earlier.parts.count = held->work->written_parts;
        staging_free(held->work);
    }
    free(held->work);
    held->work = NULL;
    stage_free(&held->staged);
}

void stage_cache_hold(stage_cache *held, const rutile_scene *scene) {
    stage_cache_clear(held);
    held->scene = scene;
    if (scene && scene->cache) return;
    free(held->earlier.vertices.items);
    free(held->earlier.attributes.items);
    free(held->earlier.triangles.items);
    free(held->earlier.parts.items);
    held->earlier = (geometry_arrays){0};
}

rutile_status stage_update(stage_cache *held, const rutile_render_desc *desc, rutile_error *error) {
    if (held->work && are_alike(desc, &held->desc) && !scene_faces_camera(held->scene)) {
        bool had_polariser = has_polariser(&held->staged), parts_have_changed;
        camera_level level = camera_level_of(held->work);
        held->work->desc = desc;
        held->work->error = error;
        TRY(stage_camera(held->work));
        TRY(update_view_dependent(held->work, &parts_have_changed));
        held->staged.digests.parts = parts_have_changed ? 0 : DIGEST_ARRAY(held->staged.parts);
        if (parts_have_changed) stage_complete_digests(&held->staged);
        if (has_polariser(&held->staged) == had_polariser && camera_level_of(held->work) == level) return RUTILE_OK;
    }
    stage_cache_clear(held);
    if (!(held->work = malloc(sizeof *held->work))) return FAIL_MEMORY(error);
    *held->work = (staging){.scene = held->scene, .desc = desc, .staged = &held->staged, .error = error};
    if (held->scene->cache) held->work->earlier = &held->earlier;
    held->desc = *desc;
    rutile_status status = stage_all(held->work);
    if (status == RUTILE_OK)
        stage_complete_digests(&held->staged);
    else
        stage_cache_clear(held);
    return status;
}

void stage_free(staged_scene *staged) {
#define FREE_ARRAY(type, name) \
    if (staged->name.capacity > 0) free(staged->name.items);
    SCENE_ARRAYS(FREE_ARRAY)
    free(staged->meshes.items);
    free(staged->instance_nodes.items);
    free(staged->world_part_nodes.items);
    warnings_free(&staged->warnings);
    *staged = (staged_scene){0};
}

rutile_status stage_copy_borrowed(staged_scene *staged, rutile_error *error) {
#define COPY_ARRAY(type, name)                                                                 \
    if (staged->name.capacity == 0 && staged->name.count > 0) {                                \
        staged->name.items = array_copy(staged->name.items, staged->name.count, sizeof(type)); \
        if (!staged->name.items) return FAIL_MEMORY(error);                                    \
        staged->name.capacity = staged->name.count;                                            \
    }
    SCENE_ARRAYS(COPY_ARRAY)
    return RUTILE_OK;
}

scene_view stage_view(const staged_scene *staged) {
#define POINT_AT_ARRAY(type, name) .name = staged->name.items,
    return (scene_view){.job = staged->job, SCENE_ARRAYS(POINT_AT_ARRAY)};
}
