/* Something that turns units of work into integer sums. */
#ifndef DEVICE_DEVICE_H
#define DEVICE_DEVICE_H

#include "stage/stage.h"

/* Where a device's samples go: the channels of each pixel of a window. The window's samples are not used. */
typedef struct film_sums {
    work_unit window;
    uint32_t channels;
    uint64_t *sums;
} film_sums;

/* Those pixels of a rectangle that still take samples, each as y << 16 | x in the full frame, and which samples. Paths
 * are numbered pixel by pixel. */
typedef struct pixel_work {
    const uint32_t *pixels;
    uint32_t pixel_count, first_sample, sample_count;
} pixel_work;

typedef struct trace_stats {
    uint64_t rays, nonfinite;
    uint64_t submissions, late_submissions; /* to a GPU; and those of them that outlasted the job's limit */
    double longest_submission;              /* in seconds */
} trace_stats;

/* What it points at must last until the next load. */
typedef struct device_job {
    const staged_scene *staged;
    film_sums film; /* without channels, the job is only for selftests */
    rutile_pipeline pipeline;
    double submission_limit; /* in seconds; 0: as the device sees fit */
} device_job;

typedef struct device device;

/* Any thread may call these, but only one at a time. After a failure a device can only be closed. */
typedef struct device_kind {
    /* A device keeps what the digests show to be unchanged. */
    rutile_status (*load)(device *self, const device_job *job, rutile_error *error);
    /* A unit holds fewer than 2^31 paths. Without `collect` they are in the film on return, added atomically. With it,
     * they have only been started. Both add to the tally. */
    rutile_status (*trace)(device *self, pixel_work work, trace_stats *stats, rutile_error *error);
    /* Ends every path, and adds to the film all since it was last called, or after a failure nothing. Nobody else may
     * add to the film meanwhile. */
    rutile_status (*collect)(device *self, trace_stats *stats, rutile_error *error);
    /* In the loaded scene, on SELFTEST_WORDS words for each case: see kernel/pipeline/selftest.h. NULL on the CPU. */
    rutile_status (*run_selftest)(device *self, uint selftest, uvec4 *words, uint32_t cases, rutile_error *error);
    void (*close)(device *self);
} device_kind;

enum { DEVICE_ID_SIZE = 24 };

/* Each kind's own state starts with this. */
struct device {
    const device_kind *kind;
    char id[DEVICE_ID_SIZE];
    uint32_t threads;    /* of the CPU */
    uint32_t min_paths;  /* that keep it busy */
    double unit_seconds; /* that a unit should last */
    bool is_gpu;
    bool is_exact; /* it gives the CPU's bytes */
};

/* `name` is as in rutile_render_desc. */
rutile_status device_open(const char *name, uint32_t threads, device **opened, rutile_error *error);

typedef struct device_entry {
    rutile_device_info info; /* points at the fields below */
    char id[DEVICE_ID_SIZE], name[256];
    rutile_error problem;
} device_entry;

struct rutile_device_list {
    ARRAY(device_entry) entries;
};

rutile_status device_list_fill(rutile_device_list *list, rutile_error *error);

#endif
