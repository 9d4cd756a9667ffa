#include "base/parallel.h"

#include "base/array.h"
#include "base/os/thread.h"

#include <rutile/rutile.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

typedef struct shared_loop {
    atomic_size_t next;
    size_t count;
    parallel_function *function;
    void *context;
} shared_loop;

uint32_t thread_count(uint32_t asked) { return asked > 0 ? asked : MIN(available_processors(), RUTILE_MAX_THREADS); }

static void *take_indices(void *argument) {
    shared_loop *loop = argument;
    for (size_t i = loop->next++; i < loop->count; i = loop->next++) loop->function(loop->context, i);
    return NULL;
}

void parallel_for(uint32_t threads, size_t count, parallel_function *function, void *context) {
    shared_loop loop = {.count = count, .function = function, .context = context};
    size_t wanted = MIN(threads, count), started = 0;
    os_thread *workers = wanted > 1 ? calloc(wanted - 1, sizeof *workers) : NULL;
    while (workers && started < wanted - 1 && thread_start(&workers[started], take_indices, &loop) == 0) started++;
    take_indices(&loop);
    for (size_t i = 0; i < started; i++) thread_join(workers[i]);
    free(workers);
}

typedef struct zero_fill {
    char *bytes;
    size_t size;
} zero_fill;

enum { CHUNK_BYTES = 2 << 20 };

static void zero_chunk(void *context, size_t chunk) {
    const zero_fill *c = context;
    memset(c->bytes + chunk * CHUNK_BYTES, 0, MIN(c->size - chunk * CHUNK_BYTES, CHUNK_BYTES));
}

void *zeroed_in_parallel(uint32_t threads, size_t count, size_t item_size) {
    zero_fill c = {array_aligned(count, item_size), count * item_size};
    if (c.bytes) parallel_for(threads, (c.size + CHUNK_BYTES - 1) / CHUNK_BYTES, zero_chunk, &c);
    return c.bytes;
}
