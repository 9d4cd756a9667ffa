#include "render/retrace.h"

#include "base/error.h"
#include "base/parallel.h"

#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

/* ---- Tracing ---- */

enum { QUEUE_SIZE = 2 * MAX_RETRACED_SAMPLES };

/* The camera rays of whole pixels, which wait to be traced together. */
typedef struct ray_queue {
    camera_sample samples[QUEUE_SIZE];
    first_hit hits[QUEUE_SIZE];
    uint32_t count;
} ray_queue;

typedef struct retracing {
    const film *film;
    const retrace_pass *pass;
    device *cpu;
    ray_queue *queues; /* one for each thread */
    atomic_uint next_row;
} retracing;

static void flush_rays(const retracing *r, uint32_t thread) {
    ray_queue *queue = &r->queues[thread];
    for (uint32_t first = 0; first < queue->count; first += CPU_BATCH)
        cpu_first_hits(r->cpu, thread, queue->samples + first, MIN(queue->count - first, CPU_BATCH),
                       r->pass->wants_normals, queue->hits + first);
    work_unit window = r->film->pixels.window;
    for (uint32_t first = 0, count; first < queue->count; first += count) {
        uint32_t pixel = queue->samples[first].pixel;
        size_t index = (size_t)(pixel_y(pixel) - window.y) * window.width + pixel_x(pixel) - window.x;
        count = MIN(r->film->counts[index], r->pass->max_samples);
        r->pass->visit(r->pass->context, index, queue->hits + first, count);
    }
    queue->count = 0;
}

static void trace_rows(void *context, size_t thread) {
    retracing *r = context;
    work_unit window = r->film->pixels.window;
    ray_queue *queue = &r->queues[thread];
    for (uint32_t y; (y = r->next_row++) < window.height;) {
        for (uint32_t x = 0; x < window.width; x++) {
            size_t index = (size_t)y * window.width + x;
            if (film_parts(r->film, index).coverage == 0) continue;
            uint32_t count = MIN(r->film->counts[index], r->pass->max_samples);
            if (queue->count + count > QUEUE_SIZE) flush_rays(r, (uint32_t)thread);
            for (uint32_t sample = 0; sample < count; sample++)
                queue->samples[queue->count++] = (camera_sample){pixel_pack(window.x + x, window.y + y), sample};
        }
    }
    flush_rays(r, (uint32_t)thread);
}

/* ---- Choosing the geometry ---- */

#define ARRAYS_ARE_EQUAL(a, b) \
    ((a).count == (b).count && ((a).count == 0 || memcmp((a).items, (b).items, (a).count * sizeof *(a).items) == 0))

/* False if the instances of one mesh belong to different masks, and so needed triangles of their own. */
static bool has_same_triangles(const staged_scene *a, const staged_scene *b) {
    if (!ARRAYS_ARE_EQUAL(a->triangles, b->triangles) || a->instances.count != b->instances.count) return false;
    for (size_t i = 0; i < a->instances.count; i++) {
        const instance_data *first = &a->instances.items[i], *second = &b->instances.items[i];
        if (first->mesh != second->mesh || first->shape_triangle != second->shape_triangle) return false;
    }
    return true;
}

/* The automatic framing may be found a little differently for other instances, so the picture's camera is used. */
static void take_camera(const staged_scene *picture, staged_scene *own) {
    dvec3 shift = picture->centre - own->centre;
    own->job.camera = picture->job.camera;
    own->job.camera.origin.xyz += v3((float)shift.x, (float)shift.y, (float)shift.z);
}

rutile_status retrace_load_cpu(retrace_job *job, staged_scene *copy, device **cpu, rutile_error *error) {
    bool shares_triangles = !copy || has_same_triangles(job->staged, copy);
    *cpu = job->loaded_cpu;
    if (shares_triangles && *cpu) return RUTILE_OK;
    if (!shares_triangles) {
        take_camera(job->staged, copy);
        if (copy->digests.geometry == 0) stage_digest(copy);
    }
    retracer *tracer = job->tracer;
    if (!tracer->private_cpu) TRY(device_open("cpu", job->desc->threads, &tracer->private_cpu, error));
    *cpu = tracer->private_cpu;
    rutile_status status =
        (*cpu)->kind->load(*cpu, &(device_job){.staged = shares_triangles ? job->staged : copy}, error);
    if (job->loaded_cpu == *cpu) job->loaded_cpu = NULL;
    if (status != RUTILE_OK) retracer_close(tracer);
    if (status == RUTILE_OK && shares_triangles) job->loaded_cpu = *cpu;
    return status;
}

rutile_status retrace(retrace_job *job, const retrace_pass *pass, rutile_error *error) {
    retracing r = {.film = job->film, .pass = pass};
    TRY(retrace_load_cpu(job, pass->copy, &r.cpu, error));
    if (!(r.queues = array_zeroed(r.cpu->threads, sizeof *r.queues))) return FAIL_MEMORY(error);
    parallel_for(r.cpu->threads, r.cpu->threads, trace_rows, &r);
    free(r.queues);
    return RUTILE_OK;
}

void retracer_close(retracer *tracer) {
    if (tracer->private_cpu) tracer->private_cpu->kind->close(tracer->private_cpu);
    tracer->private_cpu = NULL;
}
