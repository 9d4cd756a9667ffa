/* The samples that the CPU traces, and how many at once. */
#ifndef DEVICE_CPU_CAMERA_SAMPLE_H
#define DEVICE_CPU_CAMERA_SAMPLE_H

#include <stdint.h>

/* The number of paths that one thread traces together. */
enum { CPU_BATCH = 512 };

typedef struct camera_sample {
    uint32_t pixel, index; /* the pixel as in pixel_work, and the number of its sample */
} camera_sample;

#endif
