/* What one command renders: each of its inputs, in each of its gems. */
#ifndef BATCH_H
#define BATCH_H

#include "gems.h"
#include "guard.h"

typedef struct batch_plan {
    gem_list gems;
    request *items; /* they share their settings, so gems_take comes before the work on each */
    size_t count;
    const char **inputs; /* those that are not left out */
    output_guard guard;
    exit_status left_out; /* a failure if a model was left out */
} batch_plan;

/* Fails if two would write one file. Free it also then. */
exit_status batch_create(const request *asked, batch_plan *plan);
void batch_free(batch_plan *plan);

#endif
