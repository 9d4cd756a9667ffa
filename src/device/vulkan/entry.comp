/* The PROGRAM as a compute shader. */
#include "kernel/pipeline/program.h"

layout(local_size_x = GROUP_THREADS) in;
layout(push_constant) uniform launch_block { launch_data this_launch; };

void main() { RUN_PROGRAM(this_launch, gl_GlobalInvocationID.x); }
