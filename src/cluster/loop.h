/* A libevent loop on its own thread. Only that thread calls libevent while it runs; other threads wake it with
 * loop_wake. */
#ifndef CLUSTER_LOOP_H
#define CLUSTER_LOOP_H

#include "base/os/thread.h"

#include <event2/event.h>
#include <rutile/rutile.h>

typedef struct event_loop {
    struct event_base *base;
    struct event *wakeup;
    void (*on_tick)(void *context); /* called with the lock, on each wake and every 0.1 s */
    void *context;
    os_thread thread;
    bool is_running;
    os_mutex lock; /* guards all that the callbacks share with other threads */
    os_condition changed;
} event_loop;

/* Close the loop also after a failure. */
rutile_status loop_open(event_loop *l, void on_tick(void *context), void *context, rutile_error *error);
rutile_status loop_start(event_loop *l, rutile_error *error);

/* Waits until a callback has called event_base_loopbreak. */
void loop_join(event_loop *l);
void loop_close(event_loop *l);

/* Makes the loop call `on_tick` soon. Any thread may call it, with or without the lock. */
void loop_wake(event_loop *l);

/* Waits until `changed` is signalled, or for `seconds`. The caller holds the lock. */
void loop_await(event_loop *l, double seconds);

/* The thread takes no signals, so a write to a closed socket merely fails. */
rutile_status start_deaf_thread(os_thread *thread, void *run(void *), void *context, rutile_error *error);

#endif
