/* The steps of a job that opens one cut, and writes a cut to its outputs. */
#ifndef JOB_CUT_OUTPUTS_H
#define JOB_CUT_OUTPUTS_H

#include "job/goal_map_svg.h"
#include "job/shots.h"

/* A zeroed one may be closed. It must not be moved once it is open. */
typedef struct cut_source {
    job_input input;
    job_shot shot;
    rutile_cut *cut;            /* the input, with the job's proportions */
    const rutile_gem_desc *gem; /* of the option "gem"; NULL without it */
    double width;               /* of the option "width"; 0 without it */
} cut_source;

/* Close the source also after a failure. The first leaves its cut NULL. */
rutile_status cut_source_start(job_state *job, cut_source *source);
rutile_status cut_source_open(job_state *job, cut_source *source);
void cut_source_close(cut_source *source);

/* Checks and reserves the outputs and any statistics, and makes their folders. There may be no output. */
rutile_status cut_outputs_prepare(job_state *job, const cut_source *source);

/* Writes `cut` to each output, in the source's gem and at its width, and the optimiser's `map`, which may be NULL. A
 * failed write does not stop the others. */
rutile_status cut_outputs_write(job_state *job, const cut_source *source, const rutile_cut *cut, const goal_chart *map);

#endif
