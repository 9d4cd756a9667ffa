/* Traces the photons of a pass, and sums them into its map. The result does not depend on the threads. */
#ifndef DEVICE_CPU_PHOTONS_H
#define DEVICE_CPU_PHOTONS_H

#include "device/cpu/batch.h"
#include "device/cpu/casters.h"
#include "device/cpu/cpu.h"
#include "device/cpu/trace.h"

typedef struct photon_tracer {
    const staged_scene *staged;
    const cpu_bvh *bvh;
    trace_function *trace;
    path_batch **batches; /* one for each thread */
    uint32_t threads;
    const caster_table *casters;
} photon_tracer;

/* Replaces the map's words. False when memory runs out. */
bool photon_map_build(const photon_tracer *tracer, photon_pass pass, photon_map *map);

#endif
