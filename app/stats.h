/* The file of --stats. */
#ifndef APP_STATS_H
#define APP_STATS_H

#include "json.h"
#include "report.h"

/* Of an input's frames so far. */
typedef struct stats_totals {
    uint32_t frames;
    uint64_t paths, rays, nonfinite, submissions, late_submissions;
    json_t *workers;
    double start, load, build, render, finish; /* the clock's time, and then seconds */
} stats_totals;

void stats_add(stats_totals *totals, const rutile_stats *stats, double seconds_writing);
void stats_free(stats_totals *totals);

/* `stats` are the last frame's. */
exit_status stats_write(const char *path, const rutile_scene_info *scene, const rutile_stats *stats,
                        const stats_totals *totals);

#endif
