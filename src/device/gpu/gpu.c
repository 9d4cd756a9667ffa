/* The GPU device, shared by CUDA and Vulkan. Paths live in a pool of slots on the GPU, and each submission advances
 * them by an amount of work that pacer.h chooses. Sums stay on the GPU until they are collected. */
#include "base/error.h"
#include "base/os/clock.h"
#include "base/parallel.h"
#include "device/cpu/cpu.h"
#include "device/gpu/memory.h"
#include "device/gpu/pacer.h"

#include <stdlib.h>
#include <string.h>

/* The wavefront has this many path slots per tracing thread, so that few threads idle while an iteration's last rays
 * finish. */
enum { SLOTS_PER_TRACE_THREAD = 32, MAX_SLOTS = 3 << 20 };

typedef struct gpu_device {
    device base;
    gpu *gpu;
    gpu_memory memory;
    device *photon_cpu;  /* traces the photons; NULL until a job has some */
    photon_pass photons; /* of the map that is on the GPU */
    film_sums film;
    uint64_t *readback; /* host copy of the GPU's sums, to be added to the film */
    bool is_wavefront;
    uint features;           /* that the programs are compiled for */
    uint programs[PROGRAMS]; /* those of one submission, in order */
    uint32_t program_count;
    uint32_t trace_threads; /* resident threads of the wavefront's tracing program */
    pacer pacer;
    rutile_submission_function *on_submission;
    void *user;
    launch_data launch;
    uint32_t used_slots, next_slot; /* a submission that covers only some slots resumes at `next_slot` */
    uint32_t started;               /* paths of the current unit that have started */
    uint64_t running;               /* paths that have started and not ended */
} gpu_device;

static uint32_t whole_groups(double threads) {
    return GROUP_THREADS * (uint32_t)((threads + GROUP_THREADS - 1) / GROUP_THREADS);
}

static uint32_t wavefront_slots(const gpu *g, uint32_t trace_threads) {
    return g->has_loop_limit ? trace_threads / 2 : MIN(SLOTS_PER_TRACE_THREAD * trace_threads, MAX_SLOTS);
}

static size_t film_words(film_sums film) { return (size_t)film.channels * film.window.width * film.window.height; }

/* ---- Loading ---- */

/* A denoised picture takes few samples, so compiling would cost more than a specialised program saves. Such pictures of
 * model files get all the features that do not change a film, and so share a few programs. */
static uint features_to_compile(uint needed) {
    bool is_shared = needed & FEATURE_DENOISING && !(needed & ~GLASS_FEATURES);
    return is_shared ? needed | (COMMON_FEATURES & ~FEATURE_TRANSPARENT_SHADOWS) : needed;
}

static void choose_programs(gpu_device *own, const device_job *job) {
    own->is_wavefront = job->pipeline != RUTILE_PIPELINE_MEGAKERNEL; /* docs/performance.md has the comparison */
    own->features = features_to_compile(job->staged->job.features);
    if (own->features & FEATURE_CAUSTICS && !job_has_photons(&job->staged->job)) own->features |= WITHOUT_PHOTONS;
    own->program_count = 0;
    if (job->film.channels == 0) return;
    if (!own->is_wavefront) own->programs[own->program_count++] = PROGRAM_MEGAKERNEL;
    for (uint program = PROGRAM_SORTING; own->is_wavefront && program <= PROGRAM_TRACING; program++)
        if (program != PROGRAM_OPTICS || own->features & FEATURE_SPECTRAL)
            own->programs[own->program_count++] = program;
}

/* Returns true while any program is being compiled. */
static bool compile_in_background(const gpu_device *own) {
    gpu *g = own->gpu;
    bool is_compiling = false;
    for (uint32_t i = 0; i < own->program_count && g->driver->compile_in_background; i++)
        is_compiling |= g->driver->compile_in_background(g, own->programs[i], own->features);
    return is_compiling;
}

typedef struct preparation {
    const gpu_device *own;
    uint32_t threads[PROGRAMS];
    rutile_error errors[PROGRAMS];
} preparation;

static void prepare_program(void *context, size_t index) {
    preparation *p = context;
    gpu *g = p->own->gpu;
    uint program = p->own->programs[index];
    p->errors[index].status = g->driver->prepare(g, program, p->own->features, &p->threads[program], &p->errors[index]);
}

