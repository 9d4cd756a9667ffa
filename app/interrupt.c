#include "interrupt.h"

#include "clock.h"

#include <rutile/rutile.h>
#include <signal.h>
#include <stdatomic.h>

/* timeout(1) signals the process and then its group. Signals this close together are one request. */
#define ECHO_SECONDS 0.1

static _Atomic double first_signal_time;

static void end_process(int number) {
    rutile_file_stop_writes();
    signal(number, SIG_DFL);
    raise(number);
}

static void on_signal(int number) {
    double now = clock_seconds(), first = 0;
    signal(SIGPIPE, SIG_IGN); /* the same signal may have ended the reader of our messages, such as tee */
    if (atomic_compare_exchange_strong(&first_signal_time, &first, now) || now - first < ECHO_SECONDS) return;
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

void interrupt_prepare(void) {
    static const int fatal[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; i++)
        if (handler_of(fatal[i]) == SIG_DFL) handle(fatal[i], end_process);
}

void interrupt_catch(void) {
    handle(SIGINT, on_signal);
    handle(SIGTERM, on_signal);
    if (handler_of(SIGHUP) != SIG_IGN) handle(SIGHUP, on_signal); /* under nohup it stays ignored */
}

bool interrupt_came(void) { return first_signal_time != 0; }
