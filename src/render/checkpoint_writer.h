/* The thread that saves a checkpoint now and then, while the others trace. */
#ifndef RENDER_CHECKPOINT_WRITER_H
#define RENDER_CHECKPOINT_WRITER_H

#include "base/os/thread.h"
#include "render/checkpoint.h"
#include "render/remote_executor.h"

typedef struct checkpoint_writer {
    tracing *tracing;
    checkpoint *checkpoint;
    os_thread thread;
    os_condition stop_requested; /* its own, so that it does not wake for every unit */
    bool must_stop;
} checkpoint_writer;

rutile_status checkpoint_writer_start(checkpoint_writer *writer, tracing *t, checkpoint *c, rutile_error *error);

/* It waits for a save that is under way, and makes none of its own. */
void checkpoint_writer_stop(checkpoint_writer *writer);

#endif
