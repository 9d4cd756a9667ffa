/* A worker's throughput estimate, and the unit size that follows from it. */
#include "render/speed.h"

#include "base/array.h"

/* A unit is at most this many times the last, since cheap rows of sky can be followed by costly ones. */
#define UNIT_GROWTH 2.0

void speed_update(worker_speed *speed, double paths, double seconds) {
    seconds = MAX(seconds, 1e-6);
    speed->paths += paths;
    speed->seconds += seconds;
    speed->paths_a_second = MIN(paths / seconds, UNIT_GROWTH * speed->paths / speed->seconds);
    speed->unit_paths =
        MIN(speed->paths_a_second * speed->unit_seconds, UNIT_GROWTH * MAX(speed->unit_paths, speed->min_paths));
}

double speed_next_unit(const worker_speed *speed, double paths_left, double others, bool is_fastest) {
    double own = speed->paths_a_second, paths = speed->unit_paths;
    if (own > 0 && others > 0) {
        if (!is_fastest && speed->min_paths / own > paths_left / others) return 0;
        paths = MIN(paths, paths_left * own / (own + others));
    }
    return MAX(paths, speed->min_paths);
}
