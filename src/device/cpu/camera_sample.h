/* The samples that the CPU traces, and how many at once. */
#ifndef DEVICE_CPU_CAMERA_SAMPLE_H
#define DEVICE_CPU_CAMERA_SAMPLE_H

#include <stdint.h>

/* The number of paths that one thread traces together. */
enum { CPU_BATCH = 512 };

/* Only for cpu_first_hits, in place of a sample's number: the ray through the centres of the pixel and the lens. */
#define PIXEL_CENTRE UINT32_MAX

typedef struct camera_sample {
    uint32_t pixel, index; /* the pixel as in pixel_work, and the number of its sample */
} camera_sample;

#endif
