/* The path_stages, included once for each set of features. The including file first defines POSSIBLE_FEATURES, and
 * their name, STAGES.
 *
 * Without SIMD_LANES this is plain C, for one path at a time. With it, the build passes the code through
 * src/vectorize, after which each SIMD lane runs it with its own lane_index(). */
#include "device/cpu/batch.h"
#include "kernel/integrator/film.h"
#include "kernel/integrator/shade.h"

#ifdef SIMD_LANES
#define LANES SIMD_LANES
uint32_t lane_index(void) __attribute__((const));
#else
#define LANES 1
KERNEL uint32_t lane_index(void) { return 0; }
#endif

#define COPY(type, name, ...) to->name = from->name;
#define COPY_GROUP(type, name) COPY(type, name, )
#define COPY_SPECTRAL(type, name, ...) COPY(type, spectral.name, )
#define COPY_SPECTRAL_GROUP(type, name) COPY(type, spectral.name, )

/* The stages work on a local copy of a path, so that the lanes transpose each field only once. It is copied field by
 * field, because padding would not go into registers. */
KERNEL void copy_path(const scene_view *restrict scene, path_state *to, const path_state *from) {
    PATH_FIELDS(COPY, COPY, COPY_GROUP, SKIP_PART)
    if (HAS(FEATURE_REFLECTION)) to->reflection = from->reflection;
    if (HAS(FEATURE_TINTED_PAGE)) to->page = from->page;
    if (!HAS(FEATURE_SPECTRAL)) return;
    SPECTRAL_FIELDS(COPY_SPECTRAL, COPY_SPECTRAL_GROUP, SKIP_PART)
}

static void start_path(const scene_view *restrict scene, path_batch *restrict batch, const uint32_t *slots,
                       uint32_t count, const camera_sample *samples) {
    uint32_t lane = lane_index();
    if (lane >= count) return;
    uint32_t slot = slots[lane];
    path_state path = path_start(scene, samples[lane].pixel, samples[lane].index);
    batch->rays[slot] = path_ray(scene, &path);
    copy_path(scene, &batch->paths[slot], &path);
}

static void shade_path(const scene_view *restrict scene, path_batch *restrict batch, const uint32_t *slots,
                       uint32_t count) {
    uint32_t lane = lane_index();
    if (lane >= count) return;
    uint32_t slot = slots[lane];
    path_state path;
    copy_path(scene, &path, &batch->paths[slot]);
    shadow_query shadow;
    shadow.optical_depth = NO_OPTICAL_DEPTH;
    path_shade(scene, &path, batch->hits[slot], &shadow);
    copy_path(scene, &batch->paths[slot], &path);
    if (shadow.is_wanted)
        batch->shadows[slot] = shadow;
    else
        batch->shadows[slot].is_wanted = false;
    if (path.is_alive) batch->rays[slot] = path_ray(scene, &path);
}

static void finish_path(const scene_view *restrict scene, const path_batch *restrict batch, const uint32_t *slots,
                        uint32_t count, uint32_t channels, film_sample *restrict samples) {
    uint32_t lane = lane_index();
    if (lane >= count) return;
    path_state path;
    copy_path(scene, &path, &batch->paths[slots[lane]]);
    uvec2 *words = samples[lane].words;
    UNROLL for (uint channel = 0; channel < CHANNEL_MATTE; channel++) words[channel] =
        path_film_word(scene, &path, channel);
    NO_UNROLL for (uint channel = CHANNEL_MATTE; channel < channels; channel++) words[channel] =
        path_film_word(scene, &path, channel);
}

#define JOINED(name, lanes) name##_stages_##lanes
#define NAME_OF(name, lanes) JOINED(name, lanes)

const path_stages NAME_OF(STAGES, LANES) = {POSSIBLE_FEATURES, LANES, start_path, shade_path, finish_path};
