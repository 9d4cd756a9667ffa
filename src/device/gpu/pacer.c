/* The limits on a submission's duration, in seconds, and the controller's update rule. */
#include "device/gpu/pacer.h"

#define DISPLAY_LIMIT 0.012
#define MAX_TARGET_SECONDS 0.03

/* The target is this share of the limit. A step through glass can cost several times a step to the sky, and the change
 * may be sudden. */
#define TARGET_SHARE 0.3

#define FIRST_STEP_BUDGET 1024.0
#define MIN_STEP_BUDGET 128.0
#define MAX_STEP_BUDGET 1e9

pacer pacer_start(double asked, bool drives_display) {
    double limit = asked > 0 ? asked : (drives_display ? DISPLAY_LIMIT : 0);
    return (pacer){limit, limit > 0 ? MIN(TARGET_SHARE * limit, MAX_TARGET_SECONDS) : MAX_TARGET_SECONDS,
                   FIRST_STEP_BUDGET};
}

/* The budget shrinks at once, and grows slowly near the target. It does not grow after a submission that ran out of
 * work. */
void pacer_update(pacer *p, double steps, double seconds, trace_stats *stats) {
    stats->submissions++;
    stats->late_submissions += pacer_is_late(p, seconds);
    stats->longest_submission = MAX(stats->longest_submission, seconds);
    double growth = steps < 0.4 * p->step_budget ? 1 : (seconds < 0.25 * p->target_seconds ? 4 : 1.25);
    p->step_budget = MIN(MAX(p->step_budget * MIN(growth, p->target_seconds / MAX(seconds, 1e-9)), MIN_STEP_BUDGET),
                         MAX_STEP_BUDGET);
}
