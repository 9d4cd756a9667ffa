#include "render/checkpoint_writer.h"

#include "base/error.h"
#include "base/threads.h"
#include "render/tracing_state.h"

#include <string.h>

/* Saves are so many seconds apart, or more where saving would take above that share of the time. */
#define SAVE_SECONDS 3.0
#define SAVE_SHARE 0.05

/* Until a save has worked, and again after one fails, the next comes this soon. */
#define RETRY_SECONDS 1.0

/* False once it must end. */
static bool rest(checkpoint_writer *k, double seconds) {
    for (double until = seconds_now() + seconds; !k->must_end && seconds_now() < until;)
        wait_at_most(&k->told, &k->tracing->lock, until - seconds_now());
    return !k->must_end;
}

static rutile_status save(tracing *t, checkpoint *c, double *seconds, rutile_error *error) {
    tracing_still_film(t);
    double start = seconds_now();
    rutile_status status = checkpoint_copy(c, t->scheduler, error);
    pthread_mutex_unlock(&t->lock);
    if (status == RUTILE_OK) status = checkpoint_save(c, error);
    *seconds = seconds_now() - start;
    pthread_mutex_lock(&t->lock);
    return status;
}

static double interval(const checkpoint *c, double saving) {
    double asked = c->desc->checkpoint_seconds, usual = asked > 0 ? asked : MAX(SAVE_SECONDS, saving / SAVE_SHARE);
    return c->last_save_worked ? usual : MIN(usual, MAX(RETRY_SECONDS, saving / SAVE_SHARE));
}

static void *keep(void *context) {
    checkpoint_writer *k = context;
    tracing *t = k->tracing;
    double saving = 0;
    pthread_mutex_lock(&t->lock);
    while (rest(k, interval(k->checkpoint, saving))) {
        rutile_error error;
        if (checkpoint_is_behind(k->checkpoint, t->scheduler))
            checkpoint_report(k->checkpoint, save(t, k->checkpoint, &saving, &error), &error);
    }
    pthread_mutex_unlock(&t->lock);
    return NULL;
}

rutile_status checkpoint_writer_start(checkpoint_writer *k, tracing *t, checkpoint *c, rutile_error *error) {
    *k = (checkpoint_writer){.tracing = t, .checkpoint = c, .told = PTHREAD_COND_INITIALIZER};
    int cause = pthread_create(&k->thread, NULL, keep, k);
    return cause ? FAIL(error, RUTILE_OUT_OF_MEMORY, "%s: no thread can start to save it: %s", c->path, strerror(cause))
                 : RUTILE_OK;
}

void checkpoint_writer_end(checkpoint_writer *k) {
    pthread_mutex_lock(&k->tracing->lock);
    k->must_end = true;
    pthread_cond_signal(&k->told);
    pthread_mutex_unlock(&k->tracing->lock);
    pthread_join(k->thread, NULL);
    pthread_cond_destroy(&k->told);
}
