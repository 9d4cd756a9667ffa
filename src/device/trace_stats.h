/* What a device counts while it traces. */
#ifndef DEVICE_TRACE_STATS_H
#define DEVICE_TRACE_STATS_H

#include <stdint.h>

typedef struct trace_stats {
    uint64_t rays, nonfinite;
    uint64_t submissions, late_submissions; /* GPU submissions, and those that exceeded the job's limit */
    double longest_submission;              /* in seconds */
} trace_stats;

#endif
