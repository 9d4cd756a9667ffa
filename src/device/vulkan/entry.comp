/* The PROGRAM as a compute shader. With RAY_QUERIES, they take the place of our BVH wherever it traces. */

layout(local_size_x_id = 2) in;

/* Lavapipe compiles a program anew for every launch if its branches depend on uniforms at known places. So the job and
 * the launch are arrays of one, and there their index is a zero that the driver cannot see. */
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
/* A query cannot be taken a step at a time, so threads do not trade rays. */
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
