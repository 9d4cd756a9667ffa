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
    os_thread *helpers = wanted > 1 ? calloc(wanted - 1, sizeof *helpers) : NULL;
    while (helpers && started < wanted - 1 && thread_start(&helpers[started], take_indices, &loop) == 0) started++;
    take_indices(&loop);
    for (size_t i = 0; i < started; i++) thread_join(helpers[i]);
    free(helpers);
}

typedef struct clearing {
    char *bytes;
    size_t size;
} clearing;

enum { CLEARED_AT_ONCE = 2 << 20 };

static void clear_piece(void *context, size_t piece) {
    const clearing *c = context;
    memset(c->bytes + piece * CLEARED_AT_ONCE, 0, MIN(c->size - piece * CLEARED_AT_ONCE, CLEARED_AT_ONCE));
}

void *zeroed_in_parallel(uint32_t threads, size_t count, size_t item_size) {
    clearing c = {array_aligned(count, item_size), count * item_size};
    if (c.bytes) parallel_for(threads, (c.size + CLEARED_AT_ONCE - 1) / CLEARED_AT_ONCE, clear_piece, &c);
    return c.bytes;
}
