/* Turns the inputs of a render into shots, and checks that no two of them would write the same file. */
#ifndef JOB_BATCH_H
#define JOB_BATCH_H

#include "job/input_list.h"
#include "job/shots.h"

/* Free the shots also after a failure. */
rutile_status batch_plan(job_state *job, const input_list *inputs, shot_list *shots);

#endif
