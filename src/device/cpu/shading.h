/* The body of a shade_function, included once for each set of features. The including file first defines
 * POSSIBLE_FEATURES. */
#include "device/cpu/batch.h"
#include "kernel/integrator/shade.h"

/* Reading a hit's vertices takes two dependent cache misses, so both are prefetched a few paths ahead. */
KERNEL void prefetch_hits(const scene_view *scene, const path_batch *batch, uint32_t i) {
    enum { TRIANGLE_LEAD = 4, VERTEX_LEAD = 2 };
    if (i + TRIANGLE_LEAD >= batch->count) return;
    uint32_t later = batch->hits[i + TRIANGLE_LEAD].triangle, sooner = batch->hits[i + VERTEX_LEAD].triangle;
    __builtin_prefetch(&scene->triangles[later == NONE ? 0 : later]);
    uvec4 corners = scene->triangles[sooner == NONE ? 0 : sooner];
    for (int corner = 0; corner < 3; corner++) __builtin_prefetch(&scene->vertices[corners[corner]]);
}

KERNEL uint32_t shade_batch(const scene_view *restrict scene, path_batch *batch) {
    uint32_t shadows = 0;
    for (uint32_t i = 0; i < batch->count; i++) {
        if (scene->vertices && scene->triangles) prefetch_hits(scene, batch, i);
        shadow_query shadow;
        shadow.optical_depth = NO_OPTICAL_DEPTH;
        path_shade(scene, &batch->paths[i], batch->hits[i], &shadow);
        if (!shadow.is_wanted) continue;
        batch->rays[shadows] = shadow.ray;
        batch->contributions[shadows] = shadow.contribution;
        batch->optical_depths[shadows] = shadow.optical_depth;
        batch->owners[shadows++] = i;
    }
    return shadows;
}
