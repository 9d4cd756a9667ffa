/* A background thread that saves the checkpoint periodically during a render. It copies the film under the render's
 * lock, and writes the file outside it. */
#ifndef RENDER_CHECKPOINT_WRITER_H
#define RENDER_CHECKPOINT_WRITER_H

#include "base/os/thread.h"
#include "render/checkpoint.h"
#include "render/remote_executor.h"

typedef struct checkpoint_writer {
    tracing *tracing;
    checkpoint *checkpoint;
    os_thread thread;
    os_condition stop_requested; /* separate, so that it does not wake for every unit */
    bool must_stop;
} checkpoint_writer;

rutile_status checkpoint_writer_start(checkpoint_writer *writer, tracing *t, checkpoint *c, rutile_error *error);

/* Joins the thread. A save in progress is completed, but no final one is made. */
void checkpoint_writer_stop(checkpoint_writer *writer);

#endif
