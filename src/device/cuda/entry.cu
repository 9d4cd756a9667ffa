/* The CUDA entry point of the PROGRAM, in C: clang compiles it to PTX with no toolkit. */
#include "kernel/pipeline/program.h"

__attribute__((address_space(4))) scene_view rutile_scene_view;

#define THREAD (__nvvm_read_ptx_sreg_ctaid_x() * GROUP_THREADS_OF(PROGRAM) + __nvvm_read_ptx_sreg_tid_x())

void run_program(launch_data launch);
void run_program(launch_data launch) { RUN_PROGRAM(launch, THREAD); }
