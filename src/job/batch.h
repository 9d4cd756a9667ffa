/* Turns the inputs of a render into shots, and checks that no two of them would write the same file. */
#ifndef JOB_BATCH_H
#define JOB_BATCH_H

#include "job/shots.h"

/* Among several inputs, one that is no model is reported and left out. Free the shots also after a failure. */
rutile_status batch_plan(job_state *job, shot_list *shots);

#endif
