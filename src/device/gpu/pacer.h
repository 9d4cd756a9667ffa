/* How much work goes into a submission, so that it ends in time. */
#ifndef DEVICE_GPU_PACER_H
#define DEVICE_GPU_PACER_H

#include "device/device.h"

typedef struct pacer {
    double limit; /* in seconds; 0: none */
    double target_seconds;
    double step_budget; /* for the next submission, in steps of one path */
} pacer;

/* `asked` is as in device_job. */
pacer pacer_start(double asked, bool drives_display);

/* After a submission that took so many steps and so long. */
void pacer_update(pacer *p, double steps, double seconds, trace_stats *stats);

#endif
