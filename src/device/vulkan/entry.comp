/* The PROGRAM as a compute shader. With RAY_QUERIES, they take the place of our BVH wherever it traces. */
#ifdef RAY_QUERIES
#include "device/vulkan/ray_queries.glsl"
#define compressed_bvh_trace queried_trace
#endif
#include "kernel/pipeline/program.h"

layout(local_size_x = GROUP_THREADS) in;
layout(push_constant) uniform launch_block { launch_data this_launch; };

#if defined(RAY_QUERIES) && PROGRAM == PROGRAM_TRACING
/* A query cannot be taken a step at a time, so threads do not trade rays. */
void main() {
    uvec4 ends = QUEUE_ENDS;
    for (uint number = gl_GlobalInvocationID.x; number < ends.w; number += this_launch.thread_count) {
        queued_ray queued = queued_ray_at(this_launch, ends, number);
        uvec4 dimming = NO_DIMMING;
        ray_hit hit = queried_trace(load_ray(this_launch, queued.slot, queued.word), queued.word != WORD_RAY, dimming);
        store_hit(this_launch, queued, hit, dimming);
    }
}
#else
void main() { RUN_PROGRAM(this_launch, gl_GlobalInvocationID.x); }
#endif
