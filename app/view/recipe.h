/* The picture on the page, written down so that it can be made again. Both texts are to be freed. */
#ifndef VIEW_RECIPE_H
#define VIEW_RECIPE_H

#include "view/choices.h"

/* For a POSIX shell, in the folder where the viewer runs, or else in that which holds the dropped files. */
char *recipe_command(const choices *c);

/* It names files by their whole paths, but dropped ones as if they lay beside it. */
char *recipe_scene_file(const choices *c);

#endif
