/* Traces a film's camera rays again, as far as their first hits, for the passes that the film does not hold: masks, ID
 * mattes and averaged normals. These therefore have the picture's pixel filter, depth of field and noise. The rays are
 * always traced on the CPU, so the passes do not depend on the device. */
#ifndef RENDER_RETRACE_H
#define RENDER_RETRACE_H

#include "device/cpu/cpu.h"
#include "render/film.h"

/* A pass takes at most this many of a pixel's samples, which bounds the CPU's work beside a GPU or a cluster. */
enum { MAX_RETRACED_SAMPLES = 1024 };

/* A zeroed one is closed. */
typedef struct retracer {
    device *private_cpu; /* opened when it is first needed */
} retracer;

void retracer_close(retracer *tracer);

typedef struct retrace_job {
    retracer *tracer;
    const rutile_render_desc *desc; /* this and the next two are the picture's */
    const staged_scene *staged;
    const film *film;
    device *loaded_cpu; /* a CPU device that has `staged` loaded, or NULL */
} retrace_job;

typedef struct retrace_pass {
    staged_scene *copy; /* a staged mask_scene, whose triangles and instances the hits name; NULL: the picture's own */
    uint32_t max_samples; /* of each pixel; at most MAX_RETRACED_SAMPLES */
    bool wants_normals;
    /* Gets the hits of each pixel that shows an object. One thread visits all the pixels of a row, from left to right.
     */
    void (*visit)(void *context, size_t pixel, const first_hit *hits, uint32_t count);
    void *context;
} retrace_pass;

rutile_status retrace(retrace_job *job, const retrace_pass *pass, rutile_error *error);

/* Gives a CPU device that has the triangles of `copy` loaded: if possible the picture's, whose BVH is built. */
rutile_status retrace_load_cpu(retrace_job *job, staged_scene *copy, device **cpu, rutile_error *error);

#endif
