/* The CPU's wavefront path tracer. Each thread keeps a batch of paths, and takes the whole batch through one stage at a
 * time. A finished path is replaced by a new one (path regeneration), so the batch stays full until the unit runs
 * out. */
#include "device/cpu/cpu.h"

#include "base/error.h"
#include "base/parallel.h"
#include "device/cpu/batch.h"
#include "device/cpu/film_cache.h"
#include "device/cpu/photons.h"
#include "kernel/integrator/film.h"
#include "kernel/integrator/shade.h"

#include <stdatomic.h>
#include <stdlib.h>

typedef struct cpu_device {
    device base;
    trace_function *trace;
    uint32_t lanes;
    const path_stages *stages;
    scene_view scene;
    cpu_bvh bvh;
    scene_trees trees;
    uint64_t geometry_digest;
    const staged_scene *staged;
    caster_table casters; /* empty until the job's first photon map */
    photon_map photons;
    film_sums film;
    path_batch **batches; /* one for each thread */
    pixel_work work;
    _Alignas(64) atomic_uint next_path;
} cpu_device;

/* The paths that a thread has taken from the unit, and not yet started. */
typedef struct path_claim {
    const uint32_t *pixel;
    uint32_t sample, count;
} path_claim;

static bool claim_paths(cpu_device *cpu, path_claim *claim) {
    uint32_t total = cpu->work.pixel_count * cpu->work.sample_count;
    if (atomic_load_explicit(&cpu->next_path, memory_order_relaxed) >= total) return false;
    uint32_t first = atomic_fetch_add_explicit(&cpu->next_path, CPU_BATCH, memory_order_relaxed);
    if (first >= total) return false;
    *claim = (path_claim){cpu->work.pixels + first / cpu->work.sample_count, first % cpu->work.sample_count,
                          MIN(total - first, CPU_BATCH)};
    return true;
}

/* Starts a path in each slot, until the unit has none left. Returns how many it started. */
static uint32_t start_paths(cpu_device *cpu, path_batch *batch, path_claim *claim, const uint32_t *slots,
                            uint32_t count) {
    camera_sample samples[CPU_BATCH];
    uint32_t started = 0;
    while (started < count && (claim->count > 0 || claim_paths(cpu, claim))) {
        samples[started++] = (camera_sample){*claim->pixel, cpu->work.first_sample + claim->sample};
        claim->count--;
        if (++claim->sample == cpu->work.sample_count) claim->pixel++, claim->sample = 0;
    }
    for (uint32_t i = 0, lanes = cpu->stages->lanes; i < started; i += lanes)
        cpu->stages->start(&cpu->scene, batch, slots + i, MIN(started - i, lanes), samples + i);
    return started;
}

static void trace_rays(const cpu_device *cpu, path_batch *batch, const ray_query *rays, uint32_t count, bool any_hit) {
    cpu->trace(&(trace_batch){&cpu->scene, &cpu->bvh, rays, batch->hits, batch->optical_depths, count, any_hit,
                              batch->stacks});
    batch->stats.rays += count;
}

/* Shades the paths in the order of what they hit, so that neighbouring lanes take the same branches. */
static void shade_paths(const cpu_device *cpu, path_batch *batch) {
    enum { KEYS = 64 };
    const scene_view *scene = &cpu->scene;
    uint32_t keys[CPU_BATCH], slots[CPU_BATCH], ends[KEYS] = {0};
    for (uint32_t i = 0; i < batch->count; i++) {
        uint32_t triangle = batch->hits[i].triangle;
        keys[i] = triangle == NONE ? 0 : 1 + scene->parts[scene->triangles[triangle].w].material % (KEYS - 1);
        ends[keys[i]]++;
    }
    for (uint32_t key = 1; key < KEYS; key++) ends[key] += ends[key - 1];
    for (uint32_t i = batch->count; i-- > 0;) slots[--ends[keys[i]]] = i;
    for (uint32_t i = 0, lanes = cpu->stages->lanes; i < batch->count; i += lanes)
        cpu->stages->shade(scene, batch, slots + i, MIN(batch->count - i, lanes));
}

static void trace_shadows(const cpu_device *cpu, path_batch *batch) {
    uint32_t owners[CPU_BATCH], unblocked[CPU_BATCH], count = 0, open = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        owners[count] = i;
        count += batch->shadows[i].is_wanted;
    }
    for (uint32_t i = 0; i < count; i++) {
        batch->shadow_rays[i] = batch->shadows[owners[i]].ray;
        batch->optical_depths[i] = batch->shadows[owners[i]].optical_depth;
    }
    trace_rays(cpu, batch, batch->shadow_rays, count, true);
    for (uint32_t i = 0; i < count; i++) {
        unblocked[open] = i;
        open += batch->hits[i].triangle == NONE;
    }
    for (const uint32_t *ray = unblocked; ray < unblocked + open; ray++)
        path_add_shadow_ray(&cpu->scene, &batch->paths[owners[*ray]], batch->shadows[owners[*ray]].contribution,
                            batch->optical_depths[*ray]);
}

