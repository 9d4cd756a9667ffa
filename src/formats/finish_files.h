/* Reads the files that finishing needs. */
#ifndef FORMATS_FINISH_FILES_H
#define FORMATS_FINISH_FILES_H

#include "scene/finish_files.h"

/* Either path may be NULL. The backplate is the whole photograph. Free `files` also after a failure. */
rutile_status finish_files_read(const char *backplate_path, const char *lut_path, finish_files *files,
                                rutile_error *error);

#endif
