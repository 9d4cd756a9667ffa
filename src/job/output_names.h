/* The names of a picture's files, from patterns with placeholders such as {name}, and #### for the frame's number. */
#ifndef JOB_OUTPUT_NAMES_H
#define JOB_OUTPUT_NAMES_H

#include "job/shots.h"

/* The checkpoint, the outputs and the statistics of one picture, in that order. It owns their paths. */
typedef ARRAY(planned_file) file_plan;

/* A rutile_aov, MASK_AOV, or NO_AOV for NULL or an unknown name. */
int aov_named(const char *name);

/* Whether one of the outputs is the picture itself, and not an AOV. */
bool has_picture_output(const rutile_job_desc *desc);

/* Fails if a pattern, or any of the job's, would give every frame the same name. `role` is for the message. */
rutile_status pattern_check_numbered(job_state *job, const char *pattern, const char *role);
rutile_status patterns_check_numbered(job_state *job);

/* Fails if a pattern has something in braces that is no placeholder. */
rutile_status patterns_check_placeholders(job_state *job);

/* From malloc; NULL when memory runs out. Without a shot, only the frame's number is filled in. */
char *pattern_fill(const char *pattern, const job_shot *shot, uint32_t frame);

/* A render with no picture among its outputs gets the default one. The plan is empty after a failure. */
rutile_status file_plan_create(job_state *job, const job_shot *shot, uint32_t frame, file_plan *plan);
void file_plan_free(file_plan *plan);

/* A name whose ending gives the format of a KIND_PICTURE. */
static inline const char *format_name_of(const planned_file *file) {
    return file->is_standard_output ? "-.png" : file->path;
}

/* The path of the first file of that kind, or NULL. */
const char *file_plan_find(const file_plan *plan, output_kind kind);

#endif
