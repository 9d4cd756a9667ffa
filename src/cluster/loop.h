/* A thread for sockets. Only it calls libevent while it runs; other threads ring its bell. */
#ifndef CLUSTER_LOOP_H
#define CLUSTER_LOOP_H

#include "base/os/thread.h"

#include <event2/event.h>
#include <rutile/rutile.h>

typedef struct event_loop {
    struct event_base *base;
    struct event *wakeup;
    void (*on_tick)(void *context); /* it is called with the lock, also a few times a second unasked */
    void *context;
    os_thread thread;
    bool is_running;
    os_mutex lock; /* of all that the loop's callbacks share with other threads */
    os_condition changed;
} event_loop;

/* Close it also after a failure. */
rutile_status loop_open(event_loop *l, void on_tick(void *context), void *context, rutile_error *error);
rutile_status loop_start(event_loop *l, rutile_error *error);

/* Waits until a callback has broken the loop. */
void loop_join(event_loop *l);
void loop_close(event_loop *l);

/* From any thread, with or without the lock. */
void loop_wake(event_loop *l);

/* With the lock: until `changed` is signalled, or for so long. */
void loop_await(event_loop *l, double seconds);

/* The thread takes no signals, so a write to a closed socket merely fails. */
rutile_status start_deaf_thread(os_thread *thread, void *run(void *), void *context, rutile_error *error);

#endif
