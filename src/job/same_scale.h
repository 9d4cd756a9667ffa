/* The option "same-scale". */
#ifndef JOB_SAME_SCALE_H
#define JOB_SAME_SCALE_H

#include "job/shots.h"

/* Finds the least `span` at which every shot that has the option fits its frame. It loads each of their inputs, and
 * passes over one that fails, whose render will say why. It fails only if the job is stopped. */
rutile_status same_scale_measure(job_state *job, const shot_list *shots, float *span);

#endif