static void finish_paths(const cpu_device *cpu, path_batch *batch, const uint32_t *slots, uint32_t count,
                         film_cache *sums) {
    film_sample samples[MAX_LANES];
    for (uint32_t first = 0; first < count; first += cpu->stages->lanes) {
        uint32_t size = MIN(count - first, cpu->stages->lanes);
        cpu->stages->finish(&cpu->scene, batch, slots + first, size, cpu->film.channels, samples);
        for (uint32_t i = 0; i < size; i++) {
            const path_state *path = &batch->paths[slots[first + i]];
            if (path_is_finite(path))
                film_cache_add(sums, path_film_pixel(path, cpu->film.window), samples[i].words);
            else
                batch->stats.nonfinite++;
        }
    }
}

/* Adds finished paths to the film, and starts new ones in their place. */
static void regenerate_paths(cpu_device *cpu, path_batch *batch, path_claim *claim, film_cache *sums) {
    uint32_t ended[CPU_BATCH], count = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        ended[count] = i;
        count += !batch->paths[i].is_alive;
    }
    finish_paths(cpu, batch, ended, count, sums);
    for (uint32_t started = start_paths(cpu, batch, claim, ended, count); count > started;) {
        uint32_t empty = ended[--count], last = --batch->count;
        batch->paths[empty] = batch->paths[last];
        batch->rays[empty] = batch->rays[last];
    }
}

static void run_batch(void *context, size_t thread) {
    cpu_device *cpu = context;
    path_batch *batch = cpu->batches[thread];
    path_claim claim = {0};
    film_cache sums = {.film = cpu->film};
    uint32_t slots[CPU_BATCH];
    for (uint32_t i = 0; i < CPU_BATCH; i++) slots[i] = i;
    batch->count = start_paths(cpu, batch, &claim, slots, CPU_BATCH);
    while (batch->count > 0) {
        trace_rays(cpu, batch, batch->rays, batch->count, false);
        shade_paths(cpu, batch);
        trace_shadows(cpu, batch);
        regenerate_paths(cpu, batch, &claim, &sums);
    }
    film_cache_flush(&sums);
}

/* Fills in `found`. False if the path's hit is a null surface; the path is then set to go on beyond it. */
static bool ends_at_hit(const scene_view *scene, path_state *path, ray_hit hit, bool wants_normal, first_hit *found) {
    *found = (first_hit){
        .instance = hit.triangle == NONE ? NONE : hit.instance, .triangle = hit.triangle, .distance = hit.distance};
    if (hit.triangle == NONE || !(wants_normal || scene->job.features & FEATURE_NULL_SURFACES)) return true;
    path_vertex vertex = path_vertex_at(scene, path, hit);
    if (is_null_surface(scene, vertex.material, vertex.surface)) {
        path->t_min = hit.distance;
        return ++path->rays > MAX_PATH_RAYS;
    }
    found->is_catcher = scene->materials[vertex.material].is_catcher;
    for (int i = 0; i < 3; i++) found->normal[i] = vertex.surface.shading_normal[i];
    return true;
}

static path_state start_sample(const scene_view *scene, camera_sample sample) {
    if (sample.index != PIXEL_CENTRE) return path_start(scene, sample.pixel, sample.index);
    camera_ray ray = camera_ray_at(scene, v2((float)pixel_x(sample.pixel), (float)pixel_y(sample.pixel)) + 0.5f, 0);
    return path_from_ray(scene, sampler_start(scene->job.seed, sample.pixel, 0), ray.origin, ray.direction, 0);
}

void cpu_first_hits(device *self, uint32_t thread, const camera_sample *samples, uint32_t count, bool wants_normals,
                    first_hit *hits) {
    const cpu_device *cpu = (cpu_device *)self;
    path_batch *batch = cpu->batches[thread];
    uint32_t owners[CPU_BATCH];
    for (uint32_t i = 0; i < count; i++) {
        batch->paths[i] = start_sample(&cpu->scene, samples[i]);
        batch->paths[i].media = NONE;
        owners[i] = i;
    }
    while (count > 0) {
        for (uint32_t i = 0; i < count; i++) batch->rays[i] = path_ray(&cpu->scene, &batch->paths[owners[i]]);
        trace_rays(cpu, batch, batch->rays, count, false);
        uint32_t left = 0;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t owner = owners[i];
            if (!ends_at_hit(&cpu->scene, &batch->paths[owner], batch->hits[i], wants_normals, &hits[owner]))
                owners[left++] = owner;
        }
        count = left;
    }
    batch->stats = (trace_stats){0}; /* these rays are not the picture's */
}

