/* A test render is one scene traced in one execution mode. Renders that need the same kernel form one task. Each task
 * opens its own device, so that kernels are compiled in parallel. */
#ifndef VERIFY_TEST_RENDER_H
#define VERIFY_TEST_RENDER_H

#include "verify/run.h"

typedef struct test_render {
    const staged_scene *staged;
    const execution_mode *mode; /* NULL: run on the reference device */
    uint features;
    uint32_t first_sample, batches, batch_samples;
    bool is_chunked; /* trace in uneven pieces, out of order, with the smallest submissions */
    size_t task;
    uint64_t *sums; /* a film for each batch; NULL until it has been traced */
} test_render;

static inline size_t test_render_words(const test_render *t) {
    return (size_t)t->batches * t->staged->job.film_channels * t->staged->job.frame_width * t->staged->frame_height;
}

/* Sets each render's `task`, and returns the number of tasks. */
size_t test_renders_assign_tasks(test_render *renders, size_t count);

rutile_status test_renders_run_task(const verify_run *run, test_render *renders, size_t count, size_t task,
                                    rutile_error *error);

#endif
