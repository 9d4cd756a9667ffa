/* The compute shader's entry point for one PROGRAM. With RAY_QUERIES defined, hardware ray queries replace our BVH
 * traversal. */

layout(local_size_x_id = 2) in;

/* Lavapipe recompiles a program for every launch if its branches depend on uniforms at constant offsets. So the job and
 * the launch are arrays of one item, which software drivers index with a zero that they cannot fold. */
layout(constant_id = 1) const bool IS_SOFTWARE = false;
#define ONLY (IS_SOFTWARE ? gl_WorkGroupID.y : 0u)
#define JOB jobs[1]
#include "kernel/view.h"
#undef JOB
#define JOB jobs[ONLY]

#ifdef RAY_QUERIES
#include "device/vulkan/ray_queries.glsl"
#define compressed_bvh_trace queried_trace
#endif
#include "kernel/pipeline/program.h"

layout(push_constant) uniform launch_block { launch_data launches[1]; };

#if defined(RAY_QUERIES) && PROGRAM == PROGRAM_TRACING
/* A ray query cannot be suspended, so each thread traces whole rays, without dynamic ray fetch. */
void main() {
    launch_data launch = launches[ONLY];
    uvec4 ends = QUEUE_ENDS;
    for (uint number = gl_GlobalInvocationID.x; number < ends.w; number += launch.thread_count) {
        queued_ray queued = queued_ray_at(launch, ends, number);
        uvec4 optical_depth = NO_OPTICAL_DEPTH;
        ray_hit hit = queried_trace(load_ray(launch, queued.slot, queued.word), queued.word != WORD_RAY, optical_depth);
        store_hit(launch, queued, hit, optical_depth);
    }
}
#else
void main() { RUN_PROGRAM(launches[ONLY], gl_GlobalInvocationID.x); }
#endif
