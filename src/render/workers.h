/* The list of workers in a render's statistics, with the paths that each traced. */
#ifndef RENDER_WORKERS_H
#define RENDER_WORKERS_H

#include "base/array.h"

#include <rutile/rutile.h>

typedef ARRAY(rutile_worker) worker_list;

/* Appends the worker, with copies of its strings. Returns false if memory runs out. */
bool workers_add(worker_list *workers, rutile_worker worker);
void workers_free(worker_list *workers);

#endif
