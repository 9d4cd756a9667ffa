#include "device/gpu/pacer.h"

#define DISPLAY_LIMIT 0.012
#define LONGEST_AIM 0.03

/* Of the limit. A step through glass can cost a few times what one to the sky does, and the change may be sudden. */
#define AIM_SHARE 0.3

#define FIRST_EFFORT 1024.0
#define LEAST_EFFORT 128.0
#define MOST_EFFORT 1e9

pacer pacer_start(double asked, bool drives_display) {
    double limit = asked > 0 ? asked : (drives_display ? DISPLAY_LIMIT : 0);
    return (pacer){limit, limit > 0 ? MIN(AIM_SHARE * limit, LONGEST_AIM) : LONGEST_AIM, FIRST_EFFORT};
}

/* It shrinks at once, and near the aim grows slowly. A submission that ran out of work says nothing for a larger one.
 */
void pacer_learn(pacer *p, double steps, double seconds, work_tally *tally) {
    tally->submissions++;
    tally->late_submissions += p->limit > 0 && seconds > p->limit;
    tally->longest_submission = MAX(tally->longest_submission, seconds);
    double growth = steps < 0.4 * p->effort ? 1 : (seconds < 0.25 * p->aim ? 4 : 1.25);
    p->effort = MIN(MAX(p->effort * MIN(growth, p->aim / MAX(seconds, 1e-9)), LEAST_EFFORT), MOST_EFFORT);
}
