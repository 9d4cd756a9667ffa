/* A statistical test of whether two renders, each made of independent batches of samples, have the same expected
 * value. */
#ifndef VERIFY_STATISTICS_H
#define VERIFY_STATISTICS_H

#include "stage/stage.h"

enum { BATCHES = 32 };

/* Each array holds BATCHES films, one after another. */
typedef struct batch_pair {
    const staged_scene *staged;
    const uint64_t *sums, *reference;
    bool is_reference_exact; /* the reference has no noise, so skip the per-pixel tests, which assume symmetry */
} batch_pair;

/* Fills in the statistics and `passed`. Returns false if memory runs out. */
bool compare_batches(const batch_pair *pair, rutile_image_result *result);

#endif
