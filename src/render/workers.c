/* A list of workers that owns their strings. */
#include "render/workers.h"

#include <stdlib.h>
#include <string.h>

static void worker_free(rutile_worker *worker) {
    free((char *)worker->name);
    free((char *)worker->device);
}

bool workers_add(worker_list *workers, rutile_worker worker) {
    rutile_worker copy = {strdup(worker.name), strdup(worker.device), worker.paths};
    if (copy.name && copy.device && ARRAY_PUSH(*workers, copy)) return true;
    worker_free(&copy);
    return false;
}

void workers_free(worker_list *workers) {
    for (size_t i = 0; i < workers->count; i++) worker_free(&workers->items[i]);
    free(workers->items);
    *workers = (worker_list){0};
}
