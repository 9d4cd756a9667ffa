/* The event loop's thread, and the eventfd that wakes it. */
#include "cluster/loop.h"

#include "base/error.h"
#include "base/os/wakeup.h"

#include <errno.h>
#include <string.h>

enum { TICK_MICROSECONDS = 100000 };

static void on_wakeup(evutil_socket_t wakeup, short what, void *context) {
    event_loop *l = context;
    if (what & EV_READ) wakeup_clear(wakeup);
    mutex_lock(&l->lock);
    l->on_tick(l->context);
    mutex_unlock(&l->lock);
}

rutile_status loop_open(event_loop *l, void on_tick(void *context), void *context, rutile_error *error) {
    *l = (event_loop){.base = event_base_new(),
                      .on_tick = on_tick,
                      .context = context,
                      .lock = MUTEX_INITIALIZER,
                      .changed = CONDITION_INITIALIZER};
    int wakeup = l->base ? wakeup_open() : -1;
    if (wakeup >= 0) l->wakeup = event_new(l->base, wakeup, EV_READ | EV_PERSIST, on_wakeup, l);
    if (l->wakeup && event_add(l->wakeup, &(struct timeval){0, TICK_MICROSECONDS}) == 0) return RUTILE_OK;
    if (wakeup >= 0 && !l->wakeup) wakeup_close(wakeup);
    return FAIL(error, RUTILE_NETWORK_FAILED, "cannot watch sockets: %s", strerror(errno));
}

rutile_status start_deaf_thread(os_thread *thread, void *run(void *), void *context, rutile_error *error) {
    int failure = thread_start_without_signals(thread, run, context);
    return failure == 0 ? RUTILE_OK : FAIL(error, RUTILE_OUT_OF_MEMORY, "cannot start a thread: %s", strerror(failure));
}

static void *dispatch(void *base) {
    event_base_dispatch(base);
    return NULL;
}

rutile_status loop_start(event_loop *l, rutile_error *error) {
    TRY(start_deaf_thread(&l->thread, dispatch, l->base, error));
    l->is_running = true;
    loop_wake(l);
    return RUTILE_OK;
}

void loop_join(event_loop *l) {
    if (!l->is_running) return;
    loop_wake(l);
    thread_join(l->thread);
    l->is_running = false;
}

void loop_close(event_loop *l) {
    if (l->wakeup) {
        int wakeup = event_get_fd(l->wakeup);
        event_free(l->wakeup);
        wakeup_close(wakeup);
    }
    if (l->base) {
        event_base_loop(l->base, EVLOOP_NONBLOCK); /* libevent frees closed bufferevents here */
        event_base_free(l->base);
    }
    condition_destroy(&l->changed);
    mutex_destroy(&l->lock);
}

void loop_wake(event_loop *l) { wakeup_send(event_get_fd(l->wakeup)); }

void loop_await(event_loop *l, double seconds) { condition_wait_for(&l->changed, &l->lock, seconds); }
