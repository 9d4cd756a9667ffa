/* A `rutile render` for a POSIX shell. */
#ifndef VIEW_COMMAND_H
#define VIEW_COMMAND_H

#include "view/uploads.h"

/* It is to be run in the viewer's working folder, where it also expects the files of `u`. The caller frees it. */
char *command_line(const char *input, const json_t *flags, const uploads *u);

#endif
