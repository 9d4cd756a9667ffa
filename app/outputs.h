/* The files that a command writes. */
#ifndef APP_OUTPUTS_H
#define APP_OUTPUTS_H

#include "report.h"
#include "request.h"

/* rutile_picture_check_path or rutile_file_check_path. */
typedef rutile_status path_check(const char *path, rutile_error *error);

/* Other than AOVs. */
bool outputs_have_picture(const request *asked);

exit_status outputs_check(const request *asked, path_check *check_path);

/* No output may be one of the files that the scene was made from. */
exit_status outputs_check_spare(const request *asked, const rutile_scene_info *scene);

/* Refuses a size that a format cannot hold, before any time is spent on it. */
exit_status outputs_check_size(const request *asked, const rutile_render_desc *desc);

/* A picture that cannot be written does not keep the others from it. */
exit_status outputs_write_pictures(const request *asked, const rutile_picture *picture,
                                   const rutile_finish_desc *finish);

#endif
