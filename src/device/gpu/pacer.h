/* A feedback controller that sizes each GPU submission to a target duration, so that a desktop stays responsive and no
 * watchdog fires. */
#ifndef DEVICE_GPU_PACER_H
#define DEVICE_GPU_PACER_H

#include "device/device.h"

typedef struct pacer {
    double limit; /* in seconds; 0: none */
    double target_seconds;
    double step_budget; /* the next submission's size, in path steps */
} pacer;

/* `asked` is device_job's `submission_limit`. */
pacer pacer_start(double asked, bool drives_display);

static inline bool pacer_is_late(const pacer *p, double seconds) { return p->limit > 0 && seconds > p->limit; }

/* Call after each submission, with the steps that it did and its duration. */
void pacer_update(pacer *p, double steps, double seconds, trace_stats *stats);

#endif
