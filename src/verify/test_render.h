/* A take is one scene, traced in one way. Takes that need the same kernel share a lane, and each lane opens the device
 * for itself, so that kernels are compiled side by side. */
#ifndef VERIFY_TEST_RENDER_H
#define VERIFY_TEST_RENDER_H

#include "verify/run.h"

typedef struct take {
    const staged_scene *staged;
    const subject_way *way; /* NULL: on the reference */
    uint features;
    uint32_t first_sample, batches, batch_samples;
    bool is_chunked; /* in uneven pieces, out of order, and in the smallest submissions */
    size_t lane;
    uint64_t *sums; /* a film for each batch; NULL until it has been traced */
} take;

static inline size_t take_words(const take *t) {
    return (size_t)t->batches * t->staged->job.film_channels * t->staged->job.frame_width * t->staged->frame_height;
}

/* Gives the number of lanes. */
size_t takes_assign_lanes(take *takes, size_t count);

rutile_status takes_trace_lane(const verify_run *run, take *takes, size_t count, size_t lane, rutile_error *error);

#endif
