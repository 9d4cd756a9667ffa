/* Threads, mutexes and condition variables. */
#ifndef BASE_OS_THREAD_H
#define BASE_OS_THREAD_H

#include <pthread.h>
#include <stdbool.h>
#include <stdint.h>

typedef pthread_t os_thread;
typedef pthread_mutex_t os_mutex;
typedef pthread_cond_t os_condition;
typedef pthread_once_t os_once;

#define MUTEX_INITIALIZER PTHREAD_MUTEX_INITIALIZER
#define CONDITION_INITIALIZER PTHREAD_COND_INITIALIZER
#define ONCE_INITIALIZER PTHREAD_ONCE_INIT

/* The number of processors that this process may use. At least 1. */
uint32_t available_processors(void);

/* Returns 0 or an errno value. */
int thread_start(os_thread *thread, void *run(void *), void *context);

/* Like thread_start, but the new thread blocks all signals, so a write to a closed socket only fails. */
int thread_start_without_signals(os_thread *thread, void *run(void *), void *context);

void thread_join(os_thread thread);
os_thread thread_current(void);
bool thread_is_current(os_thread thread);

/* Gives the calling thread, and those that it starts, about a quarter of a processor that another thread wants. */
void thread_lower_priority(void);

/* Calls `function` the first time only. Other threads wait until that call has returned. */
void run_once(os_once *once, void function(void));

void mutex_lock(os_mutex *mutex);
void mutex_unlock(os_mutex *mutex);
void mutex_destroy(os_mutex *mutex);

/* The caller holds `mutex`. Both waits may end early, so check the awaited state in a loop. */
void condition_wait(os_condition *condition, os_mutex *mutex);
void condition_wait_for(os_condition *condition, os_mutex *mutex, double seconds);

void condition_signal(os_condition *condition);
void condition_broadcast(os_condition *condition);
void condition_destroy(os_condition *condition);

#endif
