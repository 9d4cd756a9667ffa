/* Traces the light meter's passes on the CPU. */
#include "render/meter.h"

#include "base/error.h"
#include "kernel/channels.h"
#include "kernel/math/vector.h"
#include "render/film.h"
#include "settings/defaults.h"

#include <stdlib.h>

enum { METER_SAMPLES = 16 };

/* Roughness is clamped to this, so that caustic fireflies cannot sway the reading. */
#define METER_MIN_ROUGHNESS 0.5f

void meter_open(light_meter *meter, const device_group *devices) {
    meter->threads = devices->threads;
    meter->shared_cpu = device_group_cpu(devices);
}

void meter_open_private(light_meter *meter, uint32_t threads) {
    meter->threads = threads;
    meter->shared_cpu = NULL;
}

void meter_close(light_meter *meter) {
    if (meter->private_cpu) meter->private_cpu->kind->close(meter->private_cpu);
    meter->private_cpu = NULL;
}

/* Resizes the job to the meter's grid, and resets its sampling options to fixed values. */
static void make_meter_job(staged_scene *staged) {
    job_data *job = &staged->job;
    rutile_bounces limits = default_render.bounces;
    job->camera.right *= (float)job->frame_width / METER_SIDE;
    job->camera.down *= (float)staged->frame_height / METER_SIDE;
    job->camera.pixel_size = 1.0f / METER_SIDE;
    job->camera.filter_radius = 0;
    job->frame_width = staged->frame_height = METER_SIDE;
    job->bounce_limits = u4(limits.total, limits.diffuse, limits.glossy, limits.transmission);
    job->inner_limit = default_render.inner_bounces;
    job->indirect_limit = 0;
    job->least_roughness = METER_MIN_ROUGHNESS;
    job->seed = 0;
    job->film_channels = CHANNEL_PROBE;
    job->is_transparent = true;
    job->features = (job->features | FEATURE_MATTE | FEATURE_DENOISING) &
                    ~(FEATURE_PCG | FEATURE_CAUSTICS | FEATURE_TINTED_PAGE | FEATURE_REFLECTION);
}

/* `suns` is a copy of the scene's suns, which this edits. */
static void turn_off_sky(staged_scene *staged, sun_data *suns) {
    staged->job.sky.strength = 0;
    for (size_t i = staged->own_suns; i < staged->suns.count; i++) suns[i].irradiance = 0;
    staged->suns.items = suns;
}

/* Lamps that only add to the studio must not change the exposure. `lamps` is a copy, which this edits. */
static void turn_off_studio_lamps(staged_scene *staged, lamp_data *lamps) {
    for (size_t i = staged->lamps.count - staged->studio_lamps; i < staged->lamps.count; i++) lamps[i].intensity = 0;
    staged->lamps.items = lamps;
    if (staged->emitters.count > staged->studio_lamps) return;
    light_kinds *kinds = &staged->job.lights;
    kinds->strength[LIGHTS_IN_TREE] = kinds->present[LIGHTS_IN_TREE] = kinds->spread[LIGHTS_IN_TREE] = 0;
}

static rutile_status fill_film(device *cpu, const staged_scene *staged, film *f, rutile_error *error) {
    uint32_t pixels[METER_CELLS];
    TRY(film_create(staged, (rutile_window){0, 0, METER_SIDE, METER_SIDE}, 1, f, error));
    for (uint32_t i = 0; i < METER_CELLS; i++) {
        pixels[i] = pixel_pack(i % METER_SIDE, i / METER_SIDE);
        f->counts[i] = METER_SAMPLES;
    }
    TRY(cpu->kind->load(cpu, &(device_job){.staged = staged, .film = f->pixels}, error));
    return cpu->kind->trace(cpu, (pixel_work){pixels, METER_CELLS, 0, METER_SAMPLES}, &(trace_stats){0}, error);
}

rutile_status meter_trace(light_meter *meter, staged_scene *staged, meter_pass pass, meter_cell cells[METER_CELLS],
                          rutile_error *error) {
    if (!meter->shared_cpu && !meter->private_cpu) TRY(device_open("cpu", meter->threads, &meter->private_cpu, error));
    if (staged->digests.geometry == 0) {
        stage_digest(staged);
        staged->digests.rigid = 0; /* no later scene will need the trees that the BVH is made from */
    }
    sun_data *suns = array_copy(staged->suns.items, staged->suns.count, sizeof *suns);
    lamp_data *lamps = array_copy(staged->lamps.items, staged->lamps.count, sizeof *lamps);
    if ((staged->suns.count > 0 && !suns) || (staged->lamps.count > 0 && !lamps)) {
        free(suns);
        free(lamps);
        return FAIL_MEMORY(error);
    }
    staged_scene metered = *staged;
    make_meter_job(&metered);
    if (staged->studio_lamps > 0) turn_off_studio_lamps(&metered, lamps);
    if (pass != METER_SEEN) metered.job.features |= FEATURE_METER;
    if (pass == METER_OWN_INCIDENT) turn_off_sky(&metered, suns);

    film f;
    rutile_status status = fill_film(meter->shared_cpu ? meter->shared_cpu : meter->private_cpu, &metered, &f, error);
    for (size_t i = 0; status == RUTILE_OK && i < METER_CELLS; i++) {
        pixel_parts parts = film_parts(&f, i);
        cells[i] = (meter_cell){parts.coverage > 0 ? k_max(largest(parts.object), 0) / parts.coverage : 0,
                                parts.coverage, film_guides(&f, i).albedo.x};
    }
    film_free(&f);
    free(suns);
    free(lamps);
    return status;
}
