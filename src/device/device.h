/* The device interface. A device (the CPU, or a GPU through CUDA or Vulkan) loads a staged scene, and turns units of
 * work into integer sums in a film. */
#ifndef DEVICE_DEVICE_H
#define DEVICE_DEVICE_H

#include "device/photon_pass.h"
#include "device/rectangle.h"
#include "device/trace_stats.h"
#include "stage/stage.h"

/* Where a device adds its samples: `channels` sums for each pixel of a window. The window's sample range is unused. */
typedef struct film_sums {
    work_unit window;
    uint32_t channels;
    uint64_t *sums;
} film_sums;

/* A unit as a device sees it: its running pixels, each as y << 16 | x in the full frame, and a range of samples. Paths
 * are numbered pixel by pixel. */
typedef struct pixel_work {
    const uint32_t *pixels;
    uint32_t pixel_count, first_sample, sample_count;
} pixel_work;

/* Takes the next samples off the work: all of them, or in a job with photons those of one pass. */
static inline pixel_work take_pass(const job_data *job, pixel_work *work) {
    pixel_work taken = *work;
    if (job_has_photons(job) && work->first_sample != PROBE_SAMPLE)
        taken.sample_count =
            MIN(work->sample_count, photon_pass_of(work->first_sample).end_sample - work->first_sample);
    work->first_sample += taken.sample_count;
    work->sample_count -= taken.sample_count;
    return taken;
}

/* What the job points at must stay valid until the next load. */
typedef struct device_job {
    const staged_scene *staged;
    film_sums film; /* without channels, the job is only for selftests */
    rutile_pipeline pipeline;
    double submission_limit;                   /* seconds per GPU submission; 0: the device chooses */
    bool may_defer;                            /* loading may return with `is_compiling` set */
    rutile_submission_function *on_submission; /* may be NULL */
    void *user;
} device_job;

typedef struct device device;

/* A device's virtual functions. Any thread may call them, but only one at a time. After a failure a device can only be
 * closed. */
typedef struct device_kind {
    /* Loads a job. The device reuses the BVHs and arrays whose digests are unchanged. */
    rutile_status (*load)(device *self, const device_job *job, rutile_error *error);
    /* Traces a unit of fewer than 2^31 paths. If the device has no `collect`, the paths are in the film on return,
     * added atomically. Otherwise they have only been started. Both functions add to the statistics. */
    rutile_status (*trace)(device *self, pixel_work work, trace_stats *stats, rutile_error *error);
    /* Finishes every started path, and adds all sums since the last call to the film; after a failure it adds nothing.
     * Nobody else may write to the film meanwhile. NULL on the CPU. */
    rutile_status (*collect)(device *self, trace_stats *stats, rutile_error *error);
    /* Runs a self-test in the loaded scene, on SELFTEST_WORDS words per case: see kernel/pipeline/selftest.h. NULL on
     * the CPU. */
    rutile_status (*run_selftest)(device *self, uint selftest, uvec4 *words, uint32_t cases, rutile_error *error);
    void (*close)(device *self);
    /* Call while `is_compiling` is set, before anything is traced. Once the programs are compiled, it ends the loading
     * and clears that. It does not wait for the compiler. */
    rutile_status (*resume_loading)(device *self, rutile_error *error);
} device_kind;

enum { DEVICE_ID_SIZE = 24 };

/* The base struct: each kind of device's state starts with it. */
struct device {
    const device_kind *kind;
    char id[DEVICE_ID_SIZE];
    uint32_t threads;       /* CPU threads that it may use */
    uint32_t idle_threads;  /* of those, how many the CPU leaves unused in its next unit; set between units */
    uint32_t min_paths;     /* the smallest unit that keeps it busy, in paths */
    double unit_seconds;    /* the target duration of a unit */
    uint32_t further_gpus;  /* if `auto` chose it: how many GPUs of its family follow it */
    uint64_t driver_digest; /* of an inexact GPU: its model, its driver and how it finds hits */
    uint64_t bvh_triangles; /* that its loads have built trees for. The caller may reset it */
    bool is_gpu, is_compiling;
    bool is_exact; /* its films are bit-identical to the CPU's */
};

/* `name` is one device, named as in rutile_render_desc. */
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
