/* Whether two pictures, each traced in batches of samples of its own, could be of the same light. */
#ifndef VERIFY_STATISTICS_H
#define VERIFY_STATISTICS_H

#include "stage/stage.h"

enum { BATCHES = 32 };

/* Each array has the film of one batch after another. */
typedef struct batch_pair {
    const staged_scene *staged;
    const uint64_t *sums, *reference;
    bool is_reference_exact; /* the reference has no noise, so single pixels are not judged: their noise is skewed */
} batch_pair;

/* Fills in the figures, and whether they pass. False when memory runs out. */
bool compare_batches(const batch_pair *pair, rutile_image_result *result);

#endif