static void free_bvh_and_batches(cpu_device *cpu) {
    for (uint32_t thread = 0; cpu->batches && thread < cpu->base.threads; thread++) free(cpu->batches[thread]);
    free(cpu->batches);
    cpu->batches = NULL;
    cpu_bvh_free(&cpu->bvh);
}

static void free_photons(cpu_device *cpu) {
    caster_table_free(&cpu->casters);
    free(cpu->photons.words);
    cpu->photons = (photon_map){0};
}

static rutile_status cpu_load(device *self, const device_job *job, rutile_error *error) {
    cpu_device *cpu = (cpu_device *)self;
    const staged_scene *staged = job->staged;
    cpu->scene = stage_view(staged);
    cpu->staged = staged;
    free_photons(cpu);
    cpu->stages = stages_for(staged->job.features, cpu->lanes);
    cpu->film = job->film;
    if (digests_match(cpu->geometry_digest, staged->digests.geometry)) return RUTILE_OK;
    cpu->geometry_digest = staged->digests.geometry;
    free_bvh_and_batches(cpu);
    TRY(cpu_bvh_build(staged, self->threads, &cpu->trees, &cpu->bvh, error));
    self->bvh_triangles += cpu->trees.built_triangles;
    cpu->batches = array_zeroed(self->threads, sizeof(path_batch *));
    for (uint32_t thread = 0; cpu->batches && thread < self->threads; thread++) {
        cpu->batches[thread] = array_zeroed(1, sizeof(path_batch) + trace_stack_words(&cpu->bvh) * sizeof(int32_t));
        if (!cpu->batches[thread]) return FAIL_MEMORY(error);
    }
    return cpu->batches ? RUTILE_OK : FAIL_MEMORY(error);
}

rutile_status cpu_photon_map(device *self, uint32_t sample, const photon_map **map, rutile_error *error) {
    cpu_device *cpu = (cpu_device *)self;
    *map = &cpu->photons;
    if (pass_holds(cpu->photons.pass, sample)) return RUTILE_OK;
    photon_tracer tracer = {cpu->staged, &cpu->bvh, cpu->trace, cpu->batches, self->threads, &cpu->casters};
    if (!cpu->photons.words && !caster_table_fill(cpu->staged, &cpu->casters)) return FAIL_MEMORY(error);
    if (!photon_map_build(&tracer, photon_pass_of(sample), &cpu->photons)) return FAIL_MEMORY(error);
    cpu->scene.photon_map = cpu->photons.words;
    return RUTILE_OK;
}

static void trace_paths(cpu_device *cpu, pixel_work work, trace_stats *stats) {
    cpu->work = work;
    cpu->next_path = 0;
    uint32_t busy =
        MIN(cpu->base.threads - cpu->base.idle_threads, work.pixel_count * work.sample_count / CPU_BATCH + 1);
    parallel_for(busy, busy, run_batch, cpu);
    for (uint32_t thread = 0; thread < busy; thread++) {
        stats->rays += cpu->batches[thread]->stats.rays;
        stats->nonfinite += cpu->batches[thread]->stats.nonfinite;
        cpu->batches[thread]->stats = (trace_stats){0};
    }
}

static rutile_status cpu_trace(device *self, pixel_work work, trace_stats *stats, rutile_error *error) {
    cpu_device *cpu = (cpu_device *)self;
    while (work.sample_count > 0 && work.pixel_count > 0) {
        pixel_work pass = take_pass(&cpu->scene.job, &work);
        if (job_has_photons(&cpu->scene.job) && pass.first_sample != PROBE_SAMPLE)
            TRY(cpu_photon_map(self, pass.first_sample, &(const photon_map *){0}, error));
        trace_paths(cpu, pass, stats);
    }
    return RUTILE_OK;
}

static void cpu_close(device *self) {
    cpu_device *cpu = (cpu_device *)self;
    free_bvh_and_batches(cpu);
    free_photons(cpu);
    scene_trees_free(&cpu->trees);
    free(cpu);
}

rutile_status cpu_open_path(const char *path, uint32_t threads, device **opened, rutile_error *error) {
    static const device_kind kind = {.load = cpu_load, .trace = cpu_trace, .close = cpu_close};
    simd_path simd;
    TRY(simd_pick(path, &simd, error));
    cpu_device *cpu = array_aligned(1, sizeof *cpu);
    if (!cpu) return FAIL_MEMORY(error);
    *cpu = (cpu_device){
        .base = {.kind = &kind,
                 .id = "cpu",
                 .threads = threads,
                 .min_paths = 8 * CPU_BATCH * threads,
                 .unit_seconds = 0.2,
                 .is_exact = true},
        .trace = simd.trace,
        .lanes = simd.lanes,
    };
    *opened = &cpu->base;
    return RUTILE_OK;
}

rutile_status cpu_open(uint32_t threads, device **opened, rutile_error *error) {
    return cpu_open_path(getenv("RUTILE_SIMD"), threads, opened, error);
}
