/* How large a worker's next unit should be, from how long its last ones took. */
#ifndef RENDER_SPEED_H
#define RENDER_SPEED_H

#include <stdbool.h>

typedef struct worker_speed {
    double min_paths, unit_seconds; /* as in `device`. The rest starts at 0 */
    double paths, seconds;          /* so far */
    double paths_a_second;          /* lately */
    double unit_paths;
} worker_speed;

void speed_update(worker_speed *speed, double paths, double seconds);

/* The paths to ask for, when so many are left in the round and the other workers together trace `others` a second.
 * Units shrink towards the end, so that all finish together. It is 0 if the others would be done before this worker had
 * traced its smallest unit, but never for the fastest. */
double speed_next_unit(const worker_speed *speed, double paths_left, double others, bool is_fastest);

#endif
