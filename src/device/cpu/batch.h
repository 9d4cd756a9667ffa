/* The paths that one thread has in hand, and their shading. */
#ifndef DEVICE_CPU_BATCH_H
#define DEVICE_CPU_BATCH_H

#include "device/device.h"
#include "kernel/integrator/path.h"

enum { BATCH = 512 };

typedef struct path_batch {
    path_state paths[BATCH];
    ray_query rays[BATCH];
    ray_hit hits[BATCH];
    vec4 contributions[BATCH]; /* this and the next two are of the shadow rays */
    uvec4 optical_depths[BATCH];
    uint32_t owners[BATCH];
    uint32_t count;
    trace_stats stats;
    int32_t stacks[];
} path_batch;

/* Shades each path's hit, leaves the shadow rays in the batch, and counts them: with no feature, with the common
 * ones, with any of RGB transport, or with any at all. */
typedef uint32_t shade_function(const scene_view *scene, path_batch *batch);
shade_function shade_plain, shade_common, shade_rgb, shade_spectral;

#endif
