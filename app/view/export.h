/* Exports the page's picture as a command line or a scene file that reproduces it. The caller frees both strings. */
#ifndef VIEW_EXPORT_H
#define VIEW_EXPORT_H

#include "view/view_options.h"

/* A command for a POSIX shell, to be run in the viewer's working folder, or in the folder of the dropped files. */
char *export_command(const view_options *c);

/* A scene file. It uses absolute paths, except for uploaded files, which it expects beside itself. */
char *export_scene_file(const view_options *c);

#endif