static rutile_status prepare_pipeline(gpu_device *own, rutile_error *error) {
    preparation p = {.own = own};
    parallel_for(own->base.threads, own->program_count, prepare_program, &p);
    for (const rutile_error *failure = p.errors; failure < p.errors + own->program_count; failure++)
        if (failure->status != RUTILE_OK) return FAIL(error, failure->status, "%s", failure->message);
    own->trace_threads = p.threads[PROGRAM_TRACING];
    own->base.min_paths = own->launch.slot_count =
        own->is_wavefront ? wavefront_slots(own->gpu, own->trace_threads) : p.threads[PROGRAM_MEGAKERNEL];
    return RUTILE_OK;
}

static rutile_status reserve_work_buffers(gpu_device *own, rutile_error *error) {
    uint features = own->features;
    gpu *g = own->gpu;
    gpu_memory *memory = &own->memory;
    size_t slots = own->launch.slot_count, words = features & FEATURE_SPECTRAL ? SPECTRAL_SLOT_WORDS : RGB_SLOT_WORDS;
    if (features & FEATURE_TINTED_PAGE) words = ALL_SLOT_WORDS;
    TRY(gpu_reserve(g, &memory->slots, slots * words * sizeof(uvec4), error));
    TRY(gpu_reserve(g, &memory->queues, own->is_wavefront ? QUEUES * slots * sizeof(uint) : 0, error));
    TRY(gpu_reserve(g, &memory->pixels, sizeof(uint) * own->film.window.width * own->film.window.height, error));
    TRY(gpu_reserve(g, &memory->counters, COUNTER_WORDS * sizeof(uint), error));
    TRY(gpu_reserve(g, &memory->sums, film_words(own->film) * sizeof(uint64_t), error));
    TRY(g->driver->write(g, memory->slots, NULL, slots * sizeof(uvec4), error));
    return g->driver->write(g, memory->sums, NULL, film_words(own->film) * sizeof(uint64_t), error);
}

static rutile_status load_photon_cpu(gpu_device *own, const staged_scene *staged, rutile_error *error) {
    own->photons = (photon_pass){0};
    if (!job_has_photons(&staged->job)) return RUTILE_OK;
    if (!own->photon_cpu) TRY(cpu_open(own->base.threads, &own->photon_cpu, error));
    return own->photon_cpu->kind->load(own->photon_cpu, &(device_job){.staged = staged}, error);
}

static rutile_status finish_loading(gpu_device *own, rutile_error *error) {
    own->base.is_compiling = false;
    TRY(prepare_pipeline(own, error));
    TRY(reserve_work_buffers(own, error));
    return gpu_bind(own->gpu, &own->memory, error);
}

static rutile_status gpu_resume_loading(device *self, rutile_error *error) {
    gpu_device *own = (gpu_device *)self;
    return compile_in_background(own) ? RUTILE_OK : finish_loading(own, error);
}

static rutile_status gpu_load(device *self, const device_job *job, rutile_error *error) {
    gpu_device *own = (gpu_device *)self;
    choose_programs(own, job);
    compile_in_background(own);
    if (!own->readback || film_words(job->film) != film_words(own->film)) {
        free(own->readback);
        own->readback = zeroed_in_parallel(self->threads, film_words(job->film), sizeof *own->readback);
        if (!own->readback) return FAIL_MEMORY(error);
    }
    own->film = job->film;
    own->pacer = pacer_start(job->submission_limit, own->gpu->drives_display);
    own->on_submission = job->on_submission;
    own->user = job->user;
    own->launch = (launch_data){.window = job->film.window};
    own->used_slots = own->next_slot = own->running = 0;
    TRY(gpu_load_scene(own->gpu, &own->memory, job->staged, self->threads, error));
    self->bvh_triangles += own->memory.bvh_triangles;
    self->is_compiling = job->film.channels > 0;
    if (!self->is_compiling) return RUTILE_OK;
    TRY(load_photon_cpu(own, job->staged, error));
    return job->may_defer ? gpu_resume_loading(self, error) : finish_loading(own, error);
}

