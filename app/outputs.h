/* The files that a request writes, and the reports of what is wrong with them. */
#ifndef APP_OUTPUTS_H
#define APP_OUTPUTS_H

#include "guard.h"
#include "report.h"
#include "request.h"

/* Other than AOVs. */
bool outputs_have_picture(const request *asked);

/* A guard that spares the request's inputs, the files that they refer to, and its token file. */
output_guard outputs_guard(const request *asked);

/* The files of a request whose names are filled in, from malloc and ended by one without a path. `kind` is that of its
 * -o and --aov; `job` and `frame` are as in planned_file. */
planned_file *outputs_plan(const request *filled, output_kind kind, const void *job, uint32_t frame);

/* Reserves a file, unless another output has it. */
exit_status outputs_reserve(output_guard *guard, const planned_file *file);

/* Reserves a file, and checks that it may and can be written. */
exit_status outputs_check_file(output_guard *guard, const planned_file *file);

/* The same for all of outputs_plan. */
exit_status outputs_check(output_guard *guard, const request *filled, output_kind kind, const void *job,
                          uint32_t frame);

/* Refuses a size that a format cannot hold, before any time is spent on it. */
exit_status outputs_check_size(const request *asked, const rutile_render_desc *desc);

/* For an unfinished picture: each output that would replace a file becomes NAME.partial.EXT. The request's names are
 * from patterns_fill. */
void outputs_rename_partial(output_guard *guard, request *filled);

/* A picture that cannot be written does not keep the others from it. */
exit_status outputs_write_pictures(const request *asked, const rutile_picture *picture,
                                   const rutile_finish_desc *finish);

/* As rutile_picture_warn_of_unused, with the request's outputs. */
void outputs_warn_of_unused(const request *asked, rutile_picture *picture, const rutile_scene *scene,
                            rutile_settings *used, bool is_last);

#endif
