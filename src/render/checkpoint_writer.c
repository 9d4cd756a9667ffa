/* The checkpoint thread's loop, and the interval between saves. */
#include "render/checkpoint_writer.h"

#include "base/error.h"
#include "base/os/clock.h"
#include "render/tracing_state.h"

#include <string.h>

/* Saves are SAVE_SECONDS apart, or further if saving would take more than SAVE_SHARE of the time. */
#define SAVE_SECONDS 3.0
#define SAVE_SHARE 0.05

/* The interval before the first successful save, and after a failed one. */
#define RETRY_SECONDS 1.0

/* Returns false if the thread must stop. */
static bool sleep_unless_stopped(checkpoint_writer *writer, double seconds) {
    for (double until = seconds_now() + seconds; !writer->must_stop && seconds_now() < until;)
        condition_wait_for(&writer->stop_requested, &writer->tracing->lock, until - seconds_now());
    return !writer->must_stop;
}

static rutile_status save(tracing *t, checkpoint *c, double *seconds, rutile_error *error) {
    tracing_pause_film_writes(t);
    double start = seconds_now();
    rutile_status status = checkpoint_copy(c, t->scheduler, error);
    mutex_unlock(&t->lock);
    if (status == RUTILE_OK) status = checkpoint_save(c, error);
    *seconds = seconds_now() - start;
    mutex_lock(&t->lock);
    return status;
}

static double interval(const checkpoint *c, double saving) {
    double asked = c->desc->checkpoint_seconds, usual = asked > 0 ? asked : MAX(SAVE_SECONDS, saving / SAVE_SHARE);
    return c->last_save_worked ? usual : MIN(usual, MAX(RETRY_SECONDS, saving / SAVE_SHARE));
}

static void *run_writer(void *context) {
    checkpoint_writer *writer = context;
    tracing *t = writer->tracing;
    double saving = 0;
    mutex_lock(&t->lock);
    while (sleep_unless_stopped(writer, interval(writer->checkpoint, saving))) {
        rutile_error error;
        if (checkpoint_is_stale(writer->checkpoint, t->scheduler))
            checkpoint_report(writer->checkpoint, save(t, writer->checkpoint, &saving, &error), &error);
    }
    mutex_unlock(&t->lock);
    return NULL;
}

rutile_status checkpoint_writer_start(checkpoint_writer *writer, tracing *t, checkpoint *c, rutile_error *error) {
    *writer = (checkpoint_writer){.tracing = t, .checkpoint = c, .stop_requested = CONDITION_INITIALIZER};
    int cause = thread_start(&writer->thread, run_writer, writer);
    return cause ? FAIL(error, RUTILE_OUT_OF_MEMORY, "%s: no thread can start to save it: %s", c->path, strerror(cause))
                 : RUTILE_OK;
}

void checkpoint_writer_stop(checkpoint_writer *writer) {
    mutex_lock(&writer->tracing->lock);
    writer->must_stop = true;
    condition_signal(&writer->stop_requested);
    mutex_unlock(&writer->tracing->lock);
    thread_join(writer->thread);
    condition_destroy(&writer->stop_requested);
}
