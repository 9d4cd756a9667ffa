/* The batch of paths that one CPU thread traces together, one stage at a time. The stages are slow to compile, so
 * this header includes nothing of the scene or the public API. */
#ifndef DEVICE_CPU_BATCH_H
#define DEVICE_CPU_BATCH_H

#include "device/cpu/camera_sample.h"
#include "device/trace_stats.h"
#include "kernel/channels.h"
#include "kernel/integrator/path.h"

typedef struct path_batch {
    path_state paths[CPU_BATCH];
    ray_query rays[CPU_BATCH];
    ray_hit hits[CPU_BATCH];
    shadow_query shadows[CPU_BATCH];
    ray_query shadow_rays[CPU_BATCH]; /* this and the next list only the shadow rays that are wanted */
    uvec4 optical_depths[CPU_BATCH];
    uint32_t count;
    trace_stats stats;
    int32_t stacks[];
} path_batch;

/* What a finished path adds to its pixel. */
typedef struct film_sample {
    uvec2 words[ALL_CHANNELS];
} film_sample;

enum { MAX_LANES = 16 };

/* Each stage works on the `count` paths whose indices are in `slots`, which are at most `lanes`. */
typedef struct path_stages {
    uint features; /* those that it is compiled for */
    uint32_t lanes;
    /* Starts a path for each sample, and writes its ray. */
    void (*start)(const scene_view *scene, path_batch *batch, const uint32_t *slots, uint32_t count,
                  const camera_sample *samples);
    /* Shades each path's hit, and writes its shadow query and its next ray. */
    void (*shade)(const scene_view *scene, path_batch *batch, const uint32_t *slots, uint32_t count);
    /* Converts each finished path into its first `channels` film words. */
    void (*finish)(const scene_view *scene, const path_batch *batch, const uint32_t *slots, uint32_t count,
                   uint32_t channels, film_sample *samples);
} path_stages;

/* The widest variant of up to `lanes` lanes, and of those the smallest that has these features. */
const path_stages *stages_for(uint features, uint32_t lanes);

#endif
