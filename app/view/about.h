/* What the page needs to know once: the library's tables, this machine's devices, and the limits. */
#ifndef VIEW_ABOUT_H
#define VIEW_ABOUT_H

#include "json.h"

json_t *about_viewer(void);

#endif
