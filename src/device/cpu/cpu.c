/* Each thread keeps a batch of paths and takes the whole batch through one stage at a time. A path that ends makes room
 * for the next, so the batch stays full until the unit runs out. */
#include "device/cpu/cpu.h"

#include "base/error.h"
#include "base/threads.h"
#include "device/cpu/batch.h"
#include "device/cpu/trace.h"
#include "kernel/path/film.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct cpu_device {
    device base;
    trace_function *trace;
    shade_function *shade;
    scene_view scene;
    cpu_bvh bvh;
    scene_trees trees;
    uint64_t geometry_digest;
    film_sums film;
    path_batch **batches; /* one for each thread */
    pixel_work work;
    _Alignas(64) atomic_uint next_path;
} cpu_device;

static void start_paths(cpu_device *cpu, path_batch *batch) {
    uint32_t total = cpu->work.pixel_count * cpu->work.sample_count, room = BATCH - batch->count;
    if (atomic_load_explicit(&cpu->next_path, memory_order_relaxed) >= total) return;
    uint32_t first = atomic_fetch_add_explicit(&cpu->next_path, room, memory_order_relaxed);
    for (uint32_t number = first; number < MIN(first + room, total); number++)
        batch->paths[batch->count++] = path_start(&cpu->scene, cpu->work.pixels[number / cpu->work.sample_count],
                                                  cpu->work.first_sample + number % cpu->work.sample_count);
}

static void trace_rays(const cpu_device *cpu, path_batch *batch, uint32_t count, bool any_will_do) {
    cpu->trace(&(trace_batch){&cpu->scene, &cpu->bvh, batch->rays, batch->hits, batch->dimmings, count, any_will_do,
                              batch->stacks});
    batch->tally.rays += count;
}

static void record_path(const cpu_device *cpu, const path_state *path, work_tally *tally) {
    if (!path_is_finite(path)) {
        tally->nonfinite++;
        return;
    }
    uint64_t *pixel = cpu->film.sums + cpu->film.channels * (size_t)path_film_pixel(path, cpu->film.window);
    for (uint channel = 0; channel < cpu->film.channels; channel++) {
        uvec2 word = path_film_word(&cpu->scene, path, channel);
        if (word.x | word.y) __atomic_fetch_add(&pixel[channel], (uint64_t)word.y << 32 | word.x, __ATOMIC_RELAXED);
    }
}

static void retire_paths(const cpu_device *cpu, path_batch *batch) {
    path_state *kept = batch->paths;
    bool is_spectral = cpu->scene.job.features & FEATURE_SPECTRAL;
    for (const path_state *path = batch->paths; path < batch->paths + batch->count; path++) {
        if (!path->is_alive) {
            record_path(cpu, path, &batch->tally);
            continue;
        }
        memmove(kept, path, offsetof(path_state, spectral));
        if (is_spectral) kept->spectral = path->spectral;
        kept++;
    }
    batch->count = (uint32_t)(kept - batch->paths);
}

static void run_batch(void *context, size_t thread) {
    cpu_device *cpu = context;
    path_batch *batch = cpu->batches[thread];
    for (start_paths(cpu, batch); batch->count > 0; start_paths(cpu, batch)) {
        for (uint32_t i = 0; i < batch->count; i++) batch->rays[i] = path_ray(&cpu->scene, &batch->paths[i]);
        trace_rays(cpu, batch, batch->count, false);
        uint32_t shadows = cpu->shade(&cpu->scene, batch);
        trace_rays(cpu, batch, shadows, true);
        for (uint32_t i = 0; i < shadows; i++)
            if (batch->hits[i].triangle == NONE)
                path_add_shadow_ray(&cpu->scene, &batch->paths[batch->owners[i]], batch->gains[i], batch->dimmings[i]);
        retire_paths(cpu, batch);
    }
}

static void free_bvh_and_batches(cpu_device *cpu) {
    for (uint32_t thread = 0; cpu->batches && thread < cpu->base.threads; thread++) free(cpu->batches[thread]);
    free(cpu->batches);
    cpu->batches = NULL;
    cpu_bvh_free(&cpu->bvh);
}

static rutile_status cpu_load(device *self, const device_job *job, rutile_error *error) {
    cpu_device *cpu = (cpu_device *)self;
    const staged_scene *staged = job->staged;
    cpu->scene = stage_view(staged);
    uint features = staged->job.features;
    cpu->shade = features == 0 ? shade_plain : (features & ~COMMON_FEATURES ? shade_any : shade_common);
    if (features & FEATURE_SPECTRAL) cpu->shade = shade_spectral;
    cpu->film = job->film;
    if (digests_match(cpu->geometry_digest, staged->digests.geometry)) return RUTILE_OK;
    cpu->geometry_digest = staged->digests.geometry;
    free_bvh_and_batches(cpu);
    TRY(cpu_bvh_build(staged, self->threads, &cpu->trees, &cpu->bvh, error));
    cpu->batches = array_zeroed(self->threads, sizeof(path_batch *));
    for (uint32_t thread = 0; cpu->batches && thread < self->threads; thread++) {
        cpu->batches[thread] = array_zeroed(1, sizeof(path_batch) + trace_stack_words(&cpu->bvh) * sizeof(int32_t));
        if (!cpu->batches[thread]) return FAIL_MEMORY(error);
    }
    return cpu->batches ? RUTILE_OK : FAIL_MEMORY(error);
}

static rutile_status cpu_trace(device *self, pixel_work work, work_tally *tally, rutile_error *error) {
    (void)error;
    cpu_device *cpu = (cpu_device *)self;
    cpu->work = work;
    cpu->next_path = 0;
    uint32_t busy = MIN(self->threads, work.pixel_count * work.sample_count / BATCH + 1);
    parallel_for(busy, busy, run_batch, cpu);
    for (uint32_t thread = 0; thread < busy; thread++) {
        tally->rays += cpu->batches[thread]->tally.rays;
        tally->nonfinite += cpu->batches[thread]->tally.nonfinite;
        cpu->batches[thread]->tally = (work_tally){0};
    }
    return RUTILE_OK;
}

static void cpu_close(device *self) {
    cpu_device *cpu = (cpu_device *)self;
    free_bvh_and_batches(cpu);
    scene_trees_free(&cpu->trees);
    free(cpu);
}

rutile_status cpu_open_path(const char *path, uint32_t threads, device **opened, rutile_error *error) {
    static const device_kind kind = {.load = cpu_load, .trace = cpu_trace, .close = cpu_close};
    trace_function *trace;
    TRY(trace_pick(path, &trace, error));
    cpu_device *cpu = array_aligned(1, sizeof *cpu);
    if (!cpu) return FAIL_MEMORY(error);
    *cpu = (cpu_device){
        .base = {.kind = &kind,
                 .id = "cpu",
                 .threads = threads,
                 .fewest_paths = 8 * BATCH * threads,
                 .unit_seconds = 0.2,
                 .is_exact = true},
        .trace = trace,
    };
    *opened = &cpu->base;
    return RUTILE_OK;
}

rutile_status cpu_open(uint32_t threads, device **opened, rutile_error *error) {
    return cpu_open_path(getenv("RUTILE_SIMD"), threads, opened, error);
}
