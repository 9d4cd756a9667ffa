/* What a GPU's interface, CUDA or Vulkan, must offer. All else about GPUs is the same for both. */
#ifndef DEVICE_GPU_DRIVER_H
#define DEVICE_GPU_DRIVER_H

#include "device/device.h"
#include "kernel/pipeline/launch.h"

/* A zeroed one is none. */
typedef struct gpu_buffer {
    uint64_t address; /* as kernels see it */
    size_t size;
    void *handle; /* the driver's own */
} gpu_buffer;

typedef struct gpu_launch {
    uint program; /* it runs on the data's thread_count */
    launch_data data;
} gpu_launch;

static inline uint32_t groups_in(uint32_t threads, uint32_t group) { return (threads + group - 1) / group; }

/* What a selftest does not use is numbered, for the check of layouts. */
static inline launch_data selftest_launch(uint selftest, uint32_t cases) {
    launch_data launch;
    for (uint i = 0; i < sizeof launch / sizeof i; i++) ((uint *)&launch)[i] = 1000 + i;
    launch.thread_count = groups_in(cases, GROUP_THREADS) * GROUP_THREADS;
    launch.selftest = selftest;
    return launch;
}

typedef struct gpu gpu;

/* Each returns when its work is done, and may be called from any thread. What does not fit is RUTILE_OUT_OF_MEMORY. */
typedef struct gpu_driver {
    /* Compiles a program for these features, and says how many of its threads the GPU runs at once: whole groups. */
    rutile_status (*prepare)(gpu *self, uint program, uint features, uint32_t *threads, rutile_error *error);
    rutile_status (*allocate)(gpu *self, size_t size, gpu_buffer *buffer, rutile_error *error);
    void (*release)(gpu *self, gpu_buffer buffer);
    /* Both take the start of the buffer. With NULL for `bytes`, zeros are written. */
    rutile_status (*write)(gpu *self, gpu_buffer buffer, const void *bytes, size_t size, rutile_error *error);
    rutile_status (*read)(gpu *self, gpu_buffer buffer, void *bytes, size_t size, rutile_error *error);
    /* For every program prepared so far. The view's pointers are the GPU's addresses. */
    rutile_status (*bind)(gpu *self, const scene_view *view, rutile_error *error);
    /* One submission: writes the COUNTERS values to their buffer, runs each launch after the last, and reads them back.
     */
    rutile_status (*submit)(gpu *self, const gpu_launch *launches, size_t count, gpu_buffer counters, uint32_t *values,
                            rutile_error *error);
    void (*close)(gpu *self);
} gpu_driver;

/* Each driver's own state starts with this. */
struct gpu {
    const gpu_driver *driver;
    char id[DEVICE_ID_SIZE];
    bool is_exact, drives_display;
    bool has_loop_limit; /* as lavapipe does, after 65,535 rounds of them all: a launch gives each thread one step */
    /* NULL unless it traces meshes by its own means, and our BVH holds only the shapes. `vertices` has the scene's. */
    rutile_status (*build_meshes_natively)(gpu *self, const staged_scene *staged, gpu_buffer vertices,
                                           rutile_error *error);
};

/* Makes a device of it, which takes it over, also after a failure. */
rutile_status gpu_device_open(gpu *opened, uint32_t threads, device **made, rutile_error *error);

#endif
