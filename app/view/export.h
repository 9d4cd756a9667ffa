/* The picture on the page, written down so that it can be made again. Both texts are to be freed. */
#ifndef VIEW_EXPORT_H
#define VIEW_EXPORT_H

#include "view/view_options.h"

/* For a POSIX shell, in the folder where the viewer runs, or else in that which holds the dropped files. */
char *export_command(const view_options *c);

/* It names files by their whole paths, but dropped ones as if they lay beside it. */
char *export_scene_file(const view_options *c);

#endif
