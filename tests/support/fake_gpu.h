/* A GPU's driver that runs the GPUs' own programs on the CPU, one thread after another. */
#ifndef TESTS_FAKE_GPU_H
#define TESTS_FAKE_GPU_H

#include "device/gpu/driver.h"

/* It must outlast its device. */
typedef struct fake_gpu {
    gpu base;
    size_t memory;    /* in bytes; 0: any */
    uint32_t lost_at; /* the submission that fails, from 1; 0: none */
    uint32_t submissions;
    uint32_t first_threads; /* of the first submission */
    size_t used;
    scene_view view;
} fake_gpu;

/* The caller may have set `memory`, `lost_at` and whether it drives a display. */
device *fake_gpu_open(fake_gpu *fake);

#endif
