/* Checks the planned files of a picture before the work, and again before they are written. */
#ifndef JOB_OUTPUTS_H
#define JOB_OUTPUTS_H

#include "job/output_names.h"

/* Reports that `file` has the same path as another file of its picture. */
rutile_status outputs_fail_same_file(job_state *job, const planned_file *file, const planned_file *other);

/* Reserves the files of a picture, and checks that each may and can be written. */
rutile_status outputs_check(job_state *job, const job_shot *shot, uint32_t frame);

/* The same, and makes their folders. */
rutile_status outputs_prepare(job_state *job, const job_shot *shot, uint32_t frame);

/* Both, for one file. */
rutile_status outputs_check_file(job_state *job, const planned_file *file, bool makes_folders);

/* Checks only that the file's format is known, and that it can be written once its folders are made. */
rutile_status outputs_check_path(job_state *job, const planned_file *file, bool makes_folders);

/* With `skip_existing`, an output is finished if its file holds a picture in the right format. */
bool outputs_are_finished(job_state *job, const file_plan *plan);
void outputs_drop_finished(job_state *job, file_plan *plan);

/* Refuses a size that an output's format cannot hold. */
rutile_status outputs_check_size(job_state *job, const file_plan *plan, const rutile_render_desc *desc);

/* For an unfinished picture: each output that would replace a file, or that `skip_existing` would
 * later take for finished, becomes NAME.partial.EXT. */
rutile_status outputs_rename_partial(job_state *job, file_plan *plan);

/* As rutile_picture_warn_of_unused, with the plan's pictures as the outputs. */
rutile_status outputs_warn_of_unused(job_state *job, const file_plan *plan, rutile_picture *picture,
                                     const rutile_scene *scene, rutile_settings *used, bool is_last);

/* Reports the outcome of a write that was given `&job->cause`. */
rutile_status outputs_report_write(job_state *job, const char *path, rutile_status status);

/* Gives the bytes of a file, in the format of `name`, from malloc; or NULL after a failure. */
typedef rutile_status file_encoder(const void *content, const char *name, void **bytes, size_t *size,
                                   rutile_error *error);

/* Encodes a file, writes it, and reports the outcome. */
rutile_status outputs_write_file(job_state *job, file_encoder *encode, const void *content, const char *path);

/* A render may take hours, and meanwhile a file that must be kept may have appeared under an output's name. That output
 * then becomes NAME.new.EXT. */
rutile_status outputs_avoid_new_files(job_state *job, file_plan *plan);

#endif