/* ---- Tracing ---- */

/* Plans one launch of the megakernel, or one turn of the wavefront. */
static void plan_submission(gpu_device *own, gpu_launch launches[PROGRAMS]) {
    launch_data data = own->launch;
    data.first_slot = own->pacer.step_budget < own->used_slots ? own->next_slot : 0;
    data.thread_count = MIN(whole_groups(own->pacer.step_budget), own->used_slots - data.first_slot);
    own->next_slot = (data.first_slot + data.thread_count) % own->used_slots;
    data.budget =
        own->gpu->has_loop_limit ? data.thread_count : MAX((uint32_t)own->pacer.step_budget, data.thread_count);
    launches[0] = (gpu_launch){own->programs[0], data};
    /* With no path left to start, the queues hold only running ones. */
    if (data.path_count == 0) data.thread_count = MIN(data.thread_count, whole_groups((double)own->running));
    for (uint32_t i = 1; i < own->program_count; i++) {
        if (own->programs[i] == PROGRAM_TRACING) data.thread_count = MIN(own->trace_threads, 2 * data.thread_count);
        launches[i] = (gpu_launch){own->programs[i], data};
    }
}

static rutile_status submit(gpu_device *own, trace_stats *stats, rutile_error *error) {
    gpu_launch launches[PROGRAMS];
    uint32_t counters[COUNTER_WORDS] = {[COUNT_STARTED * COUNTER_STRIDE] = own->started};
    plan_submission(own, launches);
    double start = seconds_now();
    TRY(own->gpu->driver->submit(own->gpu, launches, own->program_count, own->memory.counters, counters, error));
    double seconds = seconds_now() - start;

#define COUNTED(index) ((uint64_t)counters[(size_t)(index)*COUNTER_STRIDE])
    uint64_t wanted = own->is_wavefront ? COUNTED(COUNT_QUEUED + QUEUE_RENEWAL) : COUNTED(COUNT_STARTED) - own->started;
    uint32_t started = (uint32_t)MIN(wanted, own->launch.path_count - own->started);
    uint64_t queued_steps = own->is_wavefront ? started + COUNTED(COUNT_QUEUED + QUEUE_BOUNCE) : 0;
    own->started += started;
    own->running += started - COUNTED(COUNT_ENDED);
    stats->rays += COUNTED(COUNT_RAYS) + queued_steps + COUNTED(COUNT_QUEUED + QUEUE_SHADOW);
    stats->nonfinite += COUNTED(COUNT_NONFINITE);
    pacer_update(&own->pacer, (double)(COUNTED(COUNT_STEPS) + queued_steps), seconds, stats);
    if (own->on_submission)
        own->on_submission(&(rutile_submission){own->base.id, 1e3 * seconds, pacer_is_late(&own->pacer, seconds)},
                           own->user);
    return RUTILE_OK;
}

static rutile_status finish_paths(gpu_device *own, trace_stats *stats, rutile_error *error) {
    own->launch.path_count = own->started = 0;
    while (own->running > 0) TRY(submit(own, stats, error));
    return RUTILE_OK;
}

/* The running paths still need the old map, so they are finished first. */
static rutile_status upload_photons(gpu_device *own, uint32_t sample, trace_stats *stats, rutile_error *error) {
    if (!job_has_photons(&own->memory.job) || sample == PROBE_SAMPLE || pass_holds(own->photons, sample))
        return RUTILE_OK;
    const photon_map *map;
    TRY(cpu_photon_map(own->photon_cpu, sample, &map, error));
    TRY(finish_paths(own, stats, error));
    TRY(gpu_upload(own->gpu, &own->memory.photon_map, map->words, map->word_count * sizeof *map->words, error));
    own->photons = map->pass;
    return gpu_bind(own->gpu, &own->memory, error);
}

static rutile_status start_paths(gpu_device *own, pixel_work work, trace_stats *stats, rutile_error *error) {
    TRY(upload_photons(own, work.first_sample, stats, error));
    own->launch.path_count = work.pixel_count * work.sample_count;
    own->launch.first_sample = work.first_sample;
    own->launch.sample_count = work.sample_count;
    own->started = 0;
    own->used_slots = MAX(own->used_slots, whole_groups(MIN(own->launch.path_count, own->launch.slot_count)));
    TRY(own->gpu->driver->write(own->gpu, own->memory.pixels, work.pixels, work.pixel_count * sizeof *work.pixels,
                                error));
    while (own->started < own->launch.path_count) TRY(submit(own, stats, error));
    return RUTILE_OK;
}

