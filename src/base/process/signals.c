#include "base/process/signals.h"

#include "base/array.h"
#include "base/file.h"
#include "base/os/clock.h"

#include <signal.h>
#include <stdatomic.h>

/* timeout(1) signals the process and then its group. Signals this close together count as one. */
#define DEBOUNCE_SECONDS 0.1

static _Atomic double first_signal_time;

static void end_process(int number) {
    file_stop_writes();
    signal(number, SIG_DFL);
    raise(number);
}

static void on_interrupt(int number) {
    double now = seconds_now(), first = 0;
    signals_ignore_broken_pipes(); /* the same signal may have ended the reader of our messages, such as tee */
    if (atomic_compare_exchange_strong(&first_signal_time, &first, now) || now - first < DEBOUNCE_SECONDS) return;
    end_process(number);
}

static void (*handler_of(int number))(int) {
    struct sigaction present;
    sigaction(number, NULL, &present);
    return present.sa_handler;
}

static void handle(int number, void handler(int)) {
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = SA_RESTART}, NULL);
}

void signals_prepare(void) {
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};
    for (size_t i = 0; i < COUNT_OF(fatal); i++)
        if (handler_of(fatal[i]) == SIG_DFL) handle(fatal[i], end_process);
    signal(SIGXFSZ, SIG_IGN);
}

void interrupt_catch(void) {
    handle(SIGINT, on_interrupt);
    handle(SIGTERM, on_interrupt);
    if (handler_of(SIGHUP) != SIG_IGN) handle(SIGHUP, on_interrupt); /* under nohup it stays ignored */
}

bool interrupt_came(void) { return first_signal_time != 0; }

void interrupt_ignore(void) {
    signal(SIGINT, SIG_IGN);
    signal(SIGTERM, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
}

void signals_ignore_broken_pipes(void) { signal(SIGPIPE, SIG_IGN); }
