/* A device that is checked. */
#ifndef VERIFY_SUBJECT_H
#define VERIFY_SUBJECT_H

#include "device/device.h"

/* A way in which it can work: a GPU has pipelines, and the CPU has SIMD paths. */
typedef struct subject_way {
    const char *name;
    rutile_pipeline pipeline;
} subject_way;

enum { MAX_WAYS = 2 };

typedef struct subject subject;
struct subject {
    /* Called on many threads at once. */
    rutile_status (*open)(const subject *self, const subject_way *way, uint32_t threads, device **opened,
                          rutile_error *error);
    char id[DEVICE_ID_SIZE];
    bool is_gpu, is_exact;
    subject_way ways[MAX_WAYS];
    size_t way_count;
};

#define GPU_WAYS \
    .ways = {{"megakernel", RUTILE_PIPELINE_MEGAKERNEL}, {"wavefront", RUTILE_PIPELINE_WAVEFRONT}}, .way_count = 2

rutile_status subject_find(const char *name, subject *found, rutile_error *error);

/* What it is held to: for a GPU the CPU, and for the CPU its portable path. */
rutile_status subject_open_reference(const subject *s, uint32_t threads, device **opened, rutile_error *error);

#endif