static rutile_status gpu_trace(device *self, pixel_work work, trace_stats *stats, rutile_error *error) {
    gpu_device *own = (gpu_device *)self;
    while (work.sample_count > 0 && work.pixel_count > 0)
        TRY(start_paths(own, take_pass(&own->memory.job, &work), stats, error));
    return RUTILE_OK;
}

static void add_readback_row(void *context, size_t row) {
    gpu_device *own = context;
    size_t width = (size_t)own->film.channels * own->film.window.width;
    for (size_t i = row * width; i < (row + 1) * width; i++) own->film.sums[i] += own->readback[i];
}

static rutile_status gpu_collect(device *self, trace_stats *stats, rutile_error *error) {
    gpu_device *own = (gpu_device *)self;
    gpu *g = own->gpu;
    if (own->used_slots == 0) return RUTILE_OK;
    TRY(finish_paths(own, stats, error));
    own->used_slots = own->next_slot = 0;
    size_t size = film_words(own->film) * sizeof *own->readback;
    TRY(g->driver->read(g, own->memory.sums, own->readback, size, error));
    TRY(g->driver->write(g, own->memory.sums, NULL, size, error));
    parallel_for(self->threads, own->film.window.height, add_readback_row, own);
    return RUTILE_OK;
}

/* The cases overwrite the path slots, so the device must be loaded again before it traces. */
static rutile_status gpu_run_selftest(device *self, uint selftest, uvec4 *words, uint32_t cases, rutile_error *error) {
    gpu_device *own = (gpu_device *)self;
    gpu *g = own->gpu;
    gpu_launch launch = {PROGRAM_SELFTEST, selftest_launch(selftest, cases)};
    size_t size = (size_t)cases * SELFTEST_WORDS * sizeof *words,
           room = (size_t)launch.data.thread_count * SELFTEST_WORDS * sizeof *words;
    TRY(g->driver->prepare(g, PROGRAM_SELFTEST, own->memory.job.features, &(uint32_t){0}, error));
    TRY(gpu_reserve(g, &own->memory.slots, room, error));
    TRY(gpu_reserve(g, &own->memory.counters, COUNTER_WORDS * sizeof(uint), error));
    TRY(gpu_bind(g, &own->memory, error));
    TRY(g->driver->write(g, own->memory.slots, NULL, room, error));
    TRY(g->driver->write(g, own->memory.slots, words, size, error));
    TRY(g->driver->submit(g, &launch, 1, own->memory.counters, (uint32_t[COUNTER_WORDS]){0}, error));
    return g->driver->read(g, own->memory.slots, words, size, error);
}

static void gpu_close(device *self) {
    gpu_device *own = (gpu_device *)self;
    gpu_memory_free(own->gpu, &own->memory);
    own->gpu->driver->close(own->gpu);
    if (own->photon_cpu) own->photon_cpu->kind->close(own->photon_cpu);
    free(own->readback);
    free(own);
}

rutile_status gpu_device_open(gpu *opened, uint32_t threads, device **made, rutile_error *error) {
    static const device_kind kind = {gpu_load, gpu_trace, gpu_collect, gpu_run_selftest, gpu_close, gpu_resume_loading};
    gpu_device *own = array_aligned(1, sizeof *own);
    if (!own) {
        opened->driver->close(opened);
        return FAIL_MEMORY(error);
    }
    *own = (gpu_device){.base = {.kind = &kind,
                                 .threads = threads,
                                 .min_paths = wavefront_slots(opened, opened->typical_threads),
                                 .unit_seconds = 0.05,
                                 .driver_digest = opened->driver_digest,
                                 .is_gpu = true,
                                 .is_exact = opened->is_exact},
                        .gpu = opened};
    memcpy(own->base.id, opened->id, sizeof own->base.id);
    *made = &own->base;
    return RUTILE_OK;
}
