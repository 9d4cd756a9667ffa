#include "base/os/thread.h"

#include "base/array.h"
#include "base/os/clock.h"

#include <sched.h>
#include <signal.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

uint32_t available_processors(void) {
    cpu_set_t allowed;
    long count =
        sched_getaffinity(0, sizeof allowed, &allowed) == 0 ? CPU_COUNT(&allowed) : sysconf(_SC_NPROCESSORS_ONLN);
    return (uint32_t)MAX(count, 1);
}

int thread_start(os_thread *thread, void *run(void *), void *context) {
    return pthread_create(thread, NULL, run, context);
}

int thread_start_without_signals(os_thread *thread, void *run(void *), void *context) {
    sigset_t all, before;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &before);
    int cause = thread_start(thread, run, context);
    pthread_sigmask(SIG_SETMASK, &before, NULL);
    return cause;
}

void thread_join(os_thread thread) { pthread_join(thread, NULL); }
os_thread thread_current(void) { return pthread_self(); }
bool thread_is_current(os_thread thread) { return pthread_equal(thread, pthread_self()); }

/* On Linux each thread has its own nice value. */
void thread_lower_priority(void) {
    enum { NICE_STEPS = 5 };
    setpriority(PRIO_PROCESS, (id_t)gettid(), getpriority(PRIO_PROCESS, (id_t)gettid()) + NICE_STEPS);
}

void run_once(os_once *once, void function(void)) { pthread_once(once, function); }

void mutex_lock(os_mutex *mutex) { pthread_mutex_lock(mutex); }
void mutex_unlock(os_mutex *mutex) { pthread_mutex_unlock(mutex); }
void mutex_destroy(os_mutex *mutex) { pthread_mutex_destroy(mutex); }

void condition_wait(os_condition *condition, os_mutex *mutex) { pthread_cond_wait(condition, mutex); }

void condition_wait_for(os_condition *condition, os_mutex *mutex, double seconds) {
    double deadline = seconds_now() + MAX(seconds, 0);
    struct timespec until = {.tv_sec = (time_t)deadline};
    until.tv_nsec = (long)(1e9 * (deadline - (double)until.tv_sec));
    pthread_cond_clockwait(condition, mutex, CLOCK_MONOTONIC, &until);
}

void condition_signal(os_condition *condition) { pthread_cond_signal(condition); }
void condition_broadcast(os_condition *condition) { pthread_cond_broadcast(condition); }
void condition_destroy(os_condition *condition) { pthread_cond_destroy(condition); }
