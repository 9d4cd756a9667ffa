/* Loops that run on several threads. */
#ifndef BASE_PARALLEL_H
#define BASE_PARALLEL_H

#include <stddef.h>
#include <stdint.h>

/* `asked`, or for 0 the number of processors that this process may use. */
uint32_t thread_count(uint32_t asked);

typedef void parallel_function(void *context, size_t index);

/* Calls `function` once for each index below `count`, on up to `threads` threads, the caller's among them.
 * It cannot fail: the work of a thread that cannot start falls to the others. */
void parallel_for(uint32_t threads, size_t count, parallel_function *function, void *context);

/* For a large array that will all be written: its pages are faulted in by many threads, and not later by one. */
void *zeroed_in_parallel(uint32_t threads, size_t count, size_t item_size);

#endif
