/* The device under test in `rutile verify`. */
#ifndef VERIFY_TESTED_DEVICE_H
#define VERIFY_TESTED_DEVICE_H

#include "device/device.h"

/* One way to run the device: a GPU pipeline, or a CPU SIMD path. */
typedef struct execution_mode {
    const char *name;
    rutile_pipeline pipeline;
} execution_mode;

enum { MAX_MODES = 2 };

typedef struct tested_device tested_device;
struct tested_device {
    /* Called on many threads at once. */
    rutile_status (*open)(const tested_device *self, const execution_mode *mode, uint32_t threads, device **opened,
                          rutile_error *error);
    char id[DEVICE_ID_SIZE];
    bool is_gpu, is_exact;
    execution_mode modes[MAX_MODES];
    size_t mode_count;
};

#define GPU_MODES \
    .modes = {{"megakernel", RUTILE_PIPELINE_MEGAKERNEL}, {"wavefront", RUTILE_PIPELINE_WAVEFRONT}}, .mode_count = 2

rutile_status tested_device_find(const char *name, tested_device *tested, rutile_error *error);

/* Opens the device to compare with: the CPU for a GPU, and the portable path for the CPU. */
rutile_status reference_device_open(const tested_device *s, uint32_t threads, device **opened, rutile_error *error);

#endif
