#define POSSIBLE_FEATURES (ALL_FEATURES & ~FEATURE_FLUORESCENCE) /* only camera paths carry fluorescence */
#include "device/cpu/photons.h"

#include "base/parallel.h"
#include "kernel/integrator/photon.h"

#include <stdatomic.h>
#include <stdlib.h>

/* An early sample has a photon for every pixel of the frame, within these limits. The last one wins in a tiny frame. */
enum { FEWEST_PHOTONS = 4096, MOST_PHOTONS = 131072, MOST_PIXEL_PHOTONS = 4, EARLY_SAMPLES = 32 };

enum { CHUNK_PHOTONS = 2048, FEWEST_ENTRIES = 1024 };

/* A cell is this many pixels wide in the first pass. It shrinks as the fifth root of the samples, so that the blur and
 * the noise both vanish. Wider cells make blotches, which the denoiser takes for texture. */
#define FIRST_CELL_PIXELS 1.5f

typedef struct map_entry {
    uvec4 words[2];
} map_entry;

/* The photons with consecutive indices that one thread traces, each as an entry of its own. */
typedef struct photon_chunk {
    map_entry entries[CHUNK_PHOTONS];
    uint32_t count;
} photon_chunk;

typedef struct pass_job {
    const photon_tracer *tracer;
    scene_view scene;
    uint32_t key, chunk_count;
    vec4 grid;
    float power_scale; /* from a photon's power to its share of a cell's irradiance */
    photon_chunk *chunks;
    atomic_uint next_chunk;
} pass_job;

/* ---- Tracing ---- */

static bool start_photon(const pass_job *job, uint32_t index, path_state *path, photon_source *source,
                         ray_query *shadow) {
    const scene_view *scene = &job->scene;
    sampler_state random = sampler_start(job->key, NONE, index);
    vec4 u = sampler_get_4d(scene, random, DIMENSION_PIXEL);
    uint bits = sampler_key(random, DIMENSION_PIXEL);
    caster_choice chosen = caster_table_choose(job->tracer->casters, u.x + 0x1p-24 * unit_float(bits));
    u.x = chosen.u;
    caster_point point = scene->instances[chosen.instance].mesh == NONE
                             ? point_on_shape(scene, chosen.instance, u, bits)
                             : point_on_triangle(scene, chosen.instance, chosen.triangle, u.xy);
    if (!(point.area > 0 && chosen.pmf > 0)) return false;
    point.area *= job->power_scale / chosen.pmf;
    return photon_start(scene, random, point, path, source, shadow);
}

static void add_deposit(const pass_job *job, const photon_deposit *deposit, photon_chunk *chunk) {
    float brightness = average(abs3(deposit->power));
    if (!(brightness > 0 && brightness < FAR)) return;
    vec4 facings = with_w(max3(deposit->normal * deposit->normal - LEAST_FACING, splat3(0)), 0);
    uint axis = MIN(choose_lane(facings, deposit->u).lane, 2u);
    uvec2 key =
        photon_cell_key(photon_cell_coordinates(job->grid, deposit->position, axis), axis, deposit->normal[axis] < 0);
    vec3 toward = deposit->toward * brightness;
    chunk->entries[chunk->count++] =
        (map_entry){{u4(key.x, key.y, float_bits(deposit->power.x), float_bits(deposit->power.y)),
                     float_bits4(v4(deposit->power.z, toward.x, toward.y, toward.z))}};
}

static void trace_rays(const pass_job *job, path_batch *batch, uint32_t first, uint32_t count, bool any_hit) {
    job->tracer->trace(&(trace_batch){&job->scene, job->tracer->bvh, batch->rays + first, batch->hits + first,
                                      batch->optical_depths + first, count, any_hit, batch->stacks});
}

/* Fills the batch's free places with the next photons that their lights reach. */
static void start_photons(const pass_job *job, path_batch *batch, photon_source *sources, uint32_t *next,
                          uint32_t end) {
    uint32_t first = batch->count, last = first;
    for (; last < CPU_BATCH && *next < end; ++*next) {
        batch->optical_depths[last] = NO_OPTICAL_DEPTH;
        last += start_photon(job, *next, &batch->paths[last], &sources[last], &batch->rays[last]);
    }
    trace_rays(job, batch, first, last - first, true);
    for (uint32_t i = first; i < last; i++) {
        if (batch->hits[i].triangle != NONE) continue;
        sources[i].power *= shadow_transmittance(batch->optical_depths[i]);
        sources[batch->count] = sources[i];
        batch->paths[batch->count++] = batch->paths[i];
    }
}

