/* Load balancing: sizes a worker's next unit from its measured throughput. */
#ifndef RENDER_SPEED_H
#define RENDER_SPEED_H

#include <stdbool.h>

typedef struct worker_speed {
    double min_paths, unit_seconds; /* as in `device`; the other fields start at 0 */
    double paths, seconds;          /* totals so far */
    double paths_a_second;          /* measured on the last unit */
    double unit_paths;
} worker_speed;

void speed_update(worker_speed *speed, double paths, double seconds);

/* The size of the next unit, in paths, when `paths_left` remain in the round and the other workers together trace
 * `others` paths per second. Units shrink towards the end, so that all workers finish together. Returns 0 if the others
 * would finish before this worker had traced its smallest unit, but never for the fastest worker. */
double speed_next_unit(const worker_speed *speed, double paths_left, double others, bool is_fastest);

#endif
