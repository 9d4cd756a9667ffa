/* Turns the paths of a render into its inputs: searches folders, and leaves out what is no model. */
#ifndef JOB_INPUT_LIST_H
#define JOB_INPUT_LIST_H

#include "job/input.h"
#include "job/report.h"
#include "job/state.h"

typedef struct input_list {
    ARRAY(job_input) all;
    name_list found; /* owns the paths that were found in folders */
} input_list;

/* Each input gets its lists. What is left out is reported, and listed in `report`. Free the list in any case. */
rutile_status input_list_create(job_state *job, batch_report *report, input_list *inputs);
void input_list_free(input_list *inputs);

#endif