static void trace_chunk(const pass_job *job, path_batch *batch, uint32_t number) {
    photon_source sources[CPU_BATCH];
    photon_chunk *chunk = &job->chunks[number];
    chunk->count = 0;
    for (uint32_t next = number * CHUNK_PHOTONS, end = next + CHUNK_PHOTONS; next < end || batch->count > 0;) {
        if (batch->count < CPU_BATCH / 2) start_photons(job, batch, sources, &next, end);
        for (uint32_t i = 0; i < batch->count; i++) batch->rays[i] = path_ray(&job->scene, &batch->paths[i]);
        trace_rays(job, batch, 0, batch->count, false);
        for (uint32_t i = batch->count; i-- > 0;) {
            photon_deposit deposit;
            if (photon_shade(&job->scene, &batch->paths[i], &sources[i], batch->hits[i], &deposit))
                add_deposit(job, &deposit, chunk);
            if (batch->paths[i].is_alive) continue;
            batch->paths[i] = batch->paths[--batch->count];
            sources[i] = sources[batch->count];
        }
    }
}

static void trace_chunks(void *context, size_t thread) {
    pass_job *job = context;
    for (uint32_t number; (number = atomic_fetch_add(&job->next_chunk, 1)) < job->chunk_count;)
        trace_chunk(job, job->tracer->batches[thread], number);
}

/* ---- Summing ---- */

static bool create_table(photon_map *map, vec4 grid, uint32_t entries) {
    map->word_count = 2 * (size_t)entries + 2;
    if (!(map->words = array_zeroed(map->word_count, sizeof *map->words))) return false;
    map->words[0] = float_bits4(grid);
    map->words[1].x = entries - 1;
    return true;
}

/* Returns whether the cell is new. */
static bool add_to_cell(photon_map *map, const uvec4 added[2]) {
    uvec4 *cell = map->words + photon_cell_entry(&(scene_view){.photon_map = map->words}, added[0].xy);
    bool is_new = cell[0].y == 0;
    cell[0].zw = float_bits4(bits_float4(cell[0].zwzw) + bits_float4(added[0].zwzw)).xy;
    cell[0].xy = added[0].xy;
    cell[1] = float_bits4(bits_float4(cell[1]) + bits_float4(added[1]));
    return is_new;
}

static bool double_table(photon_map *map) {
    photon_map old = *map;
    bool has_memory = create_table(map, bits_float4(old.words[0]), 2 * (old.words[1].x + 1));
    for (size_t i = 2; has_memory && i < old.word_count; i += 2)
        if (old.words[i].y != 0) add_to_cell(map, old.words + i);
    free(old.words);
    return has_memory;
}

/* Floats are added in the order of the chunks, so the sums are always the same. The table stays under half full. */
static bool sum_chunks(const pass_job *job, photon_map *map) {
    uint32_t cells = 0;
    bool has_memory = create_table(map, job->grid, FEWEST_ENTRIES);
    for (const photon_chunk *chunk = job->chunks; chunk < job->chunks + job->chunk_count; chunk++) {
        for (uint32_t i = 0; has_memory && i < chunk->count; i++) {
            if (2 * cells > map->words[1].x && !double_table(map)) return false;
            cells += add_to_cell(map, chunk->entries[i].words);
        }
    }
    return has_memory;
}

/* Late samples serve few pixels, so they get fewer photons: down to a quarter. */
static uint32_t chunks_of(const staged_scene *staged, photon_pass pass) {
    uint32_t pixels = staged->job.frame_width * staged->frame_height;
    uint32_t usual = MIN(MAX(pixels, FEWEST_PHOTONS), MOST_PHOTONS) / CHUNK_PHOTONS;
    float early = k_min((float)usual, (float)pixels * MOST_PIXEL_PHOTONS / CHUNK_PHOTONS);
    float share = k_clamp(k_sqrt((float)EARLY_SAMPLES / (float)pass.end_sample), 0.25f, 1);
    return (uint32_t)k_max(share * (early * (float)(pass.end_sample - pass.first_sample)), 1);
}

bool photon_map_build(const photon_tracer *tracer, photon_pass pass, photon_map *map) {
    const staged_scene *staged = tracer->staged;
    pass_job job = {tracer, stage_view(staged), .key = hash_pair(hash(staged->job.seed), pass.first_sample)};
    if (tracer->casters->casters.count > 0) job.chunk_count = chunks_of(staged, pass);
    float cells_a_unit = k_pow((float)pass.end_sample, 0.2f) / (FIRST_CELL_PIXELS * staged->job.caustic_footprint);
    job.grid = with_w(pcg_numbers(job.key).xyz, cells_a_unit);
    job.power_scale = square(cells_a_unit) / (float)(MAX(job.chunk_count, 1) * CHUNK_PHOTONS);
    free(map->words);
    *map = (photon_map){0};
    if (!(job.chunks = array_aligned(job.chunk_count + 1, sizeof *job.chunks))) return false;
    uint32_t busy = MIN(tracer->threads, job.chunk_count);
    parallel_for(busy, busy, trace_chunks, &job);
    bool has_memory = sum_chunks(&job, map);
    free(job.chunks);
    if (has_memory) map->pass = pass;
    return has_memory;
}
