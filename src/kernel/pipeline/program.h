/* Defines RUN_PROGRAM, the entry point of one thread, for the PROGRAM that is being compiled. */
#ifndef KERNEL_PIPELINE_PROGRAM_H
#define KERNEL_PIPELINE_PROGRAM_H

#include "kernel/pipeline/launch.h"

#if PROGRAM == PROGRAM_MEGAKERNEL
#include "kernel/pipeline/megakernel.h"
#define RUN_PROGRAM(launch, thread) run_megakernel(launch, thread)
#elif PROGRAM == PROGRAM_SHADING
#include "kernel/pipeline/wavefront.h"
#define RUN_PROGRAM(launch, thread) run_shading(launch, thread)
#elif PROGRAM == PROGRAM_TRACING
#include "kernel/pipeline/wavefront.h"
#define RUN_PROGRAM(launch, thread) run_tracing(launch)
#else
#include "kernel/pipeline/selftest.h"
#define RUN_PROGRAM(launch, thread) run_selftest(launch, thread)
#endif

#endif
