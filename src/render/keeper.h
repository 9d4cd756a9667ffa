/* The thread that saves a checkpoint now and then, while the others trace. */
#ifndef RENDER_KEEPER_H
#define RENDER_KEEPER_H

#include "render/checkpoint.h"
#include "render/partner.h"

#include <pthread.h>

typedef struct keeper {
    tracing *tracing;
    checkpoint *checkpoint;
    pthread_t thread;
    pthread_cond_t told; /* its own, so that it does not wake for every unit */
    bool must_end;
} keeper;

rutile_status keeper_start(keeper *k, tracing *t, checkpoint *c, rutile_error *error);

/* It waits for a save that is under way, and makes none of its own. */
void keeper_end(keeper *k);

#endif
